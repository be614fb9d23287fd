// Reading, writing and moving the elements of any object.
#include "runtime/builtins/array/array_like.h"

#include "runtime/objects/elements.h"
#include "runtime/operations/enumeration.h"

Value element_get(Vm *vm, Object *object, uint64_t index)
{
    TRY(vm_poll(vm));
    if (array_is_plain(vm, object) && index < ((Array *)object)->elements.capacity)
        return hole_to_undefined(((Array *)object)->elements.values[index]);
    return object_get_index(vm, object, index);
}

Value element_get_if_present(Vm *vm, Object *object, uint64_t index)
{
    TRY(vm_poll(vm));
    if (object_has_array_layout(object) && index < ((Array *)object)->elements.capacity) {
        Value element = ((Array *)object)->elements.values[index];
        if (element || array_is_plain(vm, object))
            return element;
    }
    PropertyKey key = TRY(key_from_index(vm, index));
    return TRY(object_has_property(vm, object, key)) ? object_get(vm, object, key) : VALUE_EMPTY;
}

// On a plain array, setting and defining come to the same.
static bool element_store_plain(Vm *vm, Object *object, uint64_t index, Value value)
{
    Elements *elements = plain_elements(vm, object);
    if (!elements || index >= elements->capacity)
        return false;
    element_write(vm, &elements->values[index], value);
    if (value && index >= elements->length)
        elements->length = (uint32_t)index + 1;
    return true;
}

bool element_set(Vm *vm, Object *object, uint64_t index, Value value)
{
    TRY(vm_poll(vm));
    if (element_store_plain(vm, object, index, value))
        return true;
    PropertyKey key = TRY(key_from_index(vm, index));
    return value ? object_set_or_throw(vm, object, key, value)
                 : delete_property_or_throw(vm, object, key);
}

bool element_define(Vm *vm, Object *object, uint64_t index, Value value)
{
    TRY(vm_poll(vm));
    return element_store_plain(vm, object, index, value)
        || create_data_property_or_throw(vm, object, TRY(key_from_index(vm, index)), value);
}

bool array_like_set_length(Vm *vm, Object *object, uint64_t length)
{
    if (array_is_plain(vm, object) && ((Array *)object)->elements.length == length)
        return true;
    return object_set_or_throw(vm, object, KEY(length), value_from_int64((int64_t)length));
}

bool require_safe_length(Vm *vm, uint64_t length)
{
    if (length > MAX_SAFE_INTEGER)
        THROW(TYPE, "The length of an array-like object cannot exceed 2^53 - 1");
    return true;
}

bool elements_move(
    Vm *vm, Object *object, uint64_t from, uint64_t to, uint64_t count, Direction direction)
{
    Elements *elements = plain_elements(vm, object);
    if (count && elements && MAX(from, to) + count <= elements->length) {
        values_move(vm, elements->values + to, elements->values + from, (size_t)count);
        return true;
    }
    for (uint64_t done = 0; done < count; done++) {
        uint64_t offset = direction == FORWARD ? done : count - 1 - done;
        Value value = TRY(element_get_if_present(vm, object, from + offset));
        TRY(element_set(vm, object, to + offset, value));
        uint64_t holes
            = value ? 0 : holes_to_skip(vm, object, from + offset, direction, count - 1 - done);
        if (holes)
            done += holes_count(vm, object, to + offset + (uint64_t)direction, direction, holes);
    }
    return true;
}

bool elements_delete(Vm *vm, Object *object, uint64_t start, uint64_t end)
{
    while (end > start) {
        TRY(element_set(vm, object, --end, VALUE_EMPTY));
        end -= holes_to_skip(vm, object, end, BACKWARD, end - start);
    }
    return true;
}

static bool elements_copy_plain(
    Vm *vm, const Value *source, Array *target, uint32_t to, uint32_t count)
{
    while (count && !source[count - 1])
        count--;
    if (!count)
        return true;
    TRY(array_reserve(vm, target, (uint64_t)to + count));
    Value *values = target->elements.values + to;
    for (uint32_t index = 0; index < count; index++)
        values[index] = source[index] ? source[index] : values[index];
    heap_write_barrier_range(vm, values, count * sizeof(Value));
    target->elements.length = MAX(target->elements.length, to + count);
    return true;
}

bool elements_copy(
    Vm *vm, Object *source, uint64_t from, Object *target, uint64_t to, uint64_t count)
{
    Elements *elements = plain_elements(vm, source);
    if (count && elements && from + count <= elements->length && source != target
        && array_is_plain(vm, target) && to <= ((Array *)target)->elements.capacity) {
        return elements_copy_plain(
            vm, elements->values + from, (Array *)target, (uint32_t)to, (uint32_t)count);
    }
    uint64_t unbroken = object_unbroken_length(source);
    if (from < unbroken && cell_type(target) == CELL_ARRAY)
        TRY(CHECK_LIMIT(DENSE_CAPACITY, MIN(count, unbroken - from)));
    for (uint64_t offset = 0; offset < count; offset++) {
        Value value = TRY(element_get_if_present(vm, source, from + offset));
        if (value)
            TRY(element_define(vm, target, to + offset, value));
        else
            offset += holes_to_skip(vm, source, from + offset, FORWARD, count - 1 - offset);
    }
    return true;
}

bool splice_from_arguments(Vm *vm, const Arguments *args, uint64_t length, Splice *splice)
{
    uint64_t start = TRY(to_relative_index(vm, argument(args, 0), length, 0));
    uint64_t removed_count = args->count ? length - start : 0;
    if (args->count > 1) {
        uint64_t asked = TRY(to_length(vm, args->values[1]));
        removed_count = MIN(removed_count, asked);
    }
    uint32_t item_count = args->count > 2 ? args->count - 2 : 0;
    *splice = (Splice) { .start = start,
        .removed_count = removed_count,
        .new_length = length - removed_count + item_count,
        .item_count = item_count,
        .items = args->values + 2 };
    return require_safe_length(vm, splice->new_length);
}
