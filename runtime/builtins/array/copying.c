// The methods that make a new array from parts of others.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/builtins/array/species.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/arguments.h"

// The elements of a plain array with a default species, if copying them needs no poll; or NULL.
static ALWAYS_INLINE const Elements *quickly_copied(Vm *vm, Value value)
{
    const Elements *elements
        = array_has_default_species(vm, value) ? plain_elements(vm, value_as_object(value)) : NULL;
    return elements && elements->length <= BULK_CHUNK ? elements : NULL;
}

// The values of a few arguments, if none is missing or tied to a parameter; or NULL.
static const Value *present_arguments(const Object *object, uint64_t start, uint64_t count)
{
    const Elements *elements = &((const Array *)object)->elements;
    if (cell_type(object) != CELL_ARGUMENTS
        || start + count > MIN(elements->capacity, MAX_FEW_ARGUMENTS))
        return NULL;
    for (uint64_t index = start; index < start + count; index++) {
        if (!elements->values[index])
            return NULL;
    }
    return count ? elements->values + start : NULL;
}

static ALWAYS_INLINE Object *copy_range(Vm *vm, ArrayLike array, uint64_t start, uint64_t count)
{
    const Elements *source = TRY(quickly_copied(vm, value_from_cell(array.object)));
    if (LIKELY(source && source->length == array.length)) {
        Array *copy = TRY(array_create_like(vm, array.object, (uint32_t)count));
        if (count)
            values_copy(vm, copy->elements.values, source->values + start, (size_t)count);
        copy->elements.length = (uint32_t)count;
        return &copy->object;
    }
    const Value *passed = present_arguments(array.object, start, count);
    if (passed)
        return (Object *)array_from_values(vm, passed, (uint32_t)count);
    Object *result = TRY(array_species_create(vm, value_from_cell(array.object), count));
    TRY(elements_copy(vm, array.object, start, result, 0, count));
    TRY(array_like_set_length(vm, result, count));
    return result;
}

Object *array_copy_range(Vm *vm, ArrayLike array, uint64_t start, uint64_t count)
{
    return copy_range(vm, array, start, count);
}

// ECMA-262 #sec-array.prototype.slice
Value array_prototype_slice(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    uint64_t start = TRY(to_relative_index(vm, argument(args, 0), array.length, 0));
    uint64_t end = TRY(to_relative_index(vm, argument(args, 1), array.length, array.length));
    return value_from_cell(copy_range(vm, array, start, end > start ? end - start : 0));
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

static ALWAYS_INLINE void append_elements(Vm *vm, Elements *target, const Elements *source)
{
    if (source->length)
        values_copy(vm, target->values + target->length, source->values, source->length);
    target->length += source->length;
}

// Returns NULL unless each item is a primitive, or an array like the receiver.
static Array *try_concat_plain(Vm *vm, const Arguments *args)
{
    const Elements *first = TRY(quickly_copied(vm, args->this_value));
    if (!first)
        return NULL;
    Structure *structure = value_as_object(args->this_value)->structure;
    uint64_t length = first->length;
    for (uint32_t index = 0; index < args->count; index++) {
        const Array *item = value_as_cell(args->values[index]);
        if (!value_is_object(args->values[index]))
            length++;
        else if (item->object.structure == structure
            && item->elements.length <= item->elements.capacity)
            length += item->elements.length;
        else
            return NULL;
    }
    if (length > BULK_CHUNK)
        return NULL;
    Array *result = TRY(array_create_like(vm, value_as_object(args->this_value), (uint32_t)length));
    Elements *elements = &result->elements;
    append_elements(vm, elements, first);
    for (uint32_t index = 0; index < args->count; index++) {
        Value item = args->values[index];
        if (value_is_object(item))
            append_elements(vm, elements, &((Array *)value_as_cell(item))->elements);
        else
            element_write(vm, &elements->values[elements->length++], item);
    }
    return result;
}

// ECMA-262 #sec-array.prototype.concat
Value array_prototype_concat(Vm *vm, const Arguments *args)
{
    Array *plain = TRY(try_concat_plain(vm, args));
    if (plain)
        return value_from_cell(plain);
    Value first = value_from_cell(TRY(to_object(vm, args->this_value)));
    Object *result = TRY(array_species_create(vm, first, 0));
    if (array_is_plain(vm, result)) {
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

// Appends the elements that a short plain array has to another, which has room for them. Returns
// false, having changed nothing, if they are not like that or some element is an object to flatten.
static ALWAYS_INLINE bool try_append_leaves(
    Vm *vm, Object *target, uint64_t length, Value source, bool flattens)
{
    enum { MAX_LENGTH = 256 };
    if (!value_is_object(source) || !array_is_plain(vm, value_as_object(source))
        || !array_is_plain(vm, target))
        return false;
    const Elements *from = &((Array *)value_as_cell(source))->elements;
    Elements *to = &((Array *)target)->elements;
    uint32_t count = from->length;
    if (from == to || to->length != length || count > MIN(from->capacity, MAX_LENGTH)
        || length + count > to->capacity)
        return false;
    for (uint32_t index = 0; index < count; index++) {
        Value element = from->values[index];
        if (!element || (flattens && value_is_object(element)))
            return false;
    }
    append_elements(vm, to, from);
    return true;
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
        } else if (depth > 0 && try_append_leaves(vm, target, length, element, depth > 1)) {
            length = ((Array *)target)->elements.length;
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
    if (cell_type(result) == CELL_ARRAY) {
        uint64_t count = TRY(flattened_count(vm, array.object, depth, 0));
        if (array_is_plain(vm, result))
            TRY(array_reserve(vm, (Array *)result, count));
    }
    TRY(flatten_into(vm, result, 0, array, depth));
    return value_from_cell(result);
}

bool array_fill_from(
    Vm *vm, Array *result, uint64_t to, uint64_t end, Object *source, uint64_t from)
{
    const Elements *elements = plain_elements(vm, source);
    if (elements && to < end && end - to <= BULK_CHUNK && from + end - to <= elements->length) {
        Value *values = result->elements.values + to;
        const Value *originals = elements->values + from;
        size_t count = (size_t)(end - to);
        for (size_t index = 0; index < count; index++)
            values[index] = hole_to_undefined(originals[index]);
        heap_write_barrier_range(vm, values, count * sizeof(Value));
        return true;
    }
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
    const Elements *elements = array_like_elements(vm, array);
    if (elements && array.length <= BULK_CHUNK) {
        const Value *originals = elements->values;
        size_t count = (size_t)array.length;
        for (size_t index = 0; index < count; index++)
            values[index] = hole_to_undefined(originals[count - 1 - index]);
        heap_write_barrier_range(vm, values, count * sizeof(Value));
        return value_from_cell(result);
    }
    for (uint64_t index = 0; index < array.length; index++)
        element_write(
            vm, &values[index], TRY(element_get(vm, array.object, array.length - 1 - index)));
    return value_from_cell(result);
}

static Value splice_into_copy(Vm *vm, Object *source, const Splice *splice)
{
    Array *result = TRY(array_create_to_fill(vm, splice->new_length));
    TRY(array_fill_from(vm, result, 0, splice->start, source, 0));
    for (uint32_t index = 0; index < splice->item_count; index++)
        element_write(vm, &result->elements.values[splice->start + index], splice->items[index]);
    TRY(array_fill_from(vm, result, splice->start + splice->item_count, splice->new_length, source,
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

Value array_try_append_present(Vm *vm, Value target, Value length, Value source)
{
    return value_is_int32(length)
            && try_append_leaves(
                vm, value_as_object(target), (uint64_t)value_as_int32(length), source, false)
        ? value_from_int32((int32_t)((Array *)value_as_cell(target))->elements.length)
        : VALUE_EMPTY;
}

Value runtime_append_present(Vm *vm, const Value *values, uint32_t count)
{
    Value appended = array_try_append_present(vm, values[0], values[1], values[2]);
    if (appended)
        return appended;
    ArrayLike source = TRY(array_like_from(vm, values[2]));
    uint64_t length = (uint64_t)value_as_number(values[1]);
    length = TRY(flatten_into(vm, value_as_object(values[0]), length, source, 0));
    return value_from_int64((int64_t)length);
}
