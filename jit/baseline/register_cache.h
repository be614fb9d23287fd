// What the compiler knows about the frame at one point in the code.
//
// Machine registers are a write-through cache: the frame always holds every value. So forgetting
// costs nothing, paths join without code, and the interpreter can take over at any instruction.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/value.h"

typedef enum Known {
    KNOWN_NOTHING,
    KNOWN_BOOLEAN,
    KNOWN_NUMBER,
    KNOWN_INT32,
    KNOWN_DOUBLE, // How it is stored; it may still be a whole number.
    KNOWN_CELL,
    KNOWN_OBJECT,
    KNOWN_CELL_TYPE, // Plus a CellType.
} Known;

#define KNOWN_TYPE(cell_type) ((Known)(KNOWN_CELL_TYPE + (cell_type)))

static inline bool known_is_number(Known known)
{
    return known >= KNOWN_NUMBER && known <= KNOWN_DOUBLE;
}

static inline bool known_is_object(Known known)
{
    return known == KNOWN_OBJECT || known >= KNOWN_TYPE(CELL_FIRST_OBJECT);
}

// Frame register zero is never an operand, so it stands for none.
typedef struct Fact {
    int32_t owner;
    uint8_t known;
    const Structure *structure; // Holds until a script runs or some object gains a property.
} Fact;

// The frame register that each machine register mirrors.
typedef struct Mirrors {
    int32_t values[ALLOCATABLE_VALUE_COUNT];
    bool is_unboxed[ALLOCATABLE_VALUE_COUNT]; // A clean int32 in the payload.
    int32_t floats[ALLOCATABLE_FLOAT_COUNT]; // A number of either form, as a double.
} Mirrors;

enum { FACT_COUNT = 16 };

// Zeroed, it knows nothing.
typedef struct RegisterCache {
    Mirrors mirrors;
    Fact facts[FACT_COUNT]; // The latest first.
    int32_t dirty_object; // Holds one that has had a write barrier since anything could collect.
} RegisterCache;

// Both return the index of an allocatable register, or -1.
int registers_find_value(const RegisterCache *cache, int32_t owner);
int registers_find_float(const RegisterCache *cache, int32_t owner);

Fact registers_fact(const RegisterCache *cache, int32_t owner);
void registers_set_fact(RegisterCache *cache, Fact fact);

// The frame registers from `first` to `last` have been overwritten.
void registers_forget(RegisterCache *cache, int32_t first, int32_t last);
void registers_forget_structures(RegisterCache *cache);
void registers_forget_floats(RegisterCache *cache);
void registers_forget_clobbered_by_c(RegisterCache *cache);
// For a call that may run a script.
void registers_forget_after_call(RegisterCache *cache);

// Keeps only what holds in both.
void registers_join(RegisterCache *cache, const RegisterCache *other);
