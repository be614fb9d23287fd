// The Array constructor and its static methods.
#include "runtime/builtins/array/array_like.h"
#include "runtime/operations/iteration.h"

extern const char builtin_script_array_from_async[];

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

static Value array_is_array(Vm *vm, const Arguments *args)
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

static bool define_mapped(
    Vm *vm, const Arguments *from, Object *result, uint64_t index, Value value)
{
    Value mapper = argument(from, 1);
    if (mapper != VALUE_UNDEFINED)
        value = TRY(CALL(mapper, argument(from, 2), value, value_from_int64((int64_t)index)));
    return element_define(vm, result, index, value);
}

static Value array_from_iterable(Vm *vm, const Arguments *args, Value method)
{
    Object *result = makes_default_array(vm, args->this_value)
        ? array_create_default(vm, 0)
        : value_as_object(TRY(CONSTRUCT(args->this_value)));
    IteratorRecord record;
    TRY(iterator_open_with_method(vm, &record, args->values[0], method));
    if (cell_type(result) == CELL_ARRAY)
        TRY(iterator_check_count(vm, &record, 0, LIMIT_DENSE_CAPACITY));
    uint64_t length = 0;
    for (Value value; (value = TRY(iterator_step(vm, &record))); length++)
        TRY_OR_CLOSE(&record, define_mapped(vm, args, result, length, value));
    TRY(array_like_set_length(vm, result, length));
    return value_from_cell(result);
}

// ECMA-262 #sec-array.from
static Value array_from(Vm *vm, const Arguments *args)
{
    Value items = argument(args, 0);
    if (argument(args, 1) != VALUE_UNDEFINED) {
        TRY(require_callable(vm, args->values[1]));
    } else if (makes_default_array(vm, args->this_value) && iterates_as_plain_array(vm, items)) {
        Array *copy = array_create(vm, 0);
        TRY(array_append_iterable(vm, copy, items));
        return value_from_cell(copy);
    }
    if (value_is_nullish(items))
        THROW(TYPE, "%V is not iterable", items);
    Value method = TRY(get_method(vm, items, SYMBOL_KEY(iterator)));
    if (method != VALUE_UNDEFINED)
        return array_from_iterable(vm, args, method);

    ArrayLike source = TRY(array_like_from(vm, items));
    Object *result = TRY(construct_with_length(vm, args->this_value, source.length));
    TRY(cell_type(result) != CELL_ARRAY || CHECK_LIMIT(DENSE_CAPACITY, source.length));
    for (uint64_t index = 0; index < source.length; index++)
        TRY(define_mapped(vm, args, result, index, TRY(element_get(vm, source.object, index))));
    TRY(array_like_set_length(vm, result, source.length));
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
    BUILTIN_METHOD("from", 1, array_from),
    BUILTIN_SCRIPT_METHOD("fromAsync", array_constructor),
    BUILTIN_METHOD("of", 0, array_of),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_array_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Array",
    .length = 1,
    .call = array_constructor,
    .is_constructor = true,
    .script = builtin_script_array_from_async,
};
