// The keys that for...in visits.
#include "runtime/operations/for_in.h"

#include "runtime/caches/cache.h"
#include "runtime/objects/elements.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/enumeration.h"

enum { MAX_UNPOLLED_ELEMENTS = 1 << 20 };

// The string keys along a prototype chain. Hidden ones are here because they shadow later ones.
typedef struct Candidates {
    HEAP_VECTOR(Property) list;
    uint32_t visible_end; // Just after the last enumerable one.
} Candidates;

static const KeyEnumerator no_keys = { .structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL) };

static bool candidates_add(Vm *vm, Candidates *candidates, PropertyKey key, uint8_t attributes)
{
    Property property = { .key = key, .attributes = attributes };
    TRY(heap_vector_push(vm, &candidates->list, property));
    if (attributes & PROPERTY_ENUMERABLE)
        candidates->visible_end = candidates->list.count;
    return true;
}

static bool candidates_add_listed(Vm *vm, Candidates *candidates, Object *object)
{
    uint32_t extent = object_dense_extent(object);
    for (uint32_t index = 0; index < extent; index++) {
        TRY(vm_poll(vm));
        if (object_elements(object)->values[index])
            TRY(candidates_add(vm, candidates, key_from_array_index(index), PROPERTY_ENUMERABLE));
    }
    const Structure *structure = object->structure;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (property->key.bits && !key_is_symbol(property->key))
            TRY(candidates_add(vm, candidates, property->key, property->attributes));
    }
    return cell_type(object) != CELL_ARRAY || candidates_add(vm, candidates, KEY(length), 0);
}

static bool candidates_add_own(Vm *vm, Candidates *candidates, Object *object)
{
    if (structure_lists_keys(object->structure))
        return candidates_add_listed(vm, candidates, object);
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        TRY(vm_poll(vm));
        PropertyKey key = keys.items[index];
        PropertyDescriptor descriptor;
        if (!key_is_symbol(key) && TRY(object_get_own_property(vm, object, key, &descriptor)))
            TRY(candidates_add(vm, candidates, key, descriptor.attributes));
    }
    return true;
}

static bool candidates_hide_shadowed(Vm *vm, Candidates *candidates)
{
    PropertyTable *seen = TRY(property_table_copy(vm, NULL, 0, candidates->visible_end));
    for (uint32_t index = 0; index < candidates->visible_end; index++) {
        Property *candidate = &candidates->list.items[index];
        if (property_table_find(seen, seen->count, candidate->key))
            candidate->attributes = 0;
        else
            property_table_append(vm, seen, *candidate);
    }
    return true;
}

static KeyEnumerator *enumerator_from_candidates(Vm *vm, const Candidates *candidates)
{
    KeyEnumerator *enumerator = TRY(heap_try_allocate(
        vm, sizeof(KeyEnumerator) + (uint64_t)candidates->visible_end * sizeof(Value)));
    enumerator->structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL);
    for (uint32_t index = 0; index < candidates->visible_end; index++) {
        const Property *candidate = &candidates->list.items[index];
        if (!(candidate->attributes & PROPERTY_ENUMERABLE))
            continue;
        enumerator->keys[enumerator->count++] = key_is_index(candidate->key)
            ? value_from_int64(key_as_index(candidate->key))
            : value_from_cell(key_as_atom(candidate->key));
    }
    return enumerator;
}

// A quick look, which runs nothing, for the usual case: the prototypes add no keys.
static bool prototypes_may_add_keys(const Object *object)
{
    if (cell_type(object) == CELL_PROXY)
        return true;
    while ((object = object->structure->prototype)) {
        const Structure *structure = object->structure;
        if (!structure_stores_keys(structure) || object_dense_extent(object))
            return true;
        for (uint32_t index = 0; index < structure->property_count; index++) {
            const Property *property = structure_property(structure, index);
            if ((property->attributes & PROPERTY_ENUMERABLE) && property->key.bits)
                return true;
        }
    }
    return false;
}

static bool candidates_add_inherited(Vm *vm, Candidates *candidates, Object *object)
{
    uint32_t proxies = 0;
    while ((object = TRY(object_next_in_chain(vm, object, &proxies))))
        TRY(candidates_add_own(vm, candidates, object));
    return true;
}

// For a dictionary that has no elements and inherits no keys. Losing a key renews its structure.
static KeyEnumerator *enumerator_from_dictionary(Vm *vm, Structure *structure)
{
    KeyEnumerator *enumerator = TRY(heap_try_allocate(
        vm, sizeof(KeyEnumerator) + (uint64_t)structure->property_count * sizeof(Value)));
    enumerator->structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL);
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (property_is_enumerable_name(property))
            enumerator->keys[enumerator->count++] = property->key.bits;
    }
    if (cache_rely_on_structure(structure, STRUCTURE_CACHED_PRESENT))
        enumerator->unchanged_structure = structure;
    return enumerator;
}

// For an object that has only dense elements, and inherits no keys.
static KeyEnumerator *enumerator_from_elements(Vm *vm, const Object *object)
{
    uint32_t extent = object_dense_extent(object);
    KeyEnumerator *enumerator
        = TRY(heap_try_allocate(vm, sizeof(KeyEnumerator) + (uint64_t)extent * sizeof(Value)));
    enumerator->structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL);
    const Value *values = object_elements(object)->values;
    for (uint32_t index = 0; index < extent; index++) {
        if (values[index])
            enumerator->keys[enumerator->count++] = value_from_int32((int32_t)index);
    }
    return enumerator;
}

static KeyEnumerator *enumerator_create(Vm *vm, Object *object)
{
    Structure *structure = object->structure;
    if ((structure->flags & STRUCTURE_DICTIONARY) && structure_lists_keys(structure)
        && !object_dense_extent(object) && !prototypes_may_add_keys(object))
        return enumerator_from_dictionary(vm, structure);
    uint32_t extent = object_dense_extent(object);
    if (extent && extent <= MAX_UNPOLLED_ELEMENTS && !structure->property_count
        && structure_lists_keys(structure) && !prototypes_may_add_keys(object))
        return enumerator_from_elements(vm, object);
    bool keys_follow_structure
        = structure_lists_keys(structure) && !(structure->flags & STRUCTURE_DICTIONARY) && !extent;
    Candidates candidates = { 0 };
    TRY(candidates_add_own(vm, &candidates, object));
    uint32_t own_count = candidates.list.count;
    if (prototypes_may_add_keys(object))
        TRY(candidates_add_inherited(vm, &candidates, object));
    bool inherits_keys = candidates.visible_end > own_count;
    if (inherits_keys)
        TRY(candidates_hide_shadowed(vm, &candidates));
    KeyEnumerator *enumerator = TRY(enumerator_from_candidates(vm, &candidates));
    if (!keys_follow_structure)
        return enumerator;
    if (!inherits_keys)
        enumerator->unchanged_structure = structure;
    if (prototype_chain_make_watchable(vm, structure)
        && HEAP_SET(enumerator->validity, prototype_chain_validity(vm, structure->prototype)))
        HEAP_SET(structure->enumerator, enumerator);
    return enumerator;
}

const KeyEnumerator *own_key_enumerator(Vm *vm, Object *object)
{
    if (object_is_described_by_structure(object) && !object->structure->enumerator
        && !prototypes_may_add_keys(object))
        TRY(enumerator_create(vm, object));
    return own_key_enumerator_if_made(object);
}

KeyEnumerator *for_in_kept_enumerator(const Object *object)
{
    KeyEnumerator *enumerator = object->structure->enumerator;
    return !(object->structure->flags & STRUCTURE_DICTIONARY) && enumerator
            && enumerator->validity->state == VALIDITY_HOLDS && !object_dense_extent(object)
        ? enumerator
        : NULL;
}

bool for_in_open(Vm *vm, ForInRecord *record, Value value)
{
    if (value_is_nullish(value)) {
        Value nothing = value_from_cell(&no_keys);
        *record = (ForInRecord) { nothing, nothing, value_from_int32(0) };
        return true;
    }
    Object *object = TRY(to_object(vm, value));
    KeyEnumerator *enumerator
        = for_in_kept_enumerator(object) ?: TRY(enumerator_create(vm, object));
    *record = (ForInRecord) { value_from_cell(object), value_from_cell(enumerator),
        value_from_int32(0) };
    return true;
}

static bool still_has_key(Vm *vm, Object *object, PropertyKey key)
{
    if (cell_type(object) != CELL_PROXY)
        return (key_is_index(key) && elements_find(object, key_as_index(key)))
            || object_has_property(vm, object, key);
    // A proxy's `has` trap plays no part in enumeration.
    PropertyDescriptor descriptor;
    for (uint32_t proxies = 0; object; object = TRY(object_next_in_chain(vm, object, &proxies))) {
        if (TRY(object_get_own_property(vm, object, key, &descriptor)))
            return true;
    }
    return false;
}

Value for_in_next(Vm *vm, ForInRecord *record)
{
    const KeyEnumerator *enumerator = value_as_cell(record->enumerator);
    Object *object = value_as_object(record->object);
    for (uint32_t index = value_as_int32(record->index); index < enumerator->count; index++) {
        Value name = enumerator->keys[index];
        record->index = value_from_int32(index + 1);
        if (object->structure == enumerator->unchanged_structure)
            return name;
        PropertyKey key = value_is_number(name)
            ? key_from_array_index((uint32_t)value_as_number(name))
            : key_from_cell(value_as_string(name));
        if (TRY(still_has_key(vm, object, key)))
            return key_to_value(vm, key);
    }
    return VALUE_EMPTY;
}
