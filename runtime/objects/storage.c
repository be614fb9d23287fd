// Changes to an object's stored properties.
#include "runtime/objects/storage.h"

#include "runtime/caches/cache.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/structure_ids.h"
#include "runtime/realm.h"

enum {
    DICTIONARY_RENEWALS = 12,
    // Packing moves none of the first slots, where a function's `prototype` and the like are fixed.
    MIN_PACKED_SLOTS = 31,
    MAX_PROPERTIES_TO_CLOSE_UP = 32,
};

static size_t overflow_size_for(uint32_t count)
{
    return sizeof(Overflow) + overflow_capacity_for(count) * sizeof(Value);
}

void *object_allocate(Vm *vm, Structure *structure)
{
    Object *object = heap_allocate(vm, object_size(structure));
    object->structure = structure;
    if (structure->overflow_count)
        object->overflow = heap_allocate_bounded(vm, overflow_size_for(structure->overflow_count));
    return object;
}

Overflow *object_ensure_overflow(Vm *vm, Object *object)
{
    if (!object->overflow)
        HEAP_SET(object->overflow, heap_allocate(vm, overflow_size_for(0)));
    return object->overflow;
}

bool object_grow_overflow(Vm *vm, Object *object)
{
    uint32_t count = object->structure->overflow_count;
    if (!count)
        return object_ensure_overflow(vm, object);
    size_t size = overflow_size_for(count + 1);
    Overflow *grown = count <= MAX_SHARED_PROPERTIES ? heap_allocate_bounded(vm, size)
                                                     : heap_try_allocate(vm, size);
    if (!grown)
        return false;
    memcpy(grown, object->overflow, overflow_size_for(count));
    HEAP_SET(object->overflow, grown);
    return true;
}

void object_reserve_overflow(Vm *vm, Object *object, const Structure *next)
{
    uint32_t count = object->structure->overflow_count;
    const Overflow *old = object->overflow;
    if (next->overflow_count <= (old ? overflow_capacity_for(count) : 0))
        return;
    Overflow *grown = heap_allocate_bounded(vm, overflow_size_for(next->overflow_count));
    if (old)
        memcpy(grown, old, sizeof(Overflow) + count * sizeof(Value));
    HEAP_SET(object->overflow, grown);
}

static Structure *own_copy_of_structure(Vm *vm, Object *object)
{
    Structure *copy = structure_allocate(vm);
    *copy = *object->structure;
    copy->inline_capacity = copy->root->inline_capacity;
    copy->root = copy;
    copy->previous = NULL;
    copy->enumerator = NULL;
    copy->flags &= ~(STRUCTURE_CACHED_PRESENT | STRUCTURE_CACHED_ABSENT);
    HEAP_SET(object->structure, copy);
    return copy;
}

void object_make_dictionary(Vm *vm, Object *object, uint32_t extra)
{
    object_settle(vm, object);
    if (object->structure->flags & STRUCTURE_DICTIONARY)
        return;
    Structure *structure = own_copy_of_structure(vm, object);
    structure->flags |= STRUCTURE_DICTIONARY;
    structure->first_transition = NULL;
    structure->countdown = DICTIONARY_RENEWALS;
    HEAP_SET(structure->table,
        property_table_copy(vm, structure->table, structure->property_count, extra));
}

// Caches that rely on a dictionary's identity miss once it has a new one.
static void renew_if_cached(Vm *vm, Object *object, uint16_t reliance)
{
    if (!(object->structure->flags & reliance))
        return;
    Structure *structure = own_copy_of_structure(vm, object);
    if (structure->countdown)
        structure->countdown--;
    else if (reliance & STRUCTURE_CACHED_PRESENT)
        structure->flags |= STRUCTURE_UNCACHEABLE;
}

static void forget_cached_layout(Vm *vm, Object *object)
{
    renew_if_cached(vm, object, STRUCTURE_CACHED_PRESENT | STRUCTURE_CACHED_ABSENT);
}

static void fire_if_watched(Vm *vm, const Object *object, PropertyKey key)
{
    if (object->structure->flags & STRUCTURE_WATCHED)
        watchpoints_fire(vm, object, key);
}

static void note_element_in_array_ancestor(Vm *vm)
{
    vm->array_ancestors_have_elements = true;
    watchpoints_fire_all(vm, &vm->array_ancestors_have_elements);
}

bool object_make_prototype(Vm *vm, Object *object)
{
    if (object->structure->flags & STRUCTURE_PROTOTYPE)
        return true;
    // Sparse, so that gaining an element is seen like gaining any other key.
    if (!elements_make_sparse(vm, object)) {
        vm_catch(vm);
        return false;
    }
    // Stores that were cached before now would not fire watchpoints.
    forget_cached_layout(vm, object);
    object->structure->flags |= STRUCTURE_PROTOTYPE;
    return true;
}

static bool may_be_array_ancestor(Vm *vm, Object *object)
{
    const Elements *elements = object_elements(object);
    if (object->structure->object_class != &ordinary_class || (elements && elements->capacity)
        || object->structure->property_count > MAX_SHARED_PROPERTIES)
        return false;
    for (uint32_t index = 0; index < object->structure->property_count; index++) {
        if (key_is_index(structure_property(object->structure, index)->key))
            return false;
    }
    return object_make_prototype(vm, object);
}

void object_try_to_make_array_ancestor(Vm *vm, Object *prototype)
{
    enum { MAX_DEPTH = 16 };
    Object *known = prototype;
    for (int depth = 0; known && !(known->structure->flags & STRUCTURE_ARRAY_ANCESTOR); depth++) {
        if (depth == MAX_DEPTH || !may_be_array_ancestor(vm, known))
            return;
        known = known->structure->prototype;
    }
    for (Object *each = prototype; each != known; each = each->structure->prototype)
        each->structure->flags |= STRUCTURE_ARRAY_ANCESTOR;
}

static void move_into_cell(Vm *vm, Object *object, Property *property)
{
    Value *slot = object_slot(object, property->offset), *cell = HEAP_NEW(Value);
    *cell = *slot;
    HEAP_SET(*slot, value_from_cell(cell));
    property->has_cell = true;
}

void object_make_global_scope(Vm *vm, Object *object)
{
    prototype_make_watchable(vm, object);
    forget_cached_layout(vm, object);
    Structure *structure = object->structure;
    structure->flags |= STRUCTURE_GLOBAL;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        if (structure_property(structure, index)->key.bits)
            move_into_cell(vm, object, structure_property(structure, index));
    }
}

static bool resize_dictionary(Vm *vm, Structure *structure)
{
    uint32_t live = structure->property_count - structure->table->deleted_count;
    uint32_t extra = MAX(MIN(live, MAX_PROPERTY_COUNT - live), live < 4 ? 4 : 1);
    PropertyTable *table
        = property_table_copy(vm, structure->table, structure->property_count, extra);
    if (!table)
        return false;
    HEAP_SET(structure->table, table);
    structure->property_count = table->count;
    return true;
}

static bool needs_more_overflow(const Structure *structure)
{
    return structure->inline_count >= structure->root->inline_capacity
        && overflow_is_full(structure->overflow_count);
}

// Takes the slot of a deleted property, or returns zero.
static PropertyOffset reuse_slot(Object *object)
{
    PropertyTable *table = object->structure->table;
    PropertyOffset offset = table->free_slot;
    if (offset)
        table->free_slot = value_as_int32(*object_slot(object, offset));
    return offset;
}

static bool dictionary_add(Vm *vm, Object *object, PropertyKey key, Value value, uint8_t attributes)
{
    renew_if_cached(vm, object, STRUCTURE_CACHED_ABSENT);
    Structure *structure = object->structure;
    if (structure->property_count == structure->table->capacity
        && !resize_dictionary(vm, structure))
        return false;
    PropertyTable *table = structure->table;
    PropertyOffset offset = reuse_slot(object);
    if (!offset) {
        if (needs_more_overflow(structure) && !object_grow_overflow(vm, object))
            return false;
        offset = structure_take_slot(structure);
    }
    HEAP_SET(*object_slot(object, offset), value);
    Property *property = property_table_append(
        vm, table, (Property) { .key = key, .offset = offset, .attributes = attributes });
    structure->property_count++;
    if (structure->flags & STRUCTURE_GLOBAL)
        move_into_cell(vm, object, property);
    if (key_is_index(key) && (structure->flags & STRUCTURE_ARRAY_ANCESTOR))
        note_element_in_array_ancestor(vm);
    fire_if_watched(vm, object, key);
    return true;
}

bool dictionary_try_to_add(Vm *vm, Object *object, PropertyKey key, Value value)
{
    const Structure *structure = object->structure;
    const uint16_t obstacles = STRUCTURE_NOT_EXTENSIBLE | STRUCTURE_PROTOTYPE
        | STRUCTURE_CACHED_ABSENT | STRUCTURE_GLOBAL | STRUCTURE_ARRAY_ANCESTOR;
    return !(structure->flags & obstacles) && structure->property_count < structure->table->capacity
        && (structure->table->free_slot || !needs_more_overflow(structure))
        && dictionary_add(vm, object, key, value, PROPERTY_DEFAULT);
}

bool object_try_to_copy_properties(Vm *vm, Object *target, const Object *source)
{
    const Structure *from = source->structure;
    const PropertyTable *table = from->table;
    uint32_t count = from->property_count;
    if (target->structure->property_count || target->overflow
        || !structure_is_shared_and_ordinary(target->structure) || table->count != count
        || table->capacity > 2 * MAX_SHARED_PROPERTIES)
        return false;
    for (const Property *each = table->properties; each < table->properties + count; each++) {
        if (each->attributes != PROPERTY_DEFAULT || each->slot_state || key_is_private(each->key))
            return false;
    }
    object_make_dictionary(vm, target, 0);
    Structure *structure = target->structure;
    PropertyTable *copy = property_table_clone(vm, table);
    copy->free_slot = 0;
    HEAP_SET(structure->table, copy);
    uint32_t overflow_count = count - MIN(count, structure->inline_capacity);
    HEAP_SET(target->overflow, heap_allocate_bounded(vm, overflow_size_for(overflow_count)));
    for (Property *each = copy->properties; each < copy->properties + count; each++) {
        Value value = *object_slot(source, each->offset);
        each->offset = structure_take_slot(structure);
        HEAP_SET(*object_slot(target, each->offset), value);
    }
    structure->property_count = count;
    return true;
}

bool object_add_property(Vm *vm, Object *object, PropertyKey key, Value value, uint8_t attributes)
{
    object_settle(vm, object);
    Structure *structure = object->structure;
    uint32_t count = structure->property_count;
    if ((structure->flags & STRUCTURE_DICTIONARY) || count >= MAX_SHARED_PROPERTIES
        || (count >= MAX_SHARED_COMPUTED_PROPERTIES && !structure->first_transition
            && structure->overflow_count)) {
        object_make_dictionary(vm, object, count);
        return dictionary_add(vm, object, key, value, attributes);
    }
    Structure *next = structure_add_property(vm, structure, key, attributes);
    if (needs_more_overflow(structure))
        object_grow_overflow(vm, object);
    HEAP_SET(object->structure, next);
    HEAP_SET(*object_slot(object, structure_property(next, count)->offset), value);
    return true;
}

void object_write_property(Vm *vm, Object *object, Property *property, Value value)
{
    Value *slot = property_location(object, property);
    if (UNLIKELY(property->slot_state == SLOT_CONSTANT) && *slot != value) {
        property->slot_state = SLOT_VOLATILE;
        watchpoints_fire(vm, object, property->key);
    }
    HEAP_SET(*slot, value);
}

static uint8_t restrict_attributes(const Property *property, uint8_t removed)
{
    return key_is_private(property->key) ? property->attributes : property->attributes & ~removed;
}

// Follows the same keys from another root, or with other attributes. Every slot stays where it is.
static Structure *replayed(
    Vm *vm, const Structure *old, Structure *root, uint8_t removed, const Property *changed)
{
    Structure *structure = root;
    for (uint32_t index = 0; index < old->property_count; index++) {
        const Property *property = structure_property(old, index);
        bool is_changed = changed && key_equals(changed->key, property->key);
        structure = structure_add_property(vm, structure, property->key,
            is_changed ? changed->attributes : restrict_attributes(property, removed));
    }
    return structure_add_flags(vm, structure, old->flags);
}

static void replay_structure(
    Vm *vm, Object *object, Structure *root, uint8_t removed, const Property *changed)
{
    HEAP_SET(object->structure, replayed(vm, object->structure, root, removed, changed));
}

static Structure *remember_reshaping(
    Vm *vm, const Structure *from, uintptr_t key_and_access, Structure *to)
{
    megamorphic_remember(vm,
        &(MegamorphicEntry) { .entry = { .structure = from, .next_structure = to },
            .key_and_access = key_and_access });
    return to;
}

Structure *structure_with_integrity(Vm *vm, Structure *structure, IntegrityLevel level)
{
    uintptr_t key_and_access = (uintptr_t)level * ACCESS_COUNT + ACCESS_RESHAPE;
    const MegamorphicEntry *known = megamorphic_recall(vm, structure, key_and_access);
    if (LIKELY(known))
        return known->entry.next_structure;
    uint8_t removed = PROPERTY_CONFIGURABLE | (level == INTEGRITY_FROZEN ? PROPERTY_WRITABLE : 0);
    Structure *restricted = replayed(vm, structure, structure->root, removed, NULL);
    return remember_reshaping(vm, structure, key_and_access,
        structure_add_flags(vm, restricted, STRUCTURE_NOT_EXTENSIBLE));
}

void object_reconfigure_property(
    Vm *vm, Object *object, Property *property, Value value, uint8_t attributes)
{
    enum { MAX_REPLAYED_PROPERTIES = 16 };
    Property changed = { .key = property->key, .attributes = attributes };
    object_write_property(vm, object, property, value);
    if (attributes == property->attributes) {
        // Caches hold an inherited Accessor even from a volatile slot.
        if (attributes & PROPERTY_ACCESSOR)
            fire_if_watched(vm, object, changed.key);
        return;
    }
    Structure *structure = object->structure;
    if (!(structure->flags & STRUCTURE_DICTIONARY)
        && structure->property_count <= MAX_REPLAYED_PROPERTIES) {
        replay_structure(vm, object, structure->root, 0, &changed);
        return;
    }
    object_make_dictionary(vm, object, 0);
    forget_cached_layout(vm, object);
    structure_find(object->structure, changed.key)->attributes = attributes;
    fire_if_watched(vm, object, changed.key);
}

static void release_slot(Object *object, PropertyOffset offset)
{
    PropertyTable *table = object->structure->table;
    *object_slot(object, offset) = value_from_int32(table->free_slot);
    table->free_slot = offset;
}

// Moves a dictionary's values into the slots that deletions have freed, and drops the rest.
static void pack_slots(Vm *vm, Object *object)
{
    Structure *structure = object->structure;
    uint32_t count = MAX(structure->property_count, MIN_PACKED_SLOTS);
    Overflow *packed = count < structure->overflow_count / 2
        ? heap_allocate_or_null(vm, overflow_size_for(count))
        : NULL;
    if (!packed)
        return;
    size_t size = sizeof(Overflow) + count * sizeof(Value);
    PropertyOffset first_dropped = -(PropertyOffset)size, next = structure->table->free_slot;
    structure->table->free_slot = 0;
    for (PropertyOffset offset; (offset = next);) {
        next = value_as_int32(*object_slot(object, offset));
        if (offset > first_dropped)
            release_slot(object, offset);
    }
    for (uint32_t index = 0; index < structure->property_count; index++) {
        Property *property = structure_property(structure, index);
        if (property->offset > first_dropped)
            continue;
        Value value = *object_slot(object, property->offset);
        property->offset = reuse_slot(object);
        HEAP_SET(*object_slot(object, property->offset), value);
    }
    HEAP_SET(object->overflow, memcpy(packed, object->overflow, size));
    structure->overflow_count = count;
    if ((structure->flags & (STRUCTURE_WATCHED | STRUCTURE_GLOBAL)) == STRUCTURE_WATCHED)
        watchpoints_fire_all(vm, object);
}

Structure *structure_without(Vm *vm, const Structure *old, PropertyKey key)
{
    uintptr_t key_and_access = (uintptr_t)key.bits + ACCESS_RESHAPE;
    const MegamorphicEntry *known = megamorphic_recall(vm, old, key_and_access);
    if (LIKELY(known))
        return known->entry.next_structure;
    Structure *structure = old->root;
    for (uint32_t index = 0; index < old->property_count; index++) {
        const Property *property = structure_property(old, index);
        if (!key_equals(property->key, key))
            structure = structure_add_property(vm, structure, property->key, property->attributes);
    }
    return remember_reshaping(
        vm, old, key_and_access, structure_add_flags(vm, structure, old->flags));
}

bool structure_closes_up(const Structure *structure)
{
    return structure_is_shared_and_ordinary(structure) && structure->has_lost_property
        && structure->property_count <= MAX_PROPERTIES_TO_CLOSE_UP;
}

// Leaves the object as if it had never had the property. The first object to lose one from its
// structure is refused: it may be a hash table, which would go on making structures without end.
static bool close_up(Vm *vm, Object *object, const Property *property)
{
    Structure *old = object->structure;
    if (!structure_closes_up(old)) {
        if (structure_is_shared_and_ordinary(old))
            old->has_lost_property = true;
        return false;
    }
    Structure *next = structure_without(vm, old, property->key);
    // Below one root, a property's slot follows from its position.
    Value *slot = object_slot(object, property->offset);
    for (const Property *last = structure_property(old, old->property_count - 1);
         property < last;) {
        Value *following = object_slot(object, (++property)->offset);
        HEAP_SET(*slot, *following);
        slot = following;
    }
    *slot = VALUE_EMPTY;
    HEAP_SET(object->structure, next);
    return true;
}

void object_remove_property(Vm *vm, Object *object, Property *property)
{
    PropertyKey key = property->key;
    Structure *structure = object->structure;
    if (structure_just_added(structure, property)) {
        *object_slot(object, property->offset) = VALUE_EMPTY;
        HEAP_SET(object->structure, structure->previous);
        return;
    }
    if (close_up(vm, object, property))
        return;
    object_make_dictionary(vm, object, 0);
    forget_cached_layout(vm, object);
    structure = object->structure;
    PropertyTable *table = structure->table;
    property = structure_find(structure, key);
    release_slot(object, property->offset);
    *property = (Property) { 0 };
    // Walking the keys must not cost more than there are keys. Failing to shrink does no harm.
    if (++table->deleted_count > 16 + table->count / 4 * 3) {
        if (resize_dictionary(vm, structure))
            pack_slots(vm, object);
        else
            vm_catch(vm);
    }
    fire_if_watched(vm, object, key);
}

void object_restrict_properties(Vm *vm, Object *object, uint8_t attributes)
{
    object_settle(vm, object);
    if (!(object->structure->flags & STRUCTURE_DICTIONARY)) {
        replay_structure(vm, object, object->structure->root, attributes, NULL);
        return;
    }
    forget_cached_layout(vm, object);
    for (uint32_t index = 0; index < object->structure->property_count; index++) {
        Property *property = structure_property(object->structure, index);
        if (property->key.bits)
            property->attributes = restrict_attributes(property, attributes);
    }
    if (object->structure->flags & STRUCTURE_WATCHED)
        watchpoints_fire_all(vm, object);
}

void object_add_flags(Vm *vm, Object *object, uint16_t flags)
{
    object_settle(vm, object);
    if (object->structure->flags & STRUCTURE_DICTIONARY)
        structure_set_flags(object->structure, object->structure->flags | flags);
    else
        HEAP_SET(object->structure, structure_add_flags(vm, object->structure, flags));
}

void object_replace_prototype(Vm *vm, Object *object, Object *prototype)
{
    object_settle(vm, object);
    Structure *structure = object->structure;
    if (!(structure->flags & STRUCTURE_DICTIONARY)) {
        replay_structure(vm, object,
            structure_root(
                vm, structure->object_class, prototype, structure->root->inline_capacity),
            0, NULL);
        return;
    }
    forget_cached_layout(vm, object);
    structure = object->structure;
    HEAP_SET(structure->prototype, prototype);
    structure_set_flags(structure, structure->flags);
    if (structure->flags & STRUCTURE_ARRAY_ANCESTOR)
        note_element_in_array_ancestor(vm);
    if (structure->flags & STRUCTURE_WATCHED)
        watchpoints_fire_all(vm, object);
}

Property *object_find_own(Vm *vm, Object *object, PropertyKey key)
{
    if (UNLIKELY(object->structure->flags & STRUCTURE_LAZY_FUNCTION)
        && (key_equals(key, KEY(prototype)) || key_equals(key, KEY(name))
            || key_equals(key, KEY(length))))
        function_make_properties(vm, object);
    Property *property = structure_find(object->structure, key);
    if (LIKELY(!property || property->slot_state != SLOT_UNMADE))
        return property;
    return builtin_make_property(vm, object, key) ? structure_find(object->structure, key) : NULL;
}
