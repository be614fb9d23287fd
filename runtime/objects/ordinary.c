// The internal methods of ordinary objects, over their stored properties.
#include "runtime/objects/elements.h"
#include "runtime/objects/storage.h"
#include "runtime/operations/operators.h"

#include <stdlib.h>

const ObjectClass ordinary_class = { .name = "Object", .size = sizeof(Object) };

Accessor *accessor_create(Vm *vm, Value getter, Value setter)
{
    Accessor *accessor = HEAP_NEW(Accessor);
    *accessor = (Accessor) { PRIMITIVE_STRUCTURE(CELL_ACCESSOR), getter, setter };
    return accessor;
}

// A stored property: dense, in the table, or with no slot if absent.
typedef struct Stored {
    Value *slot;
    Property *property;
    uint8_t attributes;
} Stored;

static ALWAYS_INLINE Stored find_stored(Vm *vm, Object *object, PropertyKey key)
{
    if (key_is_index(key) && !(object->structure->flags & STRUCTURE_SPARSE))
        return (
            Stored) { elements_find(object, key_as_index(key)), NULL, elements_attributes(object) };
    Property *property = object_find_own(vm, object, key);
    if (!property)
        return (Stored) { 0 };
    return (Stored) { property_location(object, property), property, property->attributes };
}

// Field by field: a wide copy of a descriptor would wait for the narrow stores that made it.
static ALWAYS_INLINE void describe_stored(Stored stored, PropertyDescriptor *result)
{
    const Accessor *accessor
        = stored.attributes & PROPERTY_ACCESSOR ? value_as_cell(*stored.slot) : NULL;
    result->value = accessor ? VALUE_EMPTY : *stored.slot;
    result->getter = accessor ? accessor->getter : VALUE_EMPTY;
    result->setter = accessor ? accessor->setter : VALUE_EMPTY;
    result->attributes = stored.attributes & ~PROPERTY_ACCESSOR;
    result->present = accessor ? PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE : PROPERTY_DEFAULT;
}

bool ordinary_get_own_property(Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    Stored stored = find_stored(vm, object, key);
    if (stored.slot)
        describe_stored(stored, result);
    return stored.slot;
}

bool descriptor_is_compatible(Vm *vm, bool is_extensible, const PropertyDescriptor *descriptor,
    const PropertyDescriptor *current)
{
    if (!current)
        return is_extensible;
    if (current->attributes & PROPERTY_CONFIGURABLE)
        return true;
    uint8_t changed = descriptor->present & (descriptor->attributes ^ current->attributes);
    if (changed & (PROPERTY_CONFIGURABLE | PROPERTY_ENUMERABLE))
        return false;
    if (descriptor_is_accessor(current)) {
        return !descriptor_is_data(descriptor)
            && (!descriptor->getter || descriptor->getter == current->getter)
            && (!descriptor->setter || descriptor->setter == current->setter);
    }
    if (descriptor_is_accessor(descriptor))
        return false;
    return (current->attributes & PROPERTY_WRITABLE)
        || (!changed && (!descriptor->value || same_value(vm, descriptor->value, current->value)));
}

static Value first_given(Value first, Value second)
{
    return first ? first : second ? second : VALUE_UNDEFINED;
}

static bool store(
    Vm *vm, Object *object, PropertyKey key, Stored stored, Value value, uint8_t attributes)
{
    if (!stored.slot) {
        return key_is_index(key) ? elements_add(vm, object, key_as_index(key), value, attributes)
                                 : object_add_property(vm, object, key, value, attributes);
    }
    if (!stored.property) {
        if (attributes == stored.attributes) {
            element_write(vm, stored.slot, value);
            return true;
        }
        TRY(elements_make_sparse(vm, object));
        stored.property = structure_find(object->structure, key);
    }
    object_reconfigure_property(vm, object, stored.property, value, attributes);
    return true;
}

bool object_put_direct(Vm *vm, Object *object, PropertyKey key, Value value, uint8_t attributes)
{
    Stored stored = find_stored(vm, object, key);
    return store(vm, object, key, stored, value, attributes);
}

static bool can_add(const Object *object, PropertyKey key)
{
    uint16_t flags = object->structure->flags;
    if ((flags & STRUCTURE_FIXED_LENGTH) && key_is_index(key)
        && key_as_index(key) >= ((const Array *)object)->elements.length)
        return false;
    return !(flags & STRUCTURE_NOT_EXTENSIBLE);
}

// ECMA-262 #sec-validateandapplypropertydescriptor
bool ordinary_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    Stored stored = TRY(find_stored(vm, object, key));
    // What an assignment through a proxy or through `super` comes to.
    if ((stored.attributes & PROPERTY_WRITABLE) && stored.property && descriptor->value
        && !descriptor->present) {
        object_write_property(vm, object, stored.property, descriptor->value);
        return true;
    }
    PropertyDescriptor current = { 0 };
    if (stored.slot)
        describe_stored(stored, &current);
    if (stored.slot ? !descriptor_is_compatible(vm, true, descriptor, &current)
                    : !can_add(object, key))
        return false;
    uint8_t attributes = (descriptor->attributes & descriptor->present)
        | (current.attributes & ~descriptor->present);
    if (!descriptor_is_accessor(descriptor)
        && (descriptor_is_data(descriptor) || !descriptor_is_accessor(&current)))
        return store(
            vm, object, key, stored, first_given(descriptor->value, current.value), attributes);
    Accessor *accessor = accessor_create(vm, first_given(descriptor->getter, current.getter),
        first_given(descriptor->setter, current.setter));
    return store(vm, object, key, stored, value_from_cell(accessor),
        (attributes & ~PROPERTY_WRITABLE) | PROPERTY_ACCESSOR);
}

bool ordinary_delete(Vm *vm, Object *object, PropertyKey key)
{
    Stored stored = TRY(find_stored(vm, object, key));
    if (!stored.slot)
        return true;
    if (!(stored.attributes & PROPERTY_CONFIGURABLE))
        return false;
    if (stored.property)
        object_remove_property(vm, object, stored.property);
    else
        elements_remove(vm, object, key_as_index(key));
    return true;
}

static int compare_index_keys(const void *left, const void *right)
{
    uint64_t left_bits = ((const PropertyKey *)left)->bits,
             right_bits = ((const PropertyKey *)right)->bits;
    return (left_bits > right_bits) - (left_bits < right_bits);
}

typedef enum KeyGroup { GROUP_INDICES, GROUP_STRINGS, GROUP_SYMBOLS, GROUP_HIDDEN } KeyGroup;

static KeyGroup key_group(PropertyKey key)
{
    if (key_is_index(key))
        return GROUP_INDICES;
    if (!key.bits || key_is_private(key))
        return GROUP_HIDDEN;
    return key_is_symbol(key) ? GROUP_SYMBOLS : GROUP_STRINGS;
}

// Returns the set of groups that it met.
static unsigned append_group(const Structure *structure, KeyGroup wanted, KeyList *keys)
{
    unsigned groups = 0;
    for (uint32_t position = 0; position < structure->property_count; position++) {
        PropertyKey key = structure_property(structure, position)->key;
        KeyGroup group = key_group(key);
        groups |= 1u << group;
        if (group == wanted)
            keys->items[keys->count++] = key;
    }
    return groups;
}

bool ordinary_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    object_settle(vm, object);
    const Structure *structure = object->structure;
    const Elements *elements = object_elements(object);
    uint32_t end = elements ? MIN(elements->length, elements->capacity) : 0;
    TRY(heap_vector_reserve(vm, keys, (uint64_t)keys->count + end + structure->property_count));
    for (uint32_t index = 0; index < end; index++) {
        if (elements->values[index])
            keys->items[keys->count++] = key_from_array_index(index);
    }
    if (structure->flags & STRUCTURE_SPARSE) {
        uint32_t first = keys->count;
        if (append_group(structure, GROUP_INDICES, keys) & 1u << GROUP_INDICES)
            qsort(
                keys->items + first, keys->count - first, sizeof(PropertyKey), compare_index_keys);
    }
    uint32_t first_name = keys->count;
    if (append_group(structure, GROUP_STRINGS, keys) & 1u << GROUP_SYMBOLS)
        append_group(structure, GROUP_SYMBOLS, keys);
    if (keys->count > first_name)
        heap_write_barrier_range(
            vm, keys->items + first_name, (keys->count - first_name) * sizeof(PropertyKey));
    return true;
}

// ECMA-262 #sec-ordinarysetprototypeof
bool ordinary_set_prototype(Vm *vm, Object *object, Object *prototype)
{
    if (prototype == object->structure->prototype)
        return true;
    if (object->structure->flags & STRUCTURE_NOT_EXTENSIBLE)
        return false;
    for (const Object *ancestor = prototype; ancestor; ancestor = ancestor->structure->prototype) {
        if (ancestor == object)
            return false;
        if (cell_type(ancestor) == CELL_PROXY)
            break;
    }
    object_replace_prototype(vm, object, prototype);
    return true;
}

bool ordinary_prevent_extensions(Vm *vm, Object *object)
{
    object_add_flags(vm, object, STRUCTURE_NOT_EXTENSIBLE);
    return true;
}
