// What the back end knows of a value: its machine form, its possible types, and where it is kept.
#pragma once

#include "runtime/value.h"

typedef enum Form {
    FORM_NONE,
    FORM_TAGGED, // A value or a plain pointer. Any other form is boxed where this one is wanted.
    FORM_INT32, // Clean.
    FORM_BOOLEAN, // 0 or 1.
    FORM_DOUBLE,
    FORM_INT64, // It has no box: as a tagged word it keeps its bits, and the reverse.
    FORM_FLOAT, // It must become a double before it is boxed.
} Form;

static inline bool form_is_word(Form form)
{
    return form == FORM_TAGGED || form == FORM_INT64;
}

static inline bool form_is_real(Form form)
{
    return form == FORM_DOUBLE || form == FORM_FLOAT;
}

// A set. TYPE_INT32 and TYPE_DOUBLE say how a number is stored.
typedef uint32_t Types;

enum { FIRST_CELL_TYPE_BIT = 6 };
#define TYPE_OF_CELL(cell_type) (1 << (FIRST_CELL_TYPE_BIT + (cell_type)))
#define TYPES_FROM_CELL(cell_type) (TYPE_OF_CELL(CELL_TYPE_COUNT) - TYPE_OF_CELL(cell_type))

enum {
    TYPE_INT32 = 1 << 0,
    TYPE_DOUBLE = 1 << 1,
    TYPE_BOOLEAN = 1 << 2,
    TYPE_UNDEFINED = 1 << 3,
    TYPE_NULL = 1 << 4,
    TYPE_EMPTY = 1 << 5, // Bytecode rules it out before it asks anything else.
    TYPE_NUMBER = TYPE_INT32 | TYPE_DOUBLE,
    TYPE_NULLISH = TYPE_UNDEFINED | TYPE_NULL,
    TYPE_STRING = TYPE_OF_CELL(CELL_STRING),
    TYPE_BIGINT = TYPE_OF_CELL(CELL_BIGINT),
    TYPE_SYMBOL = TYPE_OF_CELL(CELL_SYMBOL),
    TYPE_INTERNAL = TYPE_OF_CELL(CELL_INTERNAL), // Also any pointer that is not a cell.
    TYPE_UNDETECTABLE = TYPE_OF_CELL(CELL_UNDETECTABLE),
    TYPE_FUNCTION = TYPE_OF_CELL(CELL_FUNCTION),
    TYPE_ARRAY = TYPE_OF_CELL(CELL_ARRAY),
    TYPE_CELL = TYPES_FROM_CELL(0),
    TYPE_OBJECT = TYPES_FROM_CELL(CELL_FIRST_OBJECT),
    TYPE_VALUE = TYPE_NUMBER | TYPE_BOOLEAN | TYPE_NULLISH | TYPE_CELL,
    TYPE_ANY = TYPE_VALUE | TYPE_EMPTY,
};

static inline bool types_within(Types types, Types allowed)
{
    return !(types & ~(allowed | TYPE_EMPTY));
}

// A region of memory, which the front end numbers, and a set of them. A store to one changes no
// other.
typedef uint8_t Region;
typedef uint64_t Regions;
enum { REGION_CONSTANT };

#define ONLY_REGION(region) ((Regions)1 << (region))
#define ALL_REGIONS (~ONLY_REGION(REGION_CONSTANT))

// How a load or a store moves its bits. The first nine are in the order of the typed arrays.
typedef enum MemoryType {
    MEMORY_INT8,
    MEMORY_UINT8,
    MEMORY_CLAMPED,
    MEMORY_INT16,
    MEMORY_UINT16,
    MEMORY_INT32,
    MEMORY_UINT32,
    MEMORY_FLOAT32,
    MEMORY_FLOAT64,
    MEMORY_WORD,
} MemoryType;

_Static_assert(CELL_float64_array - CELL_FIRST_TYPED_ARRAY == MEMORY_FLOAT64, "one order");

static inline Form memory_type_form(MemoryType type)
{
    return type < MEMORY_FLOAT32 ? FORM_INT32
        : type == MEMORY_FLOAT32 ? FORM_FLOAT
        : type == MEMORY_FLOAT64 ? FORM_DOUBLE
                                 : FORM_TAGGED;
}

// The logarithm of its size.
static inline unsigned memory_type_scale(MemoryType type)
{
    return (type >= MEMORY_INT16) + (type >= MEMORY_INT32) + (type >= MEMORY_FLOAT64);
}

static inline Value form_box(Form form, uint64_t bits)
{
    if (form == FORM_DOUBLE)
        return value_from_number(
            __builtin_isnan(double_from_bits(bits)) ? __builtin_nan("") : double_from_bits(bits));
    return form == FORM_INT32  ? value_from_int32((int32_t)bits)
        : form == FORM_BOOLEAN ? value_from_boolean(bits & 1)
                               : bits;
}
