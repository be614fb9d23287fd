// Property descriptors as scripts see them.
#include "runtime/builtins/object/object.h"

// Empty if absent.
static Value descriptor_field(Vm *vm, Object *object, PropertyKey key)
{
    const Structure *structure = object->structure;
    if (!(structure->flags & (STRUCTURE_EXOTIC | STRUCTURE_DICTIONARY))) {
        const Property *property = structure_find(structure, key);
        if (property && !(property->attributes & PROPERTY_ACCESSOR))
            return *property_location(object, property);
    }
    return object_has_property(vm, object, key) ? object_get(vm, object, key) : VALUE_EMPTY;
}

static bool descriptor_read_attribute(
    Vm *vm, Object *object, PropertyKey key, uint8_t attribute, PropertyDescriptor *descriptor)
{
    Value field = TRY(descriptor_field(vm, object, key));
    if (field) {
        descriptor->present |= attribute;
        descriptor->attributes |= to_boolean(field) ? attribute : 0;
    }
    return true;
}

static Value descriptor_function(Vm *vm, Object *object, PropertyKey key)
{
    Value field = TRY(descriptor_field(vm, object, key));
    if (field && field != VALUE_UNDEFINED && !value_is_callable(field))
        THROW(TYPE, "A property descriptor's '%K' must be a function, not %V", key, field);
    return field;
}

bool to_property_descriptor(Vm *vm, Value value, PropertyDescriptor *descriptor)
{
    if (!value_is_object(value))
        THROW(TYPE, "A property descriptor must be an object, not %V", value);
    Object *object = value_as_object(value);
    *descriptor = (PropertyDescriptor) { 0 };
    TRY(descriptor_read_attribute(vm, object, KEY(enumerable), PROPERTY_ENUMERABLE, descriptor));
    TRY(descriptor_read_attribute(
        vm, object, KEY(configurable), PROPERTY_CONFIGURABLE, descriptor));
    descriptor->value = TRY(descriptor_field(vm, object, KEY(value)));
    TRY(descriptor_read_attribute(vm, object, KEY(writable), PROPERTY_WRITABLE, descriptor));
    descriptor->getter = TRY(descriptor_function(vm, object, KEY(get)));
    descriptor->setter = TRY(descriptor_function(vm, object, KEY(set)));
    if (descriptor_is_accessor(descriptor) && descriptor_is_data(descriptor))
        THROW(TYPE, "A property descriptor cannot have both accessors and 'value' or 'writable'");
    return true;
}

typedef struct DescriptorField {
    PropertyKey key;
    Value value;
} DescriptorField;

enum { COMPLETE_FIELD_COUNT = 4 };

static Value attribute_field(const PropertyDescriptor *descriptor, uint8_t attribute)
{
    return descriptor->present & attribute ? value_from_boolean(descriptor->attributes & attribute)
                                           : VALUE_EMPTY;
}

static Structure *structure_for_fields(Vm *vm, const DescriptorField *fields, uint32_t count)
{
    Structure *structure
        = structure_root(vm, &ordinary_class, INTRINSIC(object_prototype), COMPLETE_FIELD_COUNT);
    for (uint32_t index = 0; index < count; index++)
        structure = structure_add_property(vm, structure, fields[index].key, PROPERTY_DEFAULT);
    return structure;
}

struct DescriptorStructures {
    Structure *complete[2]; // For a data property, and for an accessor.
};

Value from_property_descriptor(Vm *vm, const PropertyDescriptor *descriptor)
{
    DescriptorField fields[] = {
        { KEY(value), descriptor->value },
        { KEY(writable), attribute_field(descriptor, PROPERTY_WRITABLE) },
        { KEY(get), descriptor->getter },
        { KEY(set), descriptor->setter },
        { KEY(enumerable), attribute_field(descriptor, PROPERTY_ENUMERABLE) },
        { KEY(configurable), attribute_field(descriptor, PROPERTY_CONFIGURABLE) },
    };
    uint32_t count = 0;
    for (uint32_t index = 0; index < COUNT_OF(fields); index++) {
        if (fields[index].value)
            fields[count++] = fields[index];
    }

    Realm *realm = vm_realm(vm);
    Structure *partial = NULL;
    Structure **structure = count == COMPLETE_FIELD_COUNT
        ? &REALM_STATE(realm, descriptor_structures)->complete[descriptor_is_accessor(descriptor)]
        : &partial;
    if (!*structure)
        HEAP_SET(*structure, structure_for_fields(vm, fields, count));
    Object *object = object_allocate(vm, *structure);
    for (uint32_t index = 0; index < count; index++)
        *object_slot(object, structure_property(*structure, index)->offset) = fields[index].value;
    return value_from_cell(object);
}

Value describe_own_property(Vm *vm, Object *object, PropertyKey key)
{
    PropertyDescriptor descriptor;
    if (!TRY(object_get_own_property(vm, object, key, &descriptor)))
        return VALUE_UNDEFINED;
    return from_property_descriptor(vm, &descriptor);
}
