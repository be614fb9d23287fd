// The methods that change an array in place.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/merge_sort.h"
#include "runtime/builtins/array/prototype.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/objects/elements.h"

// Below this many elements, moving them is quicker than moving the start of the array.
enum { CHEAP_MOVE_COUNT = 16 };

// Turns `old_count` elements at `start` into room for `new_count`, by moving the shorter side.
static bool plain_resize_gap(
    Vm *vm, Array *array, uint32_t start, uint32_t old_count, uint32_t new_count)
{
    Elements *elements = &array->elements;
    uint32_t tail = elements->length - start - old_count;
    if (tail > start + CHEAP_MOVE_COUNT) {
        if (new_count > old_count) {
            uint32_t growth = new_count - old_count;
            TRY(array_insert_front(vm, array, growth));
            values_move(vm, elements->values, elements->values + growth, start);
        } else {
            uint32_t loss = old_count - new_count;
            values_move(vm, elements->values + loss, elements->values, start);
            array_remove_front(vm, array, loss);
        }
        return true;
    }
    uint32_t new_length = start + new_count + tail;
    if (new_length > elements->capacity)
        TRY(array_reserve(vm, array, new_length));
    Value *gap = elements->values + start;
    if (tail)
        values_move(vm, gap + new_count, gap + old_count, tail);
    for (uint32_t index = new_length; index < elements->length; index++)
        elements->values[index] = VALUE_EMPTY;
    elements->length = new_length;
    if (new_count < old_count)
        elements_trim(vm, array);
    return true;
}

// After `length` has been raised, storage for the holes makes every later shift quick.
static bool is_worth_storing_whole(Vm *vm, ArrayLike array)
{
    if (!array_is_plain(vm, array.object))
        return false;
    uint64_t capacity = ((Array *)array.object)->elements.capacity;
    return array.length > capacity && array.length <= MIN(capacity * 8, MAX_DENSE_CAPACITY / 2);
}

static bool resize_gap(Vm *vm, ArrayLike array, const Splice *splice)
{
    uint64_t from = splice->start + splice->removed_count, to = splice->start + splice->item_count;
    if (from == to)
        return true;
    if (from < array.length && is_worth_storing_whole(vm, array))
        TRY(array_reserve(vm, (Array *)array.object, array.length));
    if (array_like_elements(vm, array)) {
        return plain_resize_gap(vm, (Array *)array.object, (uint32_t)splice->start,
            (uint32_t)splice->removed_count, splice->item_count);
    }
    Direction direction = to < from ? FORWARD : BACKWARD;
    TRY(elements_move(vm, array.object, from, to, array.length - from, direction));
    return elements_delete(vm, array.object, splice->new_length, array.length);
}

// The steps that push, pop, shift, unshift and splice end with.
static bool splice_apply(Vm *vm, ArrayLike array, const Splice *splice)
{
    const Elements *elements = array_like_elements(vm, array);
    if (LIKELY(elements)) {
        if (splice->removed_count != splice->item_count)
            TRY(plain_resize_gap(vm, (Array *)array.object, (uint32_t)splice->start,
                (uint32_t)splice->removed_count, splice->item_count));
        if (splice->item_count)
            values_copy(vm, elements->values + splice->start, splice->items, splice->item_count);
        return true;
    }
    TRY(resize_gap(vm, array, splice));
    for (uint32_t index = 0; index < splice->item_count; index++)
        TRY(element_set(vm, array.object, splice->start + index, splice->items[index]));
    return array_like_set_length(vm, array.object, splice->new_length);
}

static Value insert_arguments(Vm *vm, ArrayLike array, uint64_t start, const Arguments *args)
{
    Splice splice = { .start = start,
        .new_length = array.length + args->count,
        .item_count = args->count,
        .items = args->values };
    TRY(require_safe_length(vm, splice.new_length));
    TRY(splice_apply(vm, array, &splice));
    return value_from_int64((int64_t)splice.new_length);
}

static Value remove_element(Vm *vm, ArrayLike array, uint64_t index)
{
    if (!array.length) {
        TRY(array_like_set_length(vm, array.object, 0));
        return VALUE_UNDEFINED;
    }
    Value element = TRY(element_get(vm, array.object, index));
    Splice splice = { .start = index, .removed_count = 1, .new_length = array.length - 1 };
    TRY(splice_apply(vm, array, &splice));
    return element;
}

// ECMA-262 #sec-array.prototype.push
Value array_prototype_push(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    if (LIKELY(args->count == 1 && plain_elements(vm, array.object))) {
        TRY(array_push(vm, (Array *)array.object, args->values[0]));
        return value_from_int32((int32_t)array.length + 1);
    }
    return insert_arguments(vm, array, array.length, args);
}

// ECMA-262 #sec-array.prototype.pop
Value array_prototype_pop(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Elements *elements = plain_elements(vm, array.object);
    if (LIKELY(elements && elements->length)) {
        Value last = elements->values[--elements->length];
        elements->values[elements->length] = VALUE_EMPTY;
        if (UNLIKELY((int32_t)elements->length <= elements_length_to_trim_at(elements)))
            elements_trim(vm, (Array *)array.object);
        return hole_to_undefined(last);
    }
    return remove_element(vm, array, array.length - 1);
}

// ECMA-262 #sec-array.prototype.shift
Value array_prototype_shift(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Elements *elements = plain_elements(vm, array.object);
    if (LIKELY(elements && elements->length)) {
        Value first = elements->values[0];
        plain_resize_gap(vm, (Array *)array.object, 0, 1, 0);
        return hole_to_undefined(first);
    }
    return remove_element(vm, array, 0);
}

// ECMA-262 #sec-array.prototype.unshift
Value array_prototype_unshift(Vm *vm, const Arguments *args)
{
    return insert_arguments(vm, TRY(array_like_from(vm, args->this_value)), 0, args);
}

static Array *plain_array_or_null(const Vm *vm, Value value)
{
    return value_is_object(value) && plain_elements(vm, value_as_object(value))
        ? value_as_cell(value)
        : NULL;
}

METHOD_PROBE(array_shift)
{
    Array *array = plain_array_or_null(vm, receiver);
    if (array && !array->elements.length)
        return VALUE_UNDEFINED;
    if (!array || !array_removes_first_in_place(array))
        return VALUE_EMPTY;
    Value removed = array->elements.values[0];
    array_remove_front(vm, array, 1);
    return hole_to_undefined(removed);
}

METHOD_PROBE(array_unshift)
{
    Array *array = plain_array_or_null(vm, receiver);
    if (!array || !array_inserts_first_in_place(array))
        return VALUE_EMPTY;
    array_insert_front(vm, array, 1);
    element_write(vm, &array->elements.values[0], first);
    return value_from_int32((int32_t)array->elements.length);
}

// ECMA-262 #sec-array.prototype.splice
Value array_prototype_splice(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Splice splice;
    TRY(splice_from_arguments(vm, args, array.length, &splice));
    Object *removed = TRY(array_copy_range(vm, array, splice.start, splice.removed_count));
    TRY(splice_apply(vm, array, &splice));
    return value_from_cell(removed);
}

// ECMA-262 #sec-array.prototype.reverse
Value array_prototype_reverse(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Object *object = array.object;
    Elements *elements = plain_elements(vm, object);
    if (elements) {
        values_reverse(vm, elements->values, elements->length);
        return value_from_cell(object);
    }
    uint64_t middle = array.length / 2;
    for (uint64_t lower = 0; lower < middle; lower++) {
        uint64_t upper = array.length - 1 - lower;
        Value lower_value = TRY(element_get_if_present(vm, object, lower));
        Value upper_value = TRY(element_get_if_present(vm, object, upper));
        if (lower_value || upper_value) {
            TRY(element_set(vm, object, lower, upper_value));
            TRY(element_set(vm, object, upper, lower_value));
        } else {
            uint64_t holes = holes_to_skip(vm, object, lower, FORWARD, middle - 1 - lower);
            lower += holes_count(vm, object, upper - 1, BACKWARD, holes);
        }
    }
    return value_from_cell(object);
}

// ECMA-262 #sec-array.prototype.fill
Value array_prototype_fill(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    Value value = argument(args, 0);
    uint64_t start = TRY(to_relative_index(vm, argument(args, 1), array.length, 0));
    uint64_t end = TRY(to_relative_index(vm, argument(args, 2), array.length, array.length));
    Array *plain = array_is_plain(vm, array.object) ? (Array *)array.object : NULL;
    if (plain && start <= plain->elements.capacity && end <= plain->elements.length) {
        TRY(array_reserve(vm, plain, end));
        Value *values = plain->elements.values;
        uint64_t index = start;
        for (; index + 4 <= end; index += 4)
            memcpy(values + index, (Value[]) { value, value, value, value }, 4 * sizeof(Value));
        for (; index < end; index++)
            values[index] = value;
        if (value_is_cell(value) && start < end)
            heap_write_barrier_range(vm, values + start, (size_t)(end - start) * sizeof(Value));
    } else {
        if (start < end && !object_hides_elements(array.object))
            TRY(CHECK_LIMIT(DENSE_CAPACITY, end - start));
        for (uint64_t index = start; index < end; index++)
            TRY(element_set(vm, array.object, index, value));
    }
    return value_from_cell(array.object);
}

// ECMA-262 #sec-array.prototype.copywithin
Value array_prototype_copy_within(Vm *vm, const Arguments *args)
{
    ArrayLike array = TRY(array_like_from(vm, args->this_value));
    uint64_t to = TRY(to_relative_index(vm, argument(args, 0), array.length, 0));
    uint64_t from = TRY(to_relative_index(vm, argument(args, 1), array.length, 0));
    uint64_t end = TRY(to_relative_index(vm, argument(args, 2), array.length, array.length));
    uint64_t count = end > from ? MIN(end - from, array.length - to) : 0;
    Direction direction = from < to && to < from + count ? BACKWARD : FORWARD;
    TRY(elements_move(vm, array.object, from, to, count, direction));
    return value_from_cell(array.object);
}
