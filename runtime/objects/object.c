// The internal methods: chooses between an exotic object's and the ordinary ones, and walks
// prototypes.
#include "runtime/objects/object.h"

#include "runtime/caches/cache.h"
#include "runtime/objects/elements.h"
#include "runtime/realm.h"

#define CLASS_OF(object) ((object)->structure->object_class)

Object *object_create(Vm *vm, Object *prototype)
{
    if (!prototype)
        return object_allocate(
            vm, structure_root(vm, &ordinary_class, NULL, DEFAULT_INLINE_CAPACITY));
    if (prototype == vm_realm(vm)->plain_structure->prototype)
        return object_create_plain(vm);
    return object_allocate(vm, structure_for_instance(vm, prototype));
}

Object *object_create_plain(Vm *vm)
{
    return object_allocate(vm, vm_realm(vm)->plain_structure);
}

Object *object_get_prototype(Vm *vm, Object *object)
{
    return CLASS_OF(object)->get_prototype ? CLASS_OF(object)->get_prototype(vm, object)
                                           : object->structure->prototype;
}

Object *object_next_in_chain(Vm *vm, Object *object, uint32_t *proxy_count)
{
    *proxy_count += cell_type(object) == CELL_PROXY;
    TRY(vm_poll(vm) && CHECK_LIMIT(PROXIES_IN_CHAIN, *proxy_count));
    return object_get_prototype(vm, object);
}

bool object_set_prototype(Vm *vm, Object *object, Object *prototype)
{
    return CLASS_OF(object)->set_prototype ? CLASS_OF(object)->set_prototype(vm, object, prototype)
                                           : ordinary_set_prototype(vm, object, prototype);
}

bool object_is_extensible(Vm *vm, Object *object)
{
    return CLASS_OF(object)->is_extensible ? CLASS_OF(object)->is_extensible(vm, object)
                                           : !(object->structure->flags & STRUCTURE_NOT_EXTENSIBLE);
}

bool object_prevent_extensions(Vm *vm, Object *object)
{
    return CLASS_OF(object)->prevent_extensions ? CLASS_OF(object)->prevent_extensions(vm, object)
                                                : ordinary_prevent_extensions(vm, object);
}

bool object_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    return CLASS_OF(object)->own_keys ? CLASS_OF(object)->own_keys(vm, object, keys)
                                      : ordinary_own_keys(vm, object, keys);
}

bool object_get_own_property(Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    return object_intercepts(object, key)
        ? CLASS_OF(object)->get_own_property(vm, object, key, result)
        : ordinary_get_own_property(vm, object, key, result);
}

bool object_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    return object_intercepts(object, key)
        ? CLASS_OF(object)->define_own_property(vm, object, key, descriptor)
        : ordinary_define_own_property(vm, object, key, descriptor);
}

bool object_delete(Vm *vm, Object *object, PropertyKey key)
{
    return object_intercepts(object, key) ? CLASS_OF(object)->delete_property(vm, object, key)
                                          : ordinary_delete(vm, object, key);
}

// The value or Accessor stored under the key, or empty.
static ALWAYS_INLINE Value read_stored(Vm *vm, Object *object, PropertyKey key)
{
    if (key_is_index(key) && !(object->structure->flags & STRUCTURE_SPARSE)) {
        const Value *element = elements_find(object, key_as_index(key));
        return element ? *element : VALUE_EMPTY;
    }
    const Property *property = object_find_own(vm, object, key);
    return property ? *property_location(object, property) : VALUE_EMPTY;
}

bool object_has_own_property(Vm *vm, Object *object, PropertyKey key)
{
    PropertyDescriptor descriptor;
    return object_intercepts(object, key)
        ? CLASS_OF(object)->get_own_property(vm, object, key, &descriptor)
        : read_stored(vm, object, key) != VALUE_EMPTY;
}

bool object_has_property(Vm *vm, Object *object, PropertyKey key)
{
    const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_GET, object, key);
    if (entry)
        return cache_entry_is_present(entry);
    for (; object; object = object->structure->prototype) {
        if (object_intercepts(object, key) && CLASS_OF(object)->has_property)
            return CLASS_OF(object)->has_property(vm, object, key);
        if (TRY(object_has_own_property(vm, object, key)))
            return true;
    }
    return false;
}

static Value call_getter(Vm *vm, Value getter, Value receiver)
{
    return getter == VALUE_UNDEFINED ? VALUE_UNDEFINED
                                     : call_function(vm, getter, receiver, 0, NULL);
}

Value accessor_get(Vm *vm, Value accessor, Value receiver)
{
    return call_getter(vm, ((const Accessor *)value_as_cell(accessor))->getter, receiver);
}

Value object_get_with_receiver(Vm *vm, Object *object, PropertyKey key, Value receiver)
{
    const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_GET, object, key);
    if (entry) {
        Value found = cache_entry_read(entry, object);
        return cache_entry_is_accessor(entry) ? accessor_get(vm, found, receiver) : found;
    }
    for (; object; object = object->structure->prototype) {
        PropertyDescriptor descriptor;
        if (!object_intercepts(object, key)) {
            Value found = TRY(read_stored(vm, object, key));
            if (found)
                return value_has_type(found, CELL_ACCESSOR) ? accessor_get(vm, found, receiver)
                                                            : found;
        } else if (CLASS_OF(object)->get) {
            return CLASS_OF(object)->get(vm, object, key, receiver);
        } else if (TRY(CLASS_OF(object)->get_own_property(vm, object, key, &descriptor))) {
            return descriptor.value ? descriptor.value
                                    : call_getter(vm, descriptor.getter, receiver);
        }
    }
    return VALUE_UNDEFINED;
}

Value object_peek(Vm *vm, Object *object, PropertyKey key)
{
    const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_GET, object, key);
    if (entry)
        return cache_entry_read(entry, object);
    for (; object; object = object->structure->prototype) {
        if (object_intercepts(object, key))
            return VALUE_EMPTY;
        Value found = TRY(read_stored(vm, object, key));
        if (found)
            return found;
    }
    return VALUE_UNDEFINED;
}

Value object_peek_constant(Vm *vm, Object *object, PropertyKey key, ValidityCell *cell)
{
    const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_GET, object, key);
    Value value = entry && cache_entry_place(entry) == PLACE_ENTRY ? entry->value : VALUE_EMPTY;
    return prototype_chain_watch_key(vm, &cell->watcher, object->structure->prototype, key)
        ? value
        : VALUE_EMPTY;
}

bool ordinary_set_with_descriptor(
    Vm *vm, PropertyKey key, Value value, Value receiver, const PropertyDescriptor *found)
{
    if (descriptor_is_accessor(found))
        return found->setter != VALUE_UNDEFINED
            && call_function(vm, found->setter, receiver, 1, &value);
    if (!(found->attributes & PROPERTY_WRITABLE) || !value_is_object(receiver))
        return false;
    Object *object = value_as_object(receiver);
    PropertyDescriptor existing;
    if (!TRY(object_get_own_property(vm, object, key, &existing)))
        return create_data_property(vm, object, key, value);
    return (existing.attributes & PROPERTY_WRITABLE)
        && object_define_own_property(vm, object, key, &(PropertyDescriptor) { .value = value });
}

// The commonest cases that no cache covers: elements, and the properties of dictionaries.
static bool replace_stored(Vm *vm, Object *object, PropertyKey key, Value value)
{
    if (object_intercepts(object, key))
        return false;
    if (key_is_index(key)
        && !(object->structure->flags & (STRUCTURE_SPARSE | STRUCTURE_FROZEN_ELEMENTS))) {
        Value *element = elements_find(object, key_as_index(key));
        if (element)
            element_write(vm, element, value);
        return element;
    }
    Property *property = object_find_own(vm, object, key);
    if (!property || !(property->attributes & PROPERTY_WRITABLE))
        return false;
    object_write_property(vm, object, property, value);
    return true;
}

bool object_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    bool is_receiver = receiver == value_from_cell(object);
    if (cell_type(object) == CELL_PROXY && object_intercepts(object, key))
        return CLASS_OF(object)->set(vm, object, key, value, receiver);
    if (is_receiver) {
        const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_PUT, object, key);
        if (entry ? cache_entry_write(vm, entry, object, value)
                  : replace_stored(vm, object, key, value))
            return true;
    }
    PropertyDescriptor found;
    for (Object *holder = object; holder; holder = holder->structure->prototype) {
        if (object_intercepts(holder, key) && CLASS_OF(holder)->set)
            return CLASS_OF(holder)->set(vm, holder, key, value, receiver);
        if (TRY(object_get_own_property(vm, holder, key, &found)))
            return ordinary_set_with_descriptor(vm, key, value, receiver, &found);
    }
    found = data_descriptor(value, PROPERTY_DEFAULT);
    return is_receiver ? object_define_own_property(vm, object, key, &found)
                       : ordinary_set_with_descriptor(vm, key, value, receiver, &found);
}
