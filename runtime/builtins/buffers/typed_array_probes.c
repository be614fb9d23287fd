// The usual cases of the typed array methods that work in bulk, for compiled code.
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/kernels/elements.h"

// A valid array of numbers, or NULL.
static TypedArray *array_of_numbers(const Vm *vm, Value value)
{
    if (!value_is_typed_array(value) || vm_has_stop_request(vm))
        return NULL;
    TypedArray *array = value_as_cell(value);
    typed_array_length(array);
    return array->data && !element_is_bigint(typed_array_type(array)) ? array : NULL;
}

// Likewise, if it is too short to need polling.
static TypedArray *short_array(const Vm *vm, Value value)
{
    TypedArray *array = array_of_numbers(vm, value);
    return array && array->length <= SHORT_ARRAY_LENGTH ? array : NULL;
}

// Reads the arguments from `first` on over their defaults, if all are indices up to the length.
static bool read_indices(const Frame *call, uint32_t first, uint32_t count, uint32_t length,
    uint32_t *indices, uint32_t index_count)
{
    for (uint32_t index = 0; index < index_count && first + index < count; index++) {
        Value value = call->values[first + index];
        if (!value_is_int32(value) || (indices[index] = (uint32_t)value_as_int32(value)) > length)
            return false;
    }
    return true;
}

Value probe_typed_array_set(Vm *vm, const Frame *call, uint32_t count)
{
    TypedArray *target = array_of_numbers(vm, call->this_value);
    TypedArray *source = count ? short_array(vm, call->values[0]) : NULL;
    uint32_t offset = 0;
    if (!target || !source || !read_indices(call, 1, count, target->length, &offset, 1)
        || source->length > target->length - offset)
        return VALUE_EMPTY;
    ElementType type = typed_array_type(source);
    if (type == typed_array_type(target))
        memmove(
            typed_array_address(target, offset), source->data, source->length * element_size(type));
    else if (typed_array_needs_snapshot(CONVERT_AS_STANDARD, target, offset, source))
        return VALUE_EMPTY;
    else
        typed_array_convert(vm, CONVERT_AS_STANDARD, target, offset, source);
    return VALUE_UNDEFINED;
}

Value probe_typed_array_fill(Vm *vm, const Frame *call, uint32_t count)
{
    TypedArray *array = short_array(vm, call->this_value);
    if (!array || !count || !value_is_number(call->values[0]))
        return VALUE_EMPTY;
    uint32_t range[] = { 0, array->length };
    if (!read_indices(call, 1, count, array->length, range, 2) || range[1] < range[0])
        return VALUE_EMPTY;
    ElementType type = typed_array_type(array);
    kernel_fill(typed_array_address(array, range[0]), element_size(type), range[1] - range[0],
        element_encode(vm, type, call->values[0]));
    return call->this_value;
}

Value probe_typed_array_copy_within(Vm *vm, const Frame *call, uint32_t count)
{
    TypedArray *array = short_array(vm, call->this_value);
    if (!array)
        return VALUE_EMPTY;
    enum { TO, FROM, END };
    uint32_t at[] = { [END] = array->length };
    if (!read_indices(call, 0, count, array->length, at, 3) || at[END] < at[FROM])
        return VALUE_EMPTY;
    memmove(typed_array_address(array, at[TO]), typed_array_address(array, at[FROM]),
        MIN(at[END] - at[FROM], array->length - at[TO]) * element_size(typed_array_type(array)));
    return call->this_value;
}

Value probe_typed_array_reverse(Vm *vm, const Frame *call, uint32_t count)
{
    TypedArray *array = short_array(vm, call->this_value);
    if (!array)
        return VALUE_EMPTY;
    kernel_reverse(array->data, typed_array_address(array, array->length),
        element_size(typed_array_type(array)), array->length / 2);
    return call->this_value;
}

static Value search(Vm *vm, const Frame *call, uint32_t count, SearchKind kind)
{
    TypedArray *array = short_array(vm, call->this_value);
    uint32_t start = 0;
    if (!array || !count || !value_is_number(call->values[0])
        || !read_indices(call, 1, count, array->length, &start, 1))
        return VALUE_EMPTY;
    int32_t index = typed_array_search(vm, array, start, array->length, call->values[0], kind);
    return kind == SEARCH_INCLUDES ? value_from_boolean(index >= 0) : value_from_int32(index);
}

Value probe_typed_array_index_of(Vm *vm, const Frame *call, uint32_t count)
{
    return search(vm, call, count, SEARCH_FIRST);
}

Value probe_typed_array_includes(Vm *vm, const Frame *call, uint32_t count)
{
    return search(vm, call, count, SEARCH_INCLUDES);
}
