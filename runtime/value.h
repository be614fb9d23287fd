// JavaScript values, and the cells that they point to.
#pragma once

#include "assembler/value_encoding.h"
#include "support/number_text.h"

typedef uint64_t Value;

typedef struct Vm Vm;
typedef struct Realm Realm;
typedef struct Structure Structure;
typedef struct String String;
typedef struct Symbol Symbol;
typedef struct BigInt BigInt;
typedef struct Object Object;
typedef struct Function Function;
typedef struct Code Code;
typedef struct Frame Frame;

#define VALUE_UNDEFINED ((Value)VALUE_BITS_UNDEFINED)
#define VALUE_NULL ((Value)VALUE_BITS_NULL)
#define VALUE_FALSE ((Value)VALUE_BITS_FALSE)
#define VALUE_TRUE ((Value)VALUE_BITS_TRUE)
// No value: a hole, a binding in its dead zone, an absent field. Zeroed memory is empty. It passes
// for a cell, so rule it out before any other test.
#define VALUE_EMPTY ((Value)VALUE_BITS_EMPTY)
#define VALUE_THROWN VALUE_EMPTY
#define CANONICAL_NAN_BITS 0x7FF8000000000000
#define VALUE_NAN ((Value)(CANONICAL_NAN_BITS + VALUE_DOUBLE_OFFSET))
#define MAX_SAFE_INTEGER 9007199254740991

// Name, C type, and the name of the global constructor less "Array".
#define FOR_EACH_TYPED_ARRAY(X) \
    X(int8, int8_t, Int8) \
    X(uint8, uint8_t, Uint8) \
    X(uint8_clamped, uint8_t, Uint8Clamped) \
    X(int16, int16_t, Int16) \
    X(uint16, uint16_t, Uint16) \
    X(int32, int32_t, Int32) \
    X(uint32, uint32_t, Uint32) \
    X(float32, float, Float32) \
    X(float64, double, Float64) \
    X(float16, uint16_t, Float16) \
    X(bigint64, int64_t, BigInt64) \
    X(biguint64, uint64_t, BigUint64)

// Only what generated code or the object model must tell apart; other objects differ by class.
#define AS_CELL_TYPE(name, ...) CELL_##name##_array,
typedef enum CellType {
    CELL_STRING, // This and the next are compared by content.
    CELL_BIGINT,
    CELL_SYMBOL,
    CELL_ACCESSOR,
    CELL_INTERNAL, // Held in registers and slots, but never shown to a script.
    CELL_UNDETECTABLE, // [[IsHTMLDDA]]; the first object type.
    CELL_OBJECT,
    CELL_FUNCTION,
    CELL_PROXY,
    CELL_ARGUMENTS, // This and the next have an Array's layout.
    CELL_ARRAY,
    FOR_EACH_TYPED_ARRAY(AS_CELL_TYPE) CELL_TYPE_COUNT,
    CELL_FIRST_OBJECT = CELL_UNDETECTABLE,
    CELL_FIRST_TYPED_ARRAY = CELL_ARRAY + 1,
} CellType;
#undef AS_CELL_TYPE

// Every cell starts with its structure, and every structure with its cells' type.
typedef struct Cell {
    Structure *structure;
} Cell;

static ALWAYS_INLINE CellType cell_type(const void *cell)
{
    return *(const uint8_t *)((const Cell *)cell)->structure;
}

// clang-format off
static ALWAYS_INLINE bool value_is_int32(Value value) { return value >= VALUE_NUMBER_TAG; }
static ALWAYS_INLINE bool value_is_number(Value value) { return value & VALUE_NUMBER_TAG; }
static ALWAYS_INLINE bool value_is_cell(Value value) { return !(value & VALUE_NOT_CELL_MASK); }
static ALWAYS_INLINE bool value_is_boolean(Value value) { return (value | 1) == VALUE_TRUE; }
static ALWAYS_INLINE bool value_is_nullish(Value value) { return (value | VALUE_UNDEFINED_TAG) == VALUE_UNDEFINED; }
static ALWAYS_INLINE bool value_is_double(Value value) { return value_is_number(value) && !value_is_int32(value); }

static ALWAYS_INLINE int32_t value_as_int32(Value value) { return (int32_t)value; }
static ALWAYS_INLINE double value_as_double(Value value) { return double_from_bits(value - VALUE_DOUBLE_OFFSET); }
static ALWAYS_INLINE void *value_as_cell(Value value) { return (void *)(uintptr_t)value; }
static ALWAYS_INLINE String *value_as_string(Value value) { return value_as_cell(value); }
static ALWAYS_INLINE Symbol *value_as_symbol(Value value) { return value_as_cell(value); }
static ALWAYS_INLINE BigInt *value_as_bigint(Value value) { return value_as_cell(value); }
static ALWAYS_INLINE Object *value_as_object(Value value) { return value_as_cell(value); }

static ALWAYS_INLINE bool value_has_type(Value value, CellType type) { return value_is_cell(value) && cell_type(value_as_cell(value)) == type; }
static ALWAYS_INLINE bool value_is_string(Value value) { return value_has_type(value, CELL_STRING); }
static ALWAYS_INLINE bool value_is_symbol(Value value) { return value_has_type(value, CELL_SYMBOL); }
static ALWAYS_INLINE bool value_is_bigint(Value value) { return value_has_type(value, CELL_BIGINT); }
static ALWAYS_INLINE bool value_is_object(Value value) { return value_is_cell(value) && cell_type(value_as_cell(value)) >= CELL_FIRST_OBJECT; }

static ALWAYS_INLINE Value value_from_int32(int32_t number) { return VALUE_NUMBER_TAG | (uint32_t)number; }
static ALWAYS_INLINE Value value_from_boolean(bool truth) { return VALUE_FALSE | truth; }
// NULL gives VALUE_THROWN, so a failed allocation can be returned as it is.
static ALWAYS_INLINE Value value_from_cell(const void *cell) { return (uintptr_t)cell; }
// For results of arithmetic, which are never a NaN that looks like another type.
static ALWAYS_INLINE Value value_from_double(double number) { return double_to_bits(number) + VALUE_DOUBLE_OFFSET; }
// clang-format on

// A whole number may be stored either way, so nothing may depend on which.
static ALWAYS_INLINE double value_as_number(Value value)
{
    return value_is_int32(value) ? value_as_int32(value) : value_as_double(value);
}

// Takes any bits, and prefers an int32.
static inline Value value_from_number(double number)
{
    if (number >= INT32_MIN && number <= INT32_MAX) {
        int32_t integer = (int32_t)number;
        if (double_to_bits(integer) == double_to_bits(number))
            return value_from_int32(integer);
    }
    return __builtin_isnan(number) ? VALUE_NAN : value_from_double(number);
}

static ALWAYS_INLINE Value value_from_int64(int64_t number)
{
    return number == (int32_t)number ? value_from_int32((int32_t)number)
                                     : value_from_double((double)number);
}

static inline Value value_from_object_or_null(const Object *object)
{
    return object ? value_from_cell(object) : VALUE_NULL;
}
