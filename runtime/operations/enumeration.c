// Walking an object's own enumerable properties.
#include "runtime/operations/enumeration.h"

#include "runtime/objects/typed_array.h"
#include "runtime/objects/wrapper.h"
#include "runtime/operations/copying.h"
#include "runtime/operations/for_in.h"

uint32_t object_unbroken_length(const Object *object)
{
    if (object->structure->object_class == &string_class)
        return value_as_string(((const Wrapper *)object)->primitive)->length;
    return object_is_typed_array(object) ? ((const TypedArray *)object)->length : 0;
}

bool object_is_plain_record(const Object *object)
{
    enum { LARGEST_RECORD = 1 << 16 };
    const Structure *structure = object->structure;
    if (structure->object_class != &ordinary_class || structure->property_count > LARGEST_RECORD
        || (structure->flags & (STRUCTURE_SPARSE | STRUCTURE_GLOBAL))
        || object_dense_extent(object))
        return false;
    unsigned obstacles = 0;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        obstacles
            |= (property->attributes & PROPERTY_ACCESSOR) | (property->slot_state & SLOT_UNMADE);
    }
    return !obstacles;
}

static Array *enumerable_listed_keys(Vm *vm, Object *object)
{
    const Structure *structure = object->structure;
    uint32_t extent = object_dense_extent(object);
    Array *keys = TRY(array_create(vm, extent + structure->property_count));
    for (uint32_t index = 0; index < extent; index++) {
        if (!object_elements(object)->values[index])
            continue;
        TRY(vm_poll(vm));
        TRY(array_push(vm, keys, key_to_value(vm, key_from_array_index(index))));
    }
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (property->key.bits && (property->attributes & PROPERTY_ENUMERABLE)
            && !key_is_symbol(property->key))
            TRY(array_push(vm, keys, value_from_cell(key_as_atom(property->key))));
    }
    return keys;
}

Array *enumerable_own_keys(Vm *vm, Object *object)
{
    const KeyEnumerator *enumerator = TRY(own_key_enumerator(vm, object));
    if (enumerator)
        return array_from_values(vm, enumerator->keys, enumerator->count);
    if (structure_lists_keys(object->structure))
        return enumerable_listed_keys(vm, object);
    KeyList all = { 0 };
    TRY(object_own_keys(vm, object, &all));
    Array *keys = TRY(array_create(vm, all.count));
    for (uint32_t index = 0; index < all.count; index++) {
        TRY(vm_poll(vm));
        PropertyKey key = all.items[index];
        PropertyDescriptor descriptor;
        if (!key_is_symbol(key) && TRY(object_get_own_property(vm, object, key, &descriptor))
            && (descriptor.attributes & PROPERTY_ENUMERABLE))
            TRY(array_push(vm, keys, key_to_value(vm, key)));
    }
    return keys;
}

static bool walk_excludes(const PropertyWalk *walk, PropertyKey key)
{
    return walk->excluded && property_table_find(walk->excluded, walk->excluded->count, key);
}

static bool walk_key(Vm *vm, Object *object, const PropertyWalk *walk, PropertyKey key)
{
    PropertyDescriptor descriptor;
    if (!TRY(object_get_own_property(vm, object, key, &descriptor))
        || !(descriptor.attributes & PROPERTY_ENUMERABLE))
        return true;
    Value value = descriptor.value;
    if (!value || (object->structure->flags & STRUCTURE_EXOTIC))
        value = TRY(object_get(vm, object, key));
    return walk->visit(vm, walk->context, key, value);
}

static bool walk_listed_property(
    Vm *vm, Object *object, const PropertyWalk *walk, const Structure *structure, Property property)
{
    if (walk_excludes(walk, property.key))
        return true;
    if (object->structure != structure || (property.attributes & PROPERTY_ACCESSOR))
        return walk_key(vm, object, walk, property.key);
    return !(property.attributes & PROPERTY_ENUMERABLE)
        || walk->visit(vm, walk->context, property.key, *property_location(object, &property));
}

// A shared structure never changes, so it serves as the list of keys.
static bool walk_shared_structure(Vm *vm, Object *object, const PropertyWalk *walk)
{
    const Structure *structure = object->structure;
    bool has_symbols = false;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        Property property = *structure_property(structure, index);
        if (key_is_symbol(property.key))
            has_symbols = true;
        else
            TRY(walk_listed_property(vm, object, walk, structure, property));
    }
    if (!has_symbols || !walk->includes_symbols)
        return true;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        Property property = *structure_property(structure, index);
        if (key_is_symbol(property.key) && !key_is_private(property.key))
            TRY(walk_listed_property(vm, object, walk, structure, property));
    }
    return true;
}

bool walk_enumerable_properties(Vm *vm, Object *object, const PropertyWalk *walk)
{
    const Structure *structure = object->structure;
    if (structure_lists_keys(structure) && !(structure->flags & STRUCTURE_DICTIONARY)
        && !object_dense_extent(object))
        return walk_shared_structure(vm, object, walk);
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        TRY(vm_poll(vm));
        PropertyKey key = keys.items[index];
        if ((walk->includes_symbols || !key_is_symbol(key)) && !walk_excludes(walk, key))
            TRY(walk_key(vm, object, walk, key));
    }
    return true;
}

static bool request_excludes(const CopyRequest *request, PropertyKey key)
{
    for (uint32_t index = 0; index < request->excluded_count; index++) {
        if (request->excluded[index] == key.bits)
            return true;
    }
    return false;
}

static bool prototypes_allow_adding(const Structure *structure, PropertyKey key)
{
    for (const Object *each = structure->prototype; each; each = each->structure->prototype) {
        if (object_intercepts(each, key))
            return false;
        const Property *property = structure_find(each->structure, key);
        if (property)
            return property->attributes & PROPERTY_WRITABLE;
    }
    return true;
}

// The property that the copy will write, which `*structure` may gain; or NULL.
static const Property *plan_destination(
    Vm *vm, Structure **structure, PropertyKey key, CopyMode mode)
{
    const Property *existing = structure_find(*structure, key);
    uint8_t needed = mode == COPY_BY_ASSIGNING ? PROPERTY_WRITABLE : PROPERTY_DEFAULT;
    if (existing)
        return (existing->attributes & needed) == needed ? existing : NULL;
    if (((*structure)->flags & STRUCTURE_NOT_EXTENSIBLE)
        || (*structure)->property_count >= MAX_PLANNED_PROPERTIES
        || (mode == COPY_BY_ASSIGNING && !prototypes_allow_adding(*structure, key)))
        return NULL;
    *structure = structure_add_property(vm, *structure, key, PROPERTY_DEFAULT);
    return structure_property(*structure, (*structure)->property_count - 1);
}

// Returns the target's next structure, or NULL.
static Structure *plan_slots(
    Vm *vm, Structure *structure, const CopyRequest *request, CopiedSlot *slots, uint32_t *count)
{
    for (int wants_symbols = 0; wants_symbols <= 1; wants_symbols++) {
        for (uint32_t index = 0; index < request->source->property_count; index++) {
            Property from = *structure_property(request->source, index);
            if (key_is_symbol(from.key) != wants_symbols || key_is_private(from.key)
                || !(from.attributes & PROPERTY_ENUMERABLE) || request_excludes(request, from.key))
                continue;
            const Property *to = from.attributes & PROPERTY_ACCESSOR
                ? NULL
                : plan_destination(vm, &structure, from.key, request->mode);
            if (!to)
                return NULL;
            slots[(*count)++] = (CopiedSlot) { from.key, from.offset, to->offset };
        }
    }
    return structure;
}

static NEVER_INLINE const CopyPlan *copy_plan_create(
    Vm *vm, Structure *target, const CopyRequest *request, uintptr_t key_and_access)
{
    const ValidityCell *validity = NULL;
    if (request->source->property_count > MAX_PLANNED_PROPERTIES
        || request->excluded_count > MAX_PLANNED_PROPERTIES
        || (request->mode == COPY_BY_ASSIGNING
            && !(prototype_chain_make_watchable(vm, target)
                && (validity = prototype_chain_validity(vm, target->prototype)))))
        return NULL;
    CopiedSlot slots[MAX_PLANNED_PROPERTIES];
    uint32_t count = 0;
    Structure *result = plan_slots(vm, target, request, slots, &count);
    CopyPlan *plan = heap_allocate_bounded(
        vm, sizeof(CopyPlan) + (count + request->excluded_count) * sizeof(CopiedSlot));
    *plan = (CopyPlan) { request->source, result, validity, (uint8_t)request->mode, (uint8_t)count,
        (uint8_t)request->excluded_count };
    memcpy(plan->slots, slots, count * sizeof(CopiedSlot));
    for (uint32_t index = 0; index < request->excluded_count; index++)
        plan->slots[count + index].key.bits = request->excluded[index];
    megamorphic_remember(vm,
        &(MegamorphicEntry) {
            .entry = { .structure = target, .plan = plan }, .key_and_access = key_and_access });
    return result ? plan : NULL;
}

static ALWAYS_INLINE bool plan_serves(const CopyPlan *plan, const CopyRequest *request)
{
    if (plan->source != request->source || plan->mode != request->mode
        || plan->excluded_count != request->excluded_count
        || (plan->validity && plan->validity->state != VALIDITY_HOLDS))
        return false;
    for (uint32_t index = 0; index < request->excluded_count; index++) {
        if (plan->slots[plan->count + index].key.bits != request->excluded[index])
            return false;
    }
    return true;
}

static ALWAYS_INLINE const CopyPlan *find_plan(
    Vm *vm, Structure *target, const CopyRequest *request)
{
    uintptr_t hash = (uintptr_t)request->source + request->mode;
    for (uint32_t index = 0; index < request->excluded_count; index++)
        hash = hash * 5 + (uintptr_t)request->excluded[index];
    uintptr_t key_and_access = hash * ACCESS_COUNT + ACCESS_COPY;
    const MegamorphicEntry *known = megamorphic_recall(vm, target, key_and_access);
    if (LIKELY(known && plan_serves(known->entry.plan, request)))
        return known->entry.plan->result ? known->entry.plan : NULL;
    if (!structure_is_shared_and_ordinary(target)
        || !structure_is_shared_and_ordinary(request->source))
        return NULL;
    for (uint32_t index = 0; index < request->excluded_count; index++) {
        if (!value_is_atom_or_symbol(request->excluded[index]))
            return NULL;
    }
    return copy_plan_create(vm, target, request, key_and_access);
}

const CopyPlan *copy_plan_for_structures(Vm *vm, Structure *target, const CopyRequest *request)
{
    return find_plan(vm, target, request);
}

const CopyPlan *copy_plan_for_objects(Vm *vm, const Object *target, const Object *source,
    CopyMode mode, const Value *excluded, uint32_t excluded_count)
{
    if (!object_is_described_by_structure(source))
        return NULL;
    // A source that is among the target's prototypes may become a dictionary, but no slot moves.
    CopyRequest request = { source->structure, excluded, excluded_count, mode };
    return find_plan(vm, target->structure, &request);
}

void copy_plan_run(Vm *vm, const CopyPlan *plan, Object *target, const Object *source)
{
    uint32_t overflow_count = plan->result->overflow_count;
    if (overflow_count) {
        object_reserve_overflow(vm, target, plan->result);
        heap_write_barrier_range(
            vm, target->overflow, sizeof(Overflow) + overflow_count * sizeof(Value));
    }
    for (const CopiedSlot *slot = plan->slots, *end = slot + plan->count; slot < end; slot++)
        *object_slot(target, slot->to) = *object_slot(source, slot->from);
    HEAP_SET(target->structure, plan->result); // Its barrier covers the inline slots.
}

bool probe_spread(Vm *vm, Object *target, Value source)
{
    if (!value_is_cell(source))
        return true;
    const CopyPlan *plan = value_is_object(source)
        ? copy_plan_for_objects(vm, target, value_as_object(source), COPY_BY_DEFINING, NULL, 0)
        : NULL;
    if (plan)
        copy_plan_run(vm, plan, target, value_as_object(source));
    return plan;
}
