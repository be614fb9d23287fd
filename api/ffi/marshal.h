// Turns script values into C values and back. No conversion runs a script.
#pragma once

#include "api/ffi/signature.h"
#include "runtime/objects/element_types.h"

typedef struct Conversion {
    String *function_name;
    uint32_t argument_number; // From one; zero for a callback's result.
    // Where to put the next heap block that C is given a pointer into. The collector must scan the
    // list for as long as C may use them. A conversion adds at most one for itself and one a field.
    const void **next_loan;
} Conversion;

typedef struct Bytes {
    uint8_t *data; // NULL if detached or out of bounds; a DataView also throws then.
    size_t size;
    const void *block; // Keeps the data alive.
} Bytes;

// For buffers and their views.
bool value_has_bytes(Value value);
Bytes value_bytes(Vm *vm, Value value);

// A scalar's bits, with an integer extended to 64 by its own sign. Throws for a wrong value.
uint64_t scalar_from_value(Vm *vm, Conversion *conversion, ForeignKind kind, Value value);
// Ignores the bits above the scalar's size. Can throw.
Value scalar_to_value(Vm *vm, ForeignKind kind, uint64_t bits);

// A copy on the collected heap, padded for libffi, which reads and writes whole registers.
void *struct_from_value(Vm *vm, Conversion *conversion, ForeignType type, Value value);
void *struct_allocate(Vm *vm, ForeignType type);

// For any type that scripts can name; a struct gives a Uint8Array. Can throw.
Value value_load(Vm *vm, ForeignType type, const void *address);

static inline size_t foreign_kind_size(ForeignKind kind)
{
    return foreign_type_layout((ForeignType) { .kind = kind })->size;
}

// How much of libffi's result buffer a scalar takes: it widens integers to a register.
static inline size_t foreign_result_size(ForeignKind kind)
{
    size_t size = foreign_kind_size(kind);
    return kind == FOREIGN_F32 ? size : MAX(size, sizeof(ffi_arg));
}

static inline uint32_t float_to_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof(bits));
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof(number));
    return number;
}
