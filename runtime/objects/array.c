// Array objects: their creation, their two ends, and `length`.
#include "runtime/objects/array.h"

#include "runtime/errors.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/storage.h"
#include "runtime/operations/conversions.h"

enum {
    MAX_PREALLOCATED_LENGTH = 1 << 24,
    MAX_REFILLED_CAPACITY = 1 << 21,
    SHIFTS_BETWEEN_TRIMS = 256,
};

Array *array_create_with_structure(Vm *vm, Structure *structure, uint32_t capacity)
{
    if (capacity > MAX_SMALL_CAPACITY || structure->root->inline_capacity
        || structure->overflow_count) {
        Array *array = object_allocate(vm, structure);
        return array_reserve(vm, array, capacity) ? array : NULL;
    }
    return array_allocate_with_room(vm, structure, capacity);
}

static ALWAYS_INLINE Array *create_in_running_realm(Vm *vm, uint32_t capacity)
{
    Structure *structure = INTRINSIC_STRUCTURE(array_prototype, &array_class);
    return capacity <= MAX_TRAILING_CAPACITY ? array_allocate_small(vm, structure, capacity)
                                             : array_create_with_structure(vm, structure, capacity);
}

Array *array_create(Vm *vm, uint32_t capacity)
{
    return create_in_running_realm(vm, capacity);
}

Array *array_from_values(Vm *vm, const Value *values, uint32_t count)
{
    Array *array = create_in_running_realm(vm, count);
    if (!array)
        return NULL;
    for (uint32_t index = 0; index < count; index++)
        array->elements.values[index] = values[index];
    array->elements.length = count;
    return array;
}

Array *array_create_with_length(Vm *vm, Structure *structure, uint64_t length)
{
    if (length > UINT32_MAX)
        THROW(RANGE, "Invalid array length %V", value_from_number((double)length));
    Array *array = array_create_with_structure(
        vm, structure, length <= MAX_PREALLOCATED_LENGTH ? (uint32_t)length : 0);
    if (array)
        array->elements.length = (uint32_t)length;
    return array;
}

Array *array_try_create_short(Vm *vm, Structure *structure, Value length)
{
    uint32_t count = (uint32_t)value_as_int32(length);
    if (!value_is_int32(length) || count > MAX_SMALL_CAPACITY)
        return NULL;
    Array *array = array_allocate_with_room(vm, structure, count);
    array->elements.length = count;
    return array;
}

bool array_reserve(Vm *vm, Array *array, uint64_t capacity)
{
    return capacity <= array->elements.capacity || elements_try_grow_small(vm, array, capacity)
        || elements_reserve(vm, &array->object, capacity);
}

// It is usually one or two, for which a call would cost more than the stores. Not none.
static ALWAYS_INLINE void clear_values(Value *values, uint32_t count)
{
    if (count > 2)
        memset(values, 0, count * sizeof(Value));
    else
        values[0] = values[count - 1] = VALUE_EMPTY;
}

static bool is_time_to_trim(uint32_t length, uint32_t removed_count)
{
    return length % SHIFTS_BETWEEN_TRIMS + removed_count >= SHIFTS_BETWEEN_TRIMS;
}

void array_remove_front(Vm *vm, Array *array, uint32_t count)
{
    Elements *elements = &array->elements;
    if (!count)
        return;
    elements->length -= count;
    if (elements->length <= MAX_TRAILING_CAPACITY) {
        memmove(elements->values, elements->values + count, elements->length * sizeof(Value));
        heap_write_barrier_range(vm, elements->values, elements->length * sizeof(Value));
        clear_values(elements->values + elements->length, count);
        if (count > MAX_TRAILING_CAPACITY)
            elements_trim(vm, array);
        return;
    }
    Overflow *overflow = object_ensure_overflow(vm, &array->object);
    if (!overflow->storage)
        HEAP_SET(overflow->storage, elements->values);
    clear_values(elements->values, count);
    elements->values += count;
    elements->capacity -= count;
    if (UNLIKELY(is_time_to_trim(elements->length, count)))
        elements_trim(vm, array);
}

bool array_removes_first_in_place(const Array *array)
{
    return !is_time_to_trim(array->elements.length - 1, 1);
}

static bool has_room_in_front(const Array *array, uint32_t count)
{
    const Overflow *overflow = array->object.overflow;
    return overflow && overflow->storage
        && array->elements.values - overflow->storage >= (ptrdiff_t)count;
}

bool array_inserts_first_in_place(const Array *array)
{
    const Elements *elements = &array->elements;
    return elements->length < MAX_TRAILING_CAPACITY ? elements->length < elements->capacity
                                                    : has_room_in_front(array, 1);
}

// Leaves at least `count` unused slots before the values.
static bool make_room_in_front(Vm *vm, Array *array, uint32_t count)
{
    Elements *elements = &array->elements;
    if (has_room_in_front(array, count))
        return true;
    uint64_t needed = (uint64_t)count + elements->length;
    TRY(CHECK_LIMIT(DENSE_CAPACITY, needed));
    uint32_t spare = MIN(elements->length, MAX_DENSE_CAPACITY - (uint32_t)needed) / 2;
    uint64_t front = (uint64_t)count + spare;
    uint32_t capacity = MIN(elements->capacity, elements->length + spare);
    Value *storage = TRY(heap_try_allocate(vm, (front + capacity) * sizeof(Value)));
    if (elements->length)
        memcpy(storage + front, elements->values, elements->length * sizeof(Value));
    HEAP_SET(object_ensure_overflow(vm, &array->object)->storage, storage);
    elements->values = storage + front;
    elements->capacity = capacity;
    return true;
}

bool array_insert_front(Vm *vm, Array *array, uint32_t count)
{
    Elements *elements = &array->elements;
    if (!count)
        return true;
    if ((uint64_t)elements->length + count <= MAX_TRAILING_CAPACITY) {
        TRY(array_reserve(vm, array, elements->length + count));
        memmove(elements->values + count, elements->values, elements->length * sizeof(Value));
        heap_write_barrier_range(vm, elements->values + count, elements->length * sizeof(Value));
        clear_values(elements->values, count);
    } else {
        TRY(make_room_in_front(vm, array, count));
        HEAP_SET(elements->values, elements->values - count);
        elements->capacity += count;
    }
    elements->length += count;
    return true;
}

// Deletes from the end, and stops at an element that is permanent.
static bool truncate_sparse(Vm *vm, Array *array, uint32_t length)
{
    Object *object = &array->object;
    Elements *elements = &array->elements;
    if (elements->length - length <= object->structure->property_count) {
        while (elements->length > length
            && ordinary_delete(vm, object, key_from_array_index(elements->length - 1)))
            elements->length--;
        return elements->length == length;
    }
    KeyList keys = { 0 };
    TRY(ordinary_own_keys(vm, object, &keys));
    for (uint32_t position = keys.count; position--;) {
        PropertyKey key = keys.items[position];
        if (key_is_index(key) && key_as_index(key) >= length && !ordinary_delete(vm, object, key)) {
            elements->length = key_as_index(key) + 1;
            return false;
        }
    }
    elements->length = length;
    return true;
}

static ALWAYS_INLINE void set_dense_length(Elements *elements, uint32_t length)
{
    uint32_t end = MIN(elements->length, elements->capacity);
    if (length < end)
        clear_values(elements->values + length, end - length);
    elements->length = length;
}

bool array_resize(Vm *vm, Array *array, uint32_t length)
{
    Elements *elements = &array->elements;
    if (length < elements->length && (array->object.structure->flags & STRUCTURE_SPARSE))
        return truncate_sparse(vm, array, length);
    uint32_t end = MIN(elements->length, elements->capacity);
    set_dense_length(elements, length);
    // An array that is emptied when well filled is likely to be filled again.
    bool is_for_refilling
        = !length && elements->capacity <= MAX_REFILLED_CAPACITY && end >= elements->capacity / 4;
    if (length < end && !is_for_refilling)
        elements_trim(vm, array);
    return true;
}

bool array_try_resize(Value value, Value length)
{
    Array *array = value_as_cell(value);
    if (!value_is_cell(value) || !(array->object.structure->flags & STRUCTURE_PLAIN_ARRAY)
        || !value_is_int32(length) || value_as_int32(length) < 0
        || elements_held(array) >= MIN_CAPACITY_TO_TRIM)
        return false;
    set_dense_length(&array->elements, (uint32_t)value_as_int32(length));
    return true;
}

static bool is_length(const ObjectClass *object_class, PropertyKey key)
{
    return key_equals(key, KEY(length));
}

static bool get_length(Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    bool is_fixed = object->structure->flags & STRUCTURE_FIXED_LENGTH;
    *result = data_descriptor(
        value_from_int64(((Array *)object)->elements.length), is_fixed ? 0 : PROPERTY_WRITABLE);
    return true;
}

// ECMA-262 #sec-arraysetlength
static bool define_length(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    PropertyDescriptor wanted = *descriptor, current;
    uint32_t length = 0;
    if (wanted.value) {
        length = TRY(to_uint32(vm, wanted.value));
        if (length != TRY(to_number(vm, wanted.value)))
            THROW(RANGE, "Invalid array length %V", wanted.value);
        wanted.value = value_from_int64(length);
    }
    get_length(vm, object, key, &current);
    if (!descriptor_is_compatible(vm, false, &wanted, &current))
        return false;
    bool is_resized = !wanted.value || array_resize(vm, (Array *)object, length);
    if (wanted.present & ~wanted.attributes & PROPERTY_WRITABLE)
        object_add_flags(vm, object, STRUCTURE_FIXED_LENGTH);
    return is_resized;
}

static bool delete_length(Vm *vm, Object *object, PropertyKey key)
{
    return false;
}

static bool array_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    uint32_t position = keys->count;
    TRY(ordinary_own_keys(vm, object, keys));
    TRY(heap_vector_push(vm, keys, KEY(length)));
    while (key_is_index(keys->items[position]))
        position++;
    memmove(keys->items + position + 1, keys->items + position,
        (keys->count - 1 - position) * sizeof(PropertyKey));
    keys->items[position] = KEY(length);
    heap_write_barrier_range(
        vm, keys->items + position, (keys->count - position) * sizeof(PropertyKey));
    return true;
}

const ObjectClass array_class = {
    .name = "Array",
    .size = sizeof(Array),
    .type = CELL_ARRAY,
    .intercepts = is_length,
    .get_own_property = get_length,
    .define_own_property = define_length,
    .delete_property = delete_length,
    .own_keys = array_own_keys,
};
