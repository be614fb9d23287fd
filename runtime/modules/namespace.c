// Module namespace objects: ECMA-262 #sec-module-namespace-exotic-objects.
#include "runtime/modules/module.h"
#include "runtime/objects/storage.h"
#include "runtime/operations/operators.h"

#include <stdlib.h>

typedef struct Namespace {
    Object object;
    Object *bindings; // By name.
    HEAP_VECTOR(Binding *) sorted;
} Namespace;

enum { EXPORT_ATTRIBUTES = PROPERTY_WRITABLE | PROPERTY_ENUMERABLE };

static Binding *namespace_find(Vm *vm, const Object *object, PropertyKey key)
{
    Value binding = TRY(object_get(vm, ((const Namespace *)object)->bindings, key));
    return binding == VALUE_UNDEFINED ? NULL : value_as_cell(binding);
}

// Symbols too, since no key at all can be set.
static bool namespace_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    return true;
}

static bool namespace_get_own_property(
    Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    if (key_is_symbol(key))
        return ordinary_get_own_property(vm, object, key, result);
    const Binding *binding = namespace_find(vm, object, key);
    if (!binding)
        return false;
    if (binding->location == &binding->module->namespace_object)
        TRY(module_namespace(vm, binding->module));
    if (!*binding->location)
        THROW(REFERENCE, "Cannot access '%K' before initialization", key);
    *result = data_descriptor(*binding->location, EXPORT_ATTRIBUTES);
    return true;
}

// A variable never goes back to its dead zone.
static bool namespace_find_export(Vm *vm, const Object *object, PropertyKey key, ExportPlace *place)
{
    const Binding *binding = namespace_find(vm, object, key);
    if (!binding || !*binding->location)
        return false;
    *place = binding_place(binding);
    return true;
}

static bool namespace_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    if (key_is_symbol(key))
        return ordinary_define_own_property(vm, object, key, descriptor);
    PropertyDescriptor current;
    return namespace_get_own_property(vm, object, key, &current)
        && !descriptor_is_accessor(descriptor)
        && !((descriptor->attributes ^ EXPORT_ATTRIBUTES) & descriptor->present)
        && (!descriptor->value || same_value(vm, descriptor->value, current.value));
}

static bool namespace_has_property(Vm *vm, Object *object, PropertyKey key)
{
    return key_equals(key, SYMBOL_KEY(toStringTag)) || namespace_find(vm, object, key);
}

static bool namespace_delete(Vm *vm, Object *object, PropertyKey key)
{
    return !namespace_has_property(vm, object, key);
}

static bool namespace_set(Vm *vm, Object *object, PropertyKey key, Value value, Value receiver)
{
    return false;
}

static bool namespace_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    const Namespace *self = (const Namespace *)object;
    for (uint32_t index = 0; index < self->sorted.count; index++) {
        PropertyKey key = TRY(key_from_string(vm, self->sorted.items[index]->name));
        TRY(heap_vector_push(vm, keys, key));
    }
    return ordinary_own_keys(vm, object, keys);
}

static const ObjectClass namespace_class = {
    .name = "Module",
    .size = sizeof(Namespace),
    .intercepts = namespace_intercepts,
    .get_own_property = namespace_get_own_property,
    .define_own_property = namespace_define_own_property,
    .delete_property = namespace_delete,
    .has_property = namespace_has_property,
    .set = namespace_set,
    .own_keys = namespace_own_keys,
    .find_export = namespace_find_export,
};

static bool namespace_add(Vm *vm, Namespace *self, Module *module, PropertyKey name)
{
    bool is_ambiguous;
    Binding *binding = TRY(module_resolve_export(vm, module, name, &is_ambiguous));
    if (!binding)
        return true;
    HEAP_SET(binding->name, value_as_string(key_to_value(vm, name)));
    TRY(create_data_property(vm, self->bindings, name, value_from_cell(binding)));
    return heap_vector_push(vm, &self->sorted, binding);
}

static int compare_names(const void *left, const void *right)
{
    return text_compare(string_text((*(Binding *const *)left)->name),
        string_text((*(Binding *const *)right)->name));
}

Value module_namespace(Vm *vm, Module *module)
{
    if (module->namespace_object)
        return module->namespace_object;
    KeyList names = { 0 };
    TRY(object_own_keys(vm, TRY(module_exporters(vm, module)), &names));
    Namespace *self = object_allocate(vm, structure_root(vm, &namespace_class, NULL, 1));
    self->bindings = object_create(vm, NULL);
    for (uint32_t index = 0; index < names.count; index++)
        TRY(namespace_add(vm, self, module, names.items[index]));
    if (self->sorted.count)
        qsort(self->sorted.items, self->sorted.count, sizeof(Binding *), compare_names);
    heap_write_barrier_range(vm, self->sorted.items, self->sorted.count * sizeof(Binding *));
    Value tag = value_from_cell(string_from_ascii(vm, namespace_class.name));
    TRY(object_put_direct(vm, &self->object, SYMBOL_KEY(toStringTag), tag, 0));
    object_make_dictionary(vm, &self->object, 0);
    TRY(ordinary_prevent_extensions(vm, &self->object));
    return HEAP_SET(module->namespace_object, value_from_cell(self));
}
