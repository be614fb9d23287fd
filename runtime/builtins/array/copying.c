// The methods that make a new array from parts of others.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"

// ECMA-262 #sec-array.prototype.slice
Value array_prototype_slice(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    uint64_t start = TRY(to_relative_index(vm, argument(args, 0), array.length, 0));
    uint64_t end = TRY(to_relative_index(vm, argument(args, 1), array.length, array.length));
    uint64_t count = end > start ? end - start : 0;
    Object *result = TRY(array_species_create(vm, value_from_cell(array.object), count));
    TRY(elements_copy(vm, array.object, start, result, 0, count));
    TRY(array_like_set_length(vm, result, count));
    return value_from_cell(result);
}

static bool is_concat_spreadable(Vm *vm, Value value)
{
    if (!value_is_object(value))
        return false;
    Value spreadable = TRY(object_get(vm, value_as_object(value), SYMBOL_KEY(isConcatSpreadable)));
    return spreadable == VALUE_UNDEFINED ? is_array(vm, value) : to_boolean(spreadable);
}

// Returns the result's new length.
static uint64_t concat_append(Vm *vm, Object *result, uint64_t length, Value item)
{
    if (!TRY(is_concat_spreadable(vm, item))) {
        TRY(require_safe_length(vm, length + 1));
        TRY(element_define(vm, result, length, item));
        return length + 1;
    }
    ArrayLike source = TRY(array_like_from(vm, item));
    TRY(require_safe_length(vm, length + source.length));
    TRY(elements_copy(vm, source.object, 0, result, length, source.length));
    return length + source.length;
}

static uint64_t concat_expected_count(Vm *vm, Value item)
{
    Elements *elements = value_is_object(item) ? plain_elements(vm, value_as_object(item)) : NULL;
    return elements ? elements->length : 1;
}

// ECMA-262 #sec-array.prototype.concat
Value array_prototype_concat(Vm *vm, const Arguments *args)
{
    Value first = value_from_cell(TRY(to_object(vm, args->this_value)));
    Object *result = TRY(array_species_create(vm, first, 0));
    if (array_acts_plain(vm, result)) {
        uint64_t expected = concat_expected_count(vm, first);
        for (uint32_t index = 0; index < args->count; index++)
            expected += concat_expected_count(vm, args->values[index]);
        TRY(array_reserve(vm, (Array *)result, expected));
    }
    uint64_t length = TRY(concat_append(vm, result, 0, first));
    for (uint32_t index = 0; index < args->count; index++)
        length = TRY(concat_append(vm, result, length, args->values[index]));
    TRY(array_like_set_length(vm, result, length));
    return value_from_cell(result);
}

// ECMA-262 #sec-flattenintoarray. Returns the target's new length.
static uint64_t flatten_into(
    Vm *vm, Object *target, uint64_t length, ArrayLike source, double depth)
{
    TRY(vm_check_stack(vm));
    for (uint64_t index = 0; index < source.length; index++) {
        Value element = TRY(element_get_if_present(vm, source.object, index));
        if (!element) {
            index += holes_to_skip(vm, source.object, index, FORWARD, source.length - 1 - index);
        } else if (depth > 0 && TRY(is_array(vm, element))) {
            ArrayLike nested = TRY(array_like_from(vm, element));
            length = TRY(flatten_into(vm, target, length, nested, depth - 1));
        } else {
            TRY(element_define(vm, target, length++, element));
        }
    }
    return length;
}

// Adds what plain arrays will contribute to `count`, so that too many are refused before the copy.
static uint64_t flattened_count(Vm *vm, Object *array, double depth, uint64_t count)
{
    const Elements *elements = plain_elements(vm, array);
    TRY(vm_check_stack(vm) && bulk_poll(vm));
    for (uint32_t index = 0; elements && index < elements->length; index++) {
        Value element = elements->values[index];
        if (depth <= 0 || !element || !value_is_object(element))
            count += element != VALUE_EMPTY;
        else if (value_has_type(element, CELL_ARRAY))
            count = TRY(flattened_count(vm, value_as_object(element), depth - 1, count));
        else
            count += !value_has_type(element, CELL_PROXY);
    }
    return CHECK_LIMIT(DENSE_CAPACITY, count) ? count : 0;
}

// ECMA-262 #sec-array.prototype.flat
Value array_prototype_flat(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Value given = argument(args, 0);
    double depth = given == VALUE_UNDEFINED ? 1 : TRY(to_integer_or_infinity(vm, given));
    Object *result = TRY(array_species_create(vm, value_from_cell(array.object), 0));
    if (cell_type(result) == CELL_ARRAY)
        TRY(flattened_count(vm, array.object, depth, 0));
    TRY(flatten_into(vm, result, 0, array, depth));
    return value_from_cell(result);
}

// Fills the result from `to` up to `end`; holes become undefined.
static bool fill_from(
    Vm *vm, Array *result, uint64_t to, uint64_t end, Object *source, uint64_t from)
{
    while (to < end)
        element_write(vm, &result->elements.values[to++], TRY(element_get(vm, source, from++)));
    return true;
}

// ECMA-262 #sec-array.prototype.toreversed
Value array_prototype_to_reversed(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Array *result = TRY(array_create_to_fill(vm, array.length));
    Value *values = result->elements.values;
    for (uint64_t index = 0; index < array.length; index++)
        element_write(
            vm, &values[index], TRY(element_get(vm, array.object, array.length - 1 - index)));
    return value_from_cell(result);
}

static Value splice_into_copy(Vm *vm, Object *source, const Splice *splice)
{
    Array *result = TRY(array_create_to_fill(vm, splice->new_length));
    TRY(fill_from(vm, result, 0, splice->start, source, 0));
    for (uint32_t index = 0; index < splice->item_count; index++)
        element_write(vm, &result->elements.values[splice->start + index], splice->items[index]);
    TRY(fill_from(vm, result, splice->start + splice->item_count, splice->new_length, source,
        splice->start + splice->removed_count));
    return value_from_cell(result);
}

// ECMA-262 #sec-array.prototype.tospliced
Value array_prototype_to_spliced(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Splice splice;
    TRY(splice_from_arguments(vm, args, array.length, &splice));
    return splice_into_copy(vm, array.object, &splice);
}

// ECMA-262 #sec-array.prototype.with
Value array_prototype_with(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    double given = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    double index = given < 0 ? given + (double)array.length : given;
    if (index < 0 || index >= (double)array.length)
        THROW(RANGE, "Array index %V is out of range", value_from_number(given));
    Value value = argument(args, 1);
    Splice splice = { .start = (uint64_t)index,
        .removed_count = 1,
        .new_length = array.length,
        .item_count = 1,
        .items = &value };
    return splice_into_copy(vm, array.object, &splice);
}

Value runtime_append_present(Vm *vm, const Value *values, uint32_t count)
{
    ArrayLike source = TRY(array_like_from(vm, values[2]));
    uint64_t length = (uint64_t)value_as_number(values[1]);
    length = TRY(flatten_into(vm, value_as_object(values[0]), length, source, 0));
    return value_from_int64((int64_t)length);
}
