// The standard's type conversions.
#include "runtime/operations/conversions.h"

#include "runtime/errors.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/array.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/bigint.h"

#include <math.h>

// ECMA-262 #sec-ordinarytoprimitive
Value ordinary_to_primitive(Vm *vm, Object *object, PrimitiveHint hint)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        PropertyKey name = (hint == HINT_STRING) == (attempt == 0) ? KEY(toString) : KEY(valueOf);
        Value method = TRY(object_get(vm, object, name));
        if (!value_is_callable(method))
            continue;
        Value result = TRY(CALL(method, value_from_cell(object)));
        if (!value_is_object(result))
            return result;
    }
    THROW(TYPE, "Cannot convert %V to a primitive value", value_from_cell(object));
}

static String *hint_name(PrimitiveHint hint)
{
    if (hint == HINT_DEFAULT)
        return NAME_STRING(default);
    return hint == HINT_NUMBER ? NAME_STRING(number) : NAME_STRING(string);
}

// ECMA-262 #sec-toprimitive
Value to_primitive(Vm *vm, Value value, PrimitiveHint hint)
{
    if (!value_is_object(value))
        return value;
    Value method = TRY(get_method(vm, value, SYMBOL_KEY(toPrimitive)));
    if (method == VALUE_UNDEFINED)
        return ordinary_to_primitive(vm, value_as_object(value), hint);
    Value result = TRY(CALL(method, value, value_from_cell(hint_name(hint))));
    if (value_is_object(result))
        THROW(TYPE, "Symbol.toPrimitive returned an object");
    return result;
}

// ECMA-262 #sec-toboolean
bool other_to_boolean(Value value)
{
    if (value_is_int32(value))
        return value_as_int32(value);
    // By its bits, since the API asks in the host's floating-point mode.
    if (value_is_number(value))
        return (double_to_bits(value_as_double(value)) << 1) - 1 < double_to_bits(INFINITY) << 1;
    if (!value_is_cell(value))
        return value == VALUE_TRUE;
    switch (cell_type(value_as_cell(value))) {
    case CELL_STRING:
        return value_as_string(value)->length;
    case CELL_BIGINT:
        return !bigint_is_zero(value_as_bigint(value));
    case CELL_UNDETECTABLE:
        return false;
    default:
        return true;
    }
}

// ECMA-262 #sec-tonumber
double other_to_number(Vm *vm, Value value)
{
    if (value_is_object(value))
        value = TRY(to_primitive(vm, value, HINT_NUMBER));
    if (value_is_number(value))
        return value_as_number(value);
    if (!value_is_cell(value))
        return value == VALUE_UNDEFINED ? NAN : (double)(value == VALUE_TRUE);
    if (!value_is_string(value))
        THROW(TYPE, "Cannot convert %V to a number", value);
    TRY(bulk_poll(vm) && string_flatten(vm, value_as_string(value)));
    return number_from_text(string_text(value_as_string(value)));
}

// ECMA-262 #sec-tostring
String *other_to_string(Vm *vm, Value value)
{
    if (value_is_object(value))
        value = TRY(to_primitive(vm, value, HINT_STRING));
    if (value_is_number(value))
        return string_from_number(vm, value_as_number(value));
    if (value_is_boolean(value))
        return value == VALUE_TRUE ? NAME_STRING(true) : NAME_STRING(false);
    if (value_is_nullish(value))
        return value == VALUE_NULL ? NAME_STRING(null) : NAME_STRING(undefined);
    if (value_is_string(value))
        return value_as_string(value);
    if (value_is_bigint(value))
        return bigint_to_string(vm, value_as_bigint(value), 10);
    THROW(TYPE, "Cannot convert %V to a string", value);
}

// ECMA-262 #sec-toobject
Object *other_to_object(Vm *vm, Value value)
{
    if (value_is_object(value))
        return value_as_object(value);
    if (value_is_nullish(value))
        THROW(TYPE, "Cannot convert %V to an object", value);
    return (Object *)wrapper_create(vm, wrapper_structure(vm, value), value);
}

// ECMA-262 #sec-tonumeric
Value to_numeric(Vm *vm, Value value)
{
    if (value_is_object(value))
        value = TRY(to_primitive(vm, value, HINT_NUMBER));
    if (value_is_number(value) || value_is_bigint(value))
        return value;
    return value_from_number(TRY(other_to_number(vm, value)));
}

// ECMA-262 #sec-tobigint
BigInt *to_bigint(Vm *vm, Value value)
{
    value = TRY(to_primitive(vm, value, HINT_NUMBER));
    if (value_is_bigint(value))
        return value_as_bigint(value);
    if (value_is_boolean(value))
        return bigint_from_int64(vm, value == VALUE_TRUE);
    if (!value_is_string(value))
        THROW(TYPE, "Cannot convert %V to a BigInt", value);
    TRY(string_flatten(vm, value_as_string(value)));
    BigInt *bigint = TRY(bigint_from_text(vm, string_text(value_as_string(value))));
    if (!bigint)
        THROW(SYNTAX, "Cannot convert %V to a BigInt", value);
    return bigint;
}

// ECMA-262 #sec-tointegerorinfinity
double to_integer_or_infinity(Vm *vm, Value value)
{
    if (value_is_int32(value))
        return value_as_int32(value);
    double number = to_number(vm, value);
    return fabs(number) >= 1 ? trunc(number) : 0;
}

// ECMA-262 #sec-tolength
uint64_t other_to_length(Vm *vm, Value value)
{
    double length = to_integer_or_infinity(vm, value);
    return length <= 0 ? 0 : (uint64_t)(int64_t)MIN(length, (double)MAX_SAFE_INTEGER);
}

// ECMA-262 #sec-toindex
uint64_t other_to_index(Vm *vm, Value value)
{
    double index = to_integer_or_infinity(vm, value);
    if (index < 0 || index > (double)MAX_SAFE_INTEGER)
        THROW(RANGE, "%V is not a valid index or length", value_from_number(index));
    return (uint64_t)(int64_t)index;
}

// ECMA-262 #sec-topropertykey
PropertyKey to_property_key(Vm *vm, Value value)
{
    if (value_is_string(value))
        return key_from_string(vm, value_as_string(value));
    if (value_is_number(value)) {
        double number = value_as_number(value);
        if (number >= 0 && number <= MAX_ARRAY_INDEX && (uint32_t)number == number)
            return key_from_array_index((uint32_t)number);
    } else if (value_is_object(value)) {
        value = TRY_OR(NO_KEY, to_primitive(vm, value, HINT_STRING));
    }
    if (value_is_symbol(value))
        return key_from_cell(value_as_symbol(value));
    return key_from_string(vm, TRY_OR(NO_KEY, to_string(vm, value)));
}

uint64_t other_to_relative_index(Vm *vm, Value value, uint64_t length)
{
    double index = to_integer_or_infinity(vm, value), limit = (double)(int64_t)length;
    return (uint64_t)(int64_t)(index < 0 ? MAX(limit + index, 0) : MIN(index, limit));
}

// ECMA-262 #sec-lengthofarraylike
uint64_t length_of_array_like(Vm *vm, Object *object)
{
    if (cell_type(object) == CELL_ARRAY)
        return ((Array *)object)->elements.length;
    return to_length(vm, TRY(object_get(vm, object, KEY(length))));
}

// ECMA-262 #sec-createlistfromarraylike
bool list_from_array_like(Vm *vm, Value array_like, ValueList *list)
{
    if (!value_is_object(array_like))
        THROW(TYPE, "%V is not an array-like object", array_like);
    Object *object = value_as_object(array_like);
    uint64_t length = TRY(length_of_array_like(vm, object));
    TRY(CHECK_LIMIT(ARGUMENT_COUNT, length));
    TRY(heap_vector_reserve(vm, list, list->count + length));

    bool is_plain = array_is_plain(vm, object);
    for (uint32_t index = 0; index < length; index++) {
        Value element;
        if (is_plain) {
            const Elements *elements = &((Array *)object)->elements;
            element = index < elements->capacity ? elements->values[index] : VALUE_EMPTY;
        } else {
            element = TRY(object_get_index(vm, object, index));
        }
        element_write(vm, &list->items[list->count++], element ? element : VALUE_UNDEFINED);
    }
    return true;
}

Array *array_from_array_like(Vm *vm, Value array_like)
{
    Value few[FEW_ARGUMENTS];
    ValueList list = { .items = few, .capacity = FEW_ARGUMENTS };
    TRY(list_from_array_like(vm, array_like, &list));
    return array_from_values(vm, list.items, list.count);
}
