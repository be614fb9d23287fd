// The standard's type conversions. All but to_boolean can throw.
#pragma once

#include "runtime/objects/object.h"

typedef enum PrimitiveHint { HINT_DEFAULT, HINT_NUMBER, HINT_STRING } PrimitiveHint;

Value to_primitive(Vm *vm, Value value, PrimitiveHint hint);
Value ordinary_to_primitive(Vm *vm, Object *object, PrimitiveHint hint);

bool other_to_boolean(Value value);
double other_to_number(Vm *vm, Value value);
String *other_to_string(Vm *vm, Value value);
Object *other_to_object(Vm *vm, Value value);

static ALWAYS_INLINE bool to_boolean(Value value)
{
    return value_is_boolean(value) ? value == VALUE_TRUE : other_to_boolean(value);
}

static inline double to_number(Vm *vm, Value value)
{
    return LIKELY(value_is_number(value)) ? value_as_number(value) : other_to_number(vm, value);
}

static inline int32_t to_int32(Vm *vm, Value value)
{
    return LIKELY(value_is_int32(value)) ? value_as_int32(value)
                                         : double_to_int32(to_number(vm, value));
}

static inline uint32_t to_uint32(Vm *vm, Value value)
{
    return (uint32_t)to_int32(vm, value);
}

// May return a rope.
static inline String *to_string(Vm *vm, Value value)
{
    return LIKELY(value_is_string(value)) ? value_as_string(value) : other_to_string(vm, value);
}

// Ready for string_text.
static inline String *to_flat_string(Vm *vm, Value value)
{
    String *string = to_string(vm, value);
    return string && string_flatten(vm, string) ? string : NULL;
}

static inline Object *to_object(Vm *vm, Value value)
{
    return LIKELY(value_is_object(value)) ? value_as_object(value) : other_to_object(vm, value);
}

Value to_numeric(Vm *vm, Value value);
BigInt *to_bigint(Vm *vm, Value value);
double to_integer_or_infinity(Vm *vm, Value value);
uint64_t other_to_length(Vm *vm, Value value);
uint64_t other_to_index(Vm *vm, Value value);
uint64_t other_to_relative_index(Vm *vm, Value value, uint64_t length);
PropertyKey to_property_key(Vm *vm, Value value);

static inline uint64_t to_length(Vm *vm, Value value)
{
    return LIKELY(value_is_int32(value)) ? (uint64_t)MAX(value_as_int32(value), 0)
                                         : other_to_length(vm, value);
}

static inline uint64_t to_index(Vm *vm, Value value)
{
    return LIKELY(value_is_int32(value) && value_as_int32(value) >= 0)
        ? (uint64_t)value_as_int32(value)
        : other_to_index(vm, value);
}

// An index as slice takes it: from the end if negative, and clamped to 0..length.
static inline uint64_t to_relative_index(
    Vm *vm, Value value, uint64_t length, uint64_t if_undefined)
{
    if (UNLIKELY(!value_is_int32(value)))
        return value == VALUE_UNDEFINED ? if_undefined : other_to_relative_index(vm, value, length);
    int64_t index = value_as_int32(value), limit = (int64_t)length;
    return (uint64_t)(index < 0 ? MAX(limit + index, 0) : MIN(index, limit));
}

uint64_t length_of_array_like(Vm *vm, Object *object);
// Appends to the list. Throws a RangeError past MAX_ARGUMENT_COUNT.
bool list_from_array_like(Vm *vm, Value array_like, ValueList *list);
// Likewise, as a new array.
struct Array *array_from_array_like(Vm *vm, Value array_like);
