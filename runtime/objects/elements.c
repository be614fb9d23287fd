// Chooses between dense and sparse elements, and converts between them.
#include "runtime/objects/elements.h"

#include "runtime/limits/bulk.h"
#include "runtime/objects/storage.h"

enum {
    // Elements stay dense while at least one slot in this many is used, or the gap is small.
    MIN_DENSITY = 8,
    MAX_ARRAY_GAP = 1024,
    MAX_OBJECT_GAP = 256,
    // A length that was set ahead of the elements is taken at its word up to here.
    MAX_TRUSTED_LENGTH = 1 << 17,
    // An array that is being filled from its end is dense at this density, since the rest will
    // come.
    MIN_DENSITY_FILLING_DOWNWARD = 128,
    MIN_DOWNWARD_RUN = 16,
    // Deletions make them sparse below this, which is lower so that they do not go back and forth.
    MIN_DENSITY_AFTER_DELETION = 16,
    COUNTS_PER_EMPTYING = 32, // How often they are counted while every one of them is deleted.
};

Elements *object_elements(const Object *object)
{
    if (object_has_array_layout(object))
        return &((Array *)object)->elements;
    return object->overflow ? object->overflow->elements : NULL;
}

static Elements *ensure_elements(Vm *vm, Object *object)
{
    Elements *elements = object_elements(object);
    return elements ?: HEAP_SET(object_ensure_overflow(vm, object)->elements, HEAP_NEW(Elements));
}

static void replace_values(
    Vm *vm, Object *object, Elements *elements, Value *values, uint32_t capacity)
{
    HEAP_SET(elements->values, values);
    elements->capacity = capacity;
    if (object_has_array_layout(object) && object->overflow)
        object->overflow->storage = NULL;
}

static ALWAYS_INLINE uint64_t grown_capacity(uint32_t old, uint64_t needed)
{
    uint64_t grown = old < 1024 ? MAX(old * 2, old ? 8 : 4) : old + old / 2;
    return round_up(MAX(needed, grown), 2);
}

bool elements_try_grow_small(Vm *vm, Array *array, uint64_t needed)
{
    Elements *elements = &array->elements;
    uint64_t capacity = grown_capacity(elements->capacity, needed);
    if (capacity > MAX_SMALL_CAPACITY)
        return false;
    Value *values = heap_allocate(vm, (size_t)capacity * sizeof(Value)), *old = elements->values;
    // Values that trail their array are still scanned.
    for (uint32_t index = 0, count = MIN(elements->length, elements->capacity); index < count;
         index++) {
        values[index] = old[index];
        old[index] = VALUE_EMPTY;
    }
    replace_values(vm, &array->object, elements, values, (uint32_t)capacity);
    return true;
}

bool elements_reserve(Vm *vm, Object *object, uint64_t capacity)
{
    Elements *elements = ensure_elements(vm, object);
    uint32_t old_capacity = elements->capacity;
    if (capacity <= old_capacity)
        return true;
    TRY(CHECK_LIMIT(DENSE_CAPACITY, capacity));
    capacity = grown_capacity(old_capacity, capacity);
    if (capacity > MAX_DENSE_CAPACITY / 3 * 2) // Rather than copy it all again for a last sliver.
        capacity = MAX_DENSE_CAPACITY;
    Value *values = heap_try_allocate(vm, capacity * sizeof(Value));
    if (!values)
        return false;
    if (old_capacity) {
        size_t size = MIN(elements->length, old_capacity) * sizeof(Value);
        if (LIKELY(size <= BULK_CHUNK))
            memcpy(values, elements->values, size);
        else if (!bulk_move_scanned(vm, values, elements->values, size))
            return false;
        // Values that trail their array are still scanned.
        if (size <= HEAP_MAX_SMALL_SIZE)
            memset(elements->values, 0, size);
        else
            heap_discard(elements->values, old_capacity * sizeof(Value));
    }
    replace_values(vm, object, elements, values, (uint32_t)capacity);
    return true;
}

void elements_trim(Vm *vm, Array *array)
{
    Elements *elements = &array->elements;
    size_t held = elements_held(array);
    if (held < MIN_CAPACITY_TO_TRIM || elements->length >= held / MIN_DENSITY)
        return;
    uint32_t capacity = 2 * elements->length;
    Value *values = capacity ? heap_allocate_or_null(vm, capacity * sizeof(Value)) : NULL;
    if (values)
        memcpy(values, elements->values, MIN(elements->length, elements->capacity) * sizeof(Value));
    if (values || !capacity)
        replace_values(vm, &array->object, elements, values, capacity);
}

static bool has_at_least(const Elements *elements, uint32_t end, uint32_t wanted)
{
    for (uint32_t index = 0; index < end && wanted; index++)
        wanted -= elements->values[index] != VALUE_EMPTY;
    return !wanted;
}

bool elements_make_sparse(Vm *vm, Object *object)
{
    if (object->structure->flags & STRUCTURE_SPARSE)
        return true;
    Elements *elements = object_elements(object);
    uint32_t end = elements ? MIN(elements->length, elements->capacity) : 0;
    if (end > MAX_PROPERTY_COUNT && has_at_least(elements, end, MAX_PROPERTY_COUNT + 1))
        return throw_past_limit(vm, LIMIT_PROPERTY_COUNT);
    object_make_dictionary(vm, object, 0);
    for (uint32_t index = 0; index < end; index++) {
        Value value = elements->values[index];
        if (!value
            || object_add_property(
                vm, object, key_from_array_index(index), value, elements_attributes(object)))
            continue;
        while (index--) {
            Property *added = structure_find(object->structure, key_from_array_index(index));
            if (added)
                object_remove_property(vm, object, added);
        }
        return false;
    }
    if (elements)
        replace_values(vm, object, elements, NULL, 0);
    Structure *structure = object->structure;
    structure_set_flags(
        structure, (structure->flags & ~STRUCTURE_FROZEN_ELEMENTS) | STRUCTURE_SPARSE);
    return true;
}

// One more than the highest index, if the sparse elements are better dense; otherwise zero.
static uint32_t dense_length_of_sparse(const Structure *structure)
{
    uint32_t count = 0, length = 0, latest = 0, downward_run = 0;
    for (uint32_t position = 0; position < structure->property_count; position++) {
        const Property *property = structure_property(structure, position);
        if (!key_is_index(property->key))
            continue;
        if (property->attributes != PROPERTY_DEFAULT)
            return 0;
        uint32_t index = key_as_index(property->key);
        downward_run = index + 1 == latest ? downward_run + 1 : 0;
        latest = index;
        count++;
        length = MAX(length, index + 1);
    }
    bool has_no_choice = structure->property_count == MAX_PROPERTY_COUNT;
    bool fills_downward = structure->type == CELL_ARRAY && downward_run >= MIN_DOWNWARD_RUN;
    bool is_worthwhile = has_no_choice || length / MIN_DENSITY < count
        || (fills_downward && length / MIN_DENSITY_FILLING_DOWNWARD < downward_run);
    return is_worthwhile && length <= MAX_DENSE_CAPACITY ? length : 0;
}

// For a dictionary whose properties have all been moved to its elements.
static void leave_dictionary(Vm *vm, Object *object)
{
    const Structure *structure = object->structure;
    Overflow *overflow = object->overflow;
    HEAP_SET(object->structure,
        structure_add_flags(vm,
            structure_root(
                vm, structure->object_class, structure->prototype, structure->inline_capacity),
            structure->flags & STRUCTURE_FIXED_LENGTH));
    object->overflow = NULL;
    if (!object_has_array_layout(object))
        HEAP_SET(object_ensure_overflow(vm, object)->elements, overflow->elements);
}

// For an array filled from its end, or in no order.
static bool make_dense_if_worthwhile(Vm *vm, Object *object)
{
    const Structure old = *object->structure;
    bool may_be_dense = !(old.flags & (STRUCTURE_PROTOTYPE | STRUCTURE_NOT_EXTENSIBLE));
    uint32_t length = may_be_dense ? dense_length_of_sparse(&old) : 0;
    if (!length)
        return true;
    Elements *elements = ensure_elements(vm, object);
    TRY(elements_reserve(vm, object, length));
    elements->length = MAX(elements->length, length);
    bool stays_dictionary = old.flags & (STRUCTURE_WATCHED | STRUCTURE_GLOBAL);
    for (uint32_t position = 0; position < old.property_count; position++) {
        PropertyKey key = structure_property(&old, position)->key;
        stays_dictionary |= key.bits && !key_is_index(key);
    }
    for (uint32_t position = 0; position < old.property_count; position++) {
        Property *property = structure_property(&old, position);
        PropertyKey key = property->key;
        if (!key_is_index(key))
            continue;
        if (stays_dictionary) // Removals move the other properties.
            property = structure_find(object->structure, key);
        Value *location = property_location(object, property);
        element_write(vm, &elements->values[key_as_index(key)], *location);
        if (stays_dictionary)
            object_remove_property(vm, object, property);
        else
            *location = VALUE_EMPTY;
    }
    if (stays_dictionary)
        structure_set_flags(object->structure, object->structure->flags & ~STRUCTURE_SPARSE);
    else
        leave_dictionary(vm, object);
    return true;
}

static uint32_t max_gap(const Object *object)
{
    return object_has_array_layout(object) ? MAX_ARRAY_GAP : MAX_OBJECT_GAP;
}

static bool stays_dense(const Object *object, const Elements *elements, uint32_t index)
{
    uint32_t capacity = elements ? elements->capacity : 0;
    if (index <= capacity || index < max_gap(object))
        return true;
    if (elements && index < elements->length && elements->length <= MAX_TRUSTED_LENGTH)
        return true;
    return index < MAX_DENSE_CAPACITY && has_at_least(elements, capacity, index / MIN_DENSITY);
}

bool elements_add(Vm *vm, Object *object, uint32_t index, Value value, uint8_t attributes)
{
    object_settle(vm, object);
    const Structure *structure = object->structure;
    if ((structure->flags & STRUCTURE_SPARSE)
        && structure->property_count == structure->table->capacity)
        TRY(make_dense_if_worthwhile(vm, object));
    Elements *elements = object_elements(object);
    if (attributes == PROPERTY_DEFAULT && !(object->structure->flags & STRUCTURE_SPARSE)
        && stays_dense(object, elements, index)) {
        TRY(elements_reserve(vm, object, (uint64_t)index + 1));
        elements = object_elements(object);
        element_write(vm, &elements->values[index], value);
    } else {
        TRY(elements_make_sparse(vm, object));
        TRY(object_add_property(vm, object, key_from_array_index(index), value, attributes));
    }
    if (elements && index >= elements->length)
        elements->length = index + 1;
    return true;
}

// Compiled code fills holes without telling anyone, so there is no running count. Instead a share
// of deletions count the elements, at a constant cost for each. Multiples of the golden ratio
// spread those evenly over every object, whatever the pattern in which several take turns.
static const uint32_t DELETION_CLOCK_STEP = 0x9E3779B9;

static bool is_time_to_count(const Vm *vm, const Object *object, uint32_t end)
{
    return end > max_gap(object) && (uint64_t)vm->deletion_clock * end >> 32 < COUNTS_PER_EMPTYING;
}

bool elements_try_remove(Vm *vm, Array *array, uint32_t index)
{
    Elements *elements = &array->elements;
    uint32_t end = MIN(elements->length, elements->capacity);
    if (index >= end || !elements->values[index])
        return true;
    if (is_time_to_count(vm, &array->object, end))
        return false;
    vm->deletion_clock += DELETION_CLOCK_STEP;
    elements->values[index] = VALUE_EMPTY;
    return true;
}

void elements_remove(Vm *vm, Object *object, uint32_t index)
{
    Elements *elements = object_elements(object);
    elements->values[index] = VALUE_EMPTY;
    uint32_t end = MIN(elements->length, elements->capacity);
    bool counts = is_time_to_count(vm, object, end);
    vm->deletion_clock += DELETION_CLOCK_STEP;
    if (counts && !has_at_least(elements, end, end / MIN_DENSITY_AFTER_DELETION)
        && !elements_make_sparse(vm, object))
        vm_catch(vm); // Staying dense does no harm.
}
