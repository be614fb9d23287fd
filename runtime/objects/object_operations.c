// The standard's operations on objects, built on the internal methods.
#include "runtime/caches/cache.h"
#include "runtime/errors.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/wrapper.h"
#include "runtime/strings/parts.h"

Value object_get(Vm *vm, Object *object, PropertyKey key)
{
    return object_get_with_receiver(vm, object, key, value_from_cell(object));
}

Value object_get_index(Vm *vm, Object *object, uint64_t index)
{
    if (object_has_array_layout(object) && index <= MAX_ARRAY_INDEX) {
        const Value *element = elements_find(object, (uint32_t)index);
        if (element)
            return *element;
    }
    return object_get(vm, object, key_from_index(vm, index));
}

Value value_get(Vm *vm, Value base, PropertyKey key)
{
    if (value_is_object(base))
        return object_get_with_receiver(vm, value_as_object(base), key, base);
    if (value_is_nullish(base))
        THROW(TYPE, "Cannot read property '%K' of %V", key, base);
    if (value_is_string(base)) {
        String *string = value_as_string(base);
        if (key_equals(key, KEY(length)))
            return value_from_int32((int32_t)string->length);
        if (key_is_index(key) && key_as_index(key) < string->length) {
            uint16_t unit = TRY(string_read_unit(vm, string, key_as_index(key)));
            return value_from_cell(string_from_code_unit(vm, unit));
        }
    }
    return object_get_with_receiver(vm, primitive_prototype(vm, base), key, base);
}

Value get_method(Vm *vm, Value base, PropertyKey key)
{
    Value method = TRY(value_get(vm, base, key));
    if (value_is_nullish(method))
        return VALUE_UNDEFINED;
    if (!value_is_callable(method))
        THROW(TYPE, "Property '%K' is %V, which is not a function", key, method);
    return method;
}

// Looks without running scripts, so a proxy's reasons stay its own.
bool throw_refused_set(Vm *vm, Value receiver, PropertyKey key)
{
    if (!value_is_object(receiver))
        THROW(TYPE, "Cannot set property '%K' on the primitive %V", key, receiver);
    Object *object = value_as_object(receiver);
    PropertyDescriptor found;
    for (Object *holder = object; holder; holder = holder->structure->prototype) {
        if (cell_type(holder) == CELL_PROXY)
            THROW(TYPE, "A proxy refused to set property '%K'", key);
        if (!TRY(object_get_own_property(vm, holder, key, &found)))
            continue;
        if (descriptor_is_accessor(&found))
            THROW(TYPE, "Cannot set property '%K', which has only a getter", key);
        if (!(found.attributes & PROPERTY_WRITABLE))
            THROW(TYPE, "Cannot assign to read-only property '%K'", key);
        if (holder == object)
            THROW(TYPE, "Cannot set property '%K' of %V", key, receiver);
        break;
    }
    THROW(TYPE, "Cannot add property '%K': the object is not extensible", key);
}

bool object_set_or_throw(Vm *vm, Object *object, PropertyKey key, Value value)
{
    Value receiver = value_from_cell(object);
    return TRY(object_set(vm, object, key, value, receiver))
        || throw_refused_set(vm, receiver, key);
}

bool create_data_property(Vm *vm, Object *object, PropertyKey key, Value value)
{
    PropertyDescriptor descriptor = data_descriptor(value, PROPERTY_DEFAULT);
    return object_define_own_property(vm, object, key, &descriptor);
}

bool create_data_property_or_throw(Vm *vm, Object *object, PropertyKey key, Value value)
{
    PropertyDescriptor descriptor = data_descriptor(value, PROPERTY_DEFAULT);
    return define_property_or_throw(vm, object, key, &descriptor);
}

bool define_property_or_throw(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    if (TRY(object_define_own_property(vm, object, key, descriptor)))
        return true;
    if (cell_type(object) == CELL_PROXY)
        THROW(TYPE, "A proxy refused to define property '%K'", key);
    if (TRY(object_has_own_property(vm, object, key)))
        THROW(TYPE, "Cannot redefine property '%K'", key);
    THROW(TYPE, "Cannot define property '%K': the object is not extensible", key);
}

bool delete_property_or_throw(Vm *vm, Object *object, PropertyKey key)
{
    if (!TRY(object_delete(vm, object, key)))
        THROW(TYPE, "Cannot delete property '%K'", key);
    return true;
}

static bool restrict_stored(Vm *vm, Object *object, IntegrityLevel level)
{
    bool is_frozen = level == INTEGRITY_FROZEN;
    const Elements *elements = object_elements(object);
    if (elements && elements->capacity && !(object->structure->flags & STRUCTURE_FROZEN_ELEMENTS)) {
        if (is_frozen)
            object_add_flags(vm, object, STRUCTURE_FROZEN_ELEMENTS);
        else
            TRY(elements_make_sparse(vm, object));
    }
    object_restrict_properties(
        vm, object, PROPERTY_CONFIGURABLE | (is_frozen ? PROPERTY_WRITABLE : 0));
    if (is_frozen && cell_type(object) == CELL_ARRAY)
        object_add_flags(vm, object, STRUCTURE_FIXED_LENGTH);
    return true;
}

// ECMA-262 #sec-setintegritylevel
bool object_set_integrity_level(Vm *vm, Object *object, IntegrityLevel level)
{
    if (object_is_described_by_structure(object))
        return HEAP_SET(object->structure, structure_with_integrity(vm, object->structure, level));
    if (!TRY(object_prevent_extensions(vm, object)))
        return false;
    if (!(object->structure->flags & STRUCTURE_EXOTIC) || cell_type(object) == CELL_ARRAY)
        return restrict_stored(vm, object, level);
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyDescriptor restricted = { .present = PROPERTY_CONFIGURABLE }, current;
        if (level == INTEGRITY_FROZEN) {
            if (!TRY(object_get_own_property(vm, object, keys.items[index], &current)))
                continue;
            if (!descriptor_is_accessor(&current))
                restricted.present |= PROPERTY_WRITABLE;
        }
        TRY(define_property_or_throw(vm, object, keys.items[index], &restricted));
        TRY(vm_poll(vm));
    }
    return true;
}
