// The Array constructor and its static methods.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/iteration.h"

extern const char builtin_script_array_from[];

static Value array_constructor(Vm *vm, const Arguments *args)
{
    Value new_target = args->new_target == args->callee ? VALUE_UNDEFINED : args->new_target;
    Structure *structure
        = TRY(structure_from_constructor(vm, new_target, INTRINSIC_array_prototype, &array_class));
    if (args->count == 1 && value_is_number(args->values[0])) {
        double length = value_as_number(args->values[0]);
        if (!(length >= 0 && length <= UINT32_MAX) || length != (uint32_t)length)
            THROW(RANGE, "Invalid array length %V", args->values[0]);
        return value_from_cell(array_create_with_length(vm, structure, (uint32_t)length));
    }
    Array *array = TRY(array_create_with_structure(vm, structure, args->count));
    for (uint32_t index = 0; index < args->count; index++)
        array->elements.values[index] = args->values[index];
    array->elements.length = args->count;
    return value_from_cell(array);
}

Value array_is_array(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(is_array(vm, argument(args, 0))));
}

static bool makes_default_array(Vm *vm, Value constructor)
{
    return constructor == value_from_cell(INTRINSIC(array_constructor))
        || !value_is_constructor(constructor);
}

static Object *construct_with_length(Vm *vm, Value constructor, uint64_t length)
{
    if (makes_default_array(vm, constructor))
        return array_create_default(vm, length);
    return value_as_object(CONSTRUCT(constructor, value_from_int64((int64_t)length)));
}

typedef struct FromArguments {
    Value constructor, items, mapper, this_value;
} FromArguments;

static bool define_mapped(
    Vm *vm, const FromArguments *from, Object *result, uint64_t index, Value value)
{
    if (from->mapper != VALUE_UNDEFINED)
        value = TRY(CALL(from->mapper, from->this_value, value, value_from_int64((int64_t)index)));
    return element_define(vm, result, index, value);
}

static Value array_from_iterable(Vm *vm, const FromArguments *from, Value method)
{
    Object *result = makes_default_array(vm, from->constructor)
        ? array_create_default(vm, 0)
        : value_as_object(TRY(CONSTRUCT(from->constructor)));
    IteratorRecord record;
    TRY(iterator_open_with_method(vm, &record, from->items, method));
    if (cell_type(result) == CELL_ARRAY)
        TRY(iterator_check_count(vm, &record, 0, LIMIT_DENSE_CAPACITY));
    if (from->mapper == VALUE_UNDEFINED && makes_default_array(vm, from->constructor))
        return array_append_steps(vm, (Array *)result, &record) ? value_from_cell(result)
                                                                : VALUE_THROWN;
    uint64_t length = 0;
    for (Value value; (value = TRY(iterator_step(vm, &record))); length++)
        TRY_OR_CLOSE(&record, define_mapped(vm, from, result, length, value));
    TRY(array_like_set_length(vm, result, length));
    return value_from_cell(result);
}

// Whether it has an iterator method that can be read without running anything.
static bool has_plain_iterator_method(Vm *vm, Value items)
{
    if (value_is_string(items))
        return string_iteration_is_untouched(vm, vm_realm(vm));
    if (!value_is_object(items))
        return false;
    Value method = object_peek(vm, value_as_object(items), SYMBOL_KEY(iterator));
    return method && value_is_callable(method);
}

// A script's loop would not refuse these until it had filled the longest array.
static bool may_be_too_long(Vm *vm, Value items)
{
    if (value_is_string(items))
        return value_as_string(items)->length > MAX_DENSE_CAPACITY;
    if (value_is_typed_array(items))
        return typed_array_length(value_as_cell(items)) > MAX_DENSE_CAPACITY;
    Value method = object_peek(vm, value_as_object(items), SYMBOL_KEY(iterator));
    return value_is_native(method, builtin_array_values.call)
        || array_iterator_has_more_than(items, MAX_DENSE_CAPACITY)
        || string_iterator_has_more_than(items, MAX_DENSE_CAPACITY);
}

// ECMA-262 #sec-array.from, but for the loops in array_from.js
Value runtime_array_from_iterable(Vm *vm, const Value *values, uint32_t count)
{
    FromArguments from = { values[0], values[1], values[2], values[3] };
    bool is_default = makes_default_array(vm, from.constructor);
    if (from.mapper != VALUE_UNDEFINED && !value_is_callable(from.mapper))
        THROW(TYPE, "from: %V is not a function", from.mapper);
    if (is_default && has_plain_iterator_method(vm, from.items)) {
        if (from.mapper == VALUE_UNDEFINED) {
            Array *copy = array_create(vm, 0);
            TRY(array_append_iterable(vm, copy, from.items));
            return value_from_cell(copy);
        }
        if (iterates_as_plain_array(vm, from.items)) {
            TRY(CHECK_LIMIT(DENSE_CAPACITY, ((Array *)value_as_cell(from.items))->elements.length));
            return value_from_int32(FROM_MAP_PLAIN_ARRAY);
        }
        if (!may_be_too_long(vm, from.items))
            return value_from_int32(FROM_MAP_ITERABLE);
    }
    if (value_is_nullish(from.items))
        THROW(TYPE, "%V is not iterable", from.items);
    Value method = TRY(get_method(vm, from.items, SYMBOL_KEY(iterator)));
    if (method != VALUE_UNDEFINED)
        return array_from_iterable(vm, &from, method);
    return value_from_int32(is_default ? FROM_COPY_TO_ARRAY : FROM_COPY_TO_OTHER_CLASS);
}

// As in Array.from({ length }).
Value runtime_lacks_elements(Vm *vm, const Value *values, uint32_t count)
{
    const Object *object = value_as_object(values[0]);
    return value_from_boolean(cell_type(object) == CELL_OBJECT && !object->overflow
        && !(object->structure->flags & (STRUCTURE_EXOTIC | STRUCTURE_SPARSE))
        && object->structure->prototype == INTRINSIC(object_prototype)
        && !vm->array_ancestors_have_elements);
}

Value runtime_construct_array(Vm *vm, const Value *values, uint32_t count)
{
    uint64_t length = (uint64_t)value_as_number(values[1]);
    Object *result = TRY(construct_with_length(vm, values[0], length));
    TRY(cell_type(result) != CELL_ARRAY || CHECK_LIMIT(DENSE_CAPACITY, length));
    return value_from_cell(result);
}

// ECMA-262 #sec-array.of
static Value array_of(Vm *vm, const Arguments *args)
{
    Object *result = TRY(construct_with_length(vm, args->this_value, args->count));
    for (uint32_t index = 0; index < args->count; index++)
        TRY(element_define(vm, result, index, args->values[index]));
    TRY(array_like_set_length(vm, result, args->count));
    return value_from_cell(result);
}

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(array_prototype),
    BUILTIN_METHOD("isArray", 1, array_is_array),
    BUILTIN_SCRIPT_METHOD("from", array_constructor),
    BUILTIN_SCRIPT_METHOD("fromAsync", array_constructor),
    BUILTIN_METHOD("of", 0, array_of, .known = BUILTIN_array_of),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_array_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Array",
    .length = 1,
    .call = array_constructor,
    .is_constructor = true,
    .script = builtin_script_array_from,
};
