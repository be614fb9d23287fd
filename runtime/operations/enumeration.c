// Walking an object's own enumerable properties.
#include "runtime/operations/enumeration.h"

#include "runtime/objects/typed_array.h"
#include "runtime/objects/wrapper.h"

uint32_t object_unbroken_length(const Object *object)
{
    if (object->structure->object_class == &string_class)
        return value_as_string(((const Wrapper *)object)->primitive)->length;
    return object_is_typed_array(object) ? ((const TypedArray *)object)->length : 0;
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
