// Objects that wrap a primitive, and the exotic behaviour of those that wrap a string.
#include "runtime/objects/wrapper.h"

#include "runtime/limits/bulk.h"
#include "runtime/realm.h"

static String *wrapped_string(const Object *object)
{
    return value_as_string(((const Wrapper *)object)->primitive);
}

static bool string_object_intercepts(const ObjectClass *object_class, PropertyKey key)
{
    return key_is_index(key) || key_equals(key, KEY(length));
}

static bool string_object_owns(const Object *object, PropertyKey key)
{
    return key_is_index(key) ? key_as_index(key) < wrapped_string(object)->length
                             : key_equals(key, KEY(length));
}

// ECMA-262 #sec-string-exotic-objects-getownproperty-p
static bool string_object_get_own_property(
    Vm *vm, Object *object, PropertyKey key, PropertyDescriptor *result)
{
    if (!string_object_owns(object, key))
        return ordinary_get_own_property(vm, object, key, result);
    Text text = string_text(wrapped_string(object));
    if (key_is_index(key)) {
        String *character = string_from_code_unit(vm, text_at(text, key_as_index(key)));
        *result = data_descriptor(value_from_cell(character), PROPERTY_ENUMERABLE);
    } else {
        *result = data_descriptor(value_from_int32((int32_t)text.length), 0);
    }
    return true;
}

// ECMA-262 #sec-string-exotic-objects-defineownproperty-p-desc
static bool string_object_define_own_property(
    Vm *vm, Object *object, PropertyKey key, const PropertyDescriptor *descriptor)
{
    if (!string_object_owns(object, key))
        return ordinary_define_own_property(vm, object, key, descriptor);
    PropertyDescriptor current;
    string_object_get_own_property(vm, object, key, &current);
    return descriptor_is_compatible(vm, false, descriptor, &current);
}

static bool string_object_delete(Vm *vm, Object *object, PropertyKey key)
{
    return !string_object_owns(object, key) && ordinary_delete(vm, object, key);
}

// ECMA-262 #sec-string-exotic-objects-ownpropertykeys
static bool string_object_own_keys(Vm *vm, Object *object, KeyList *keys)
{
    uint32_t length = wrapped_string(object)->length;
    TRY(CHECK_LIMIT(KEY_COUNT, length));
    TRY(heap_vector_reserve(vm, keys, (uint64_t)keys->count + length));
    for (uint32_t index = 0; index < length && TRY(bulk_poll(vm)); index++)
        keys->items[keys->count++] = key_from_array_index(index);

    uint32_t first_stored = keys->count;
    TRY(ordinary_own_keys(vm, object, keys));
    TRY(heap_vector_reserve(vm, keys, (uint64_t)keys->count + 1));
    // `length` is the oldest key that is not an index.
    uint32_t position = keys->count++;
    for (; position > first_stored && !key_is_index(keys->items[position - 1]); position--)
        HEAP_SET(keys->items[position], keys->items[position - 1]);
    keys->items[position] = KEY(length);
    return true;
}

const ObjectClass boolean_class = { .name = "Boolean", .size = sizeof(Wrapper) };
const ObjectClass number_class = { .name = "Number", .size = sizeof(Wrapper) };
const ObjectClass symbol_class = { .name = "Symbol", .size = sizeof(Wrapper) };
const ObjectClass bigint_class = { .name = "BigInt", .size = sizeof(Wrapper) };
const ObjectClass string_class = {
    .name = "String",
    .size = sizeof(Wrapper),
    .intercepts = string_object_intercepts,
    .get_own_property = string_object_get_own_property,
    .define_own_property = string_object_define_own_property,
    .delete_property = string_object_delete,
    .own_keys = string_object_own_keys,
};

Wrapper *wrapper_create(Vm *vm, Structure *structure, Value primitive)
{
    if (value_is_string(primitive) && !string_flatten(vm, value_as_string(primitive)))
        return NULL;
    Wrapper *wrapper = object_allocate(vm, structure);
    wrapper->primitive = primitive;
    return wrapper;
}

typedef struct WrapperKind {
    Intrinsic prototype;
    const ObjectClass *object_class;
} WrapperKind;

static ALWAYS_INLINE WrapperKind wrapper_kind_of(Value primitive)
{
    if (value_is_string(primitive))
        return (WrapperKind) { INTRINSIC_string_prototype, &string_class };
    if (value_is_number(primitive))
        return (WrapperKind) { INTRINSIC_number_prototype, &number_class };
    if (value_is_boolean(primitive))
        return (WrapperKind) { INTRINSIC_boolean_prototype, &boolean_class };
    if (value_is_symbol(primitive))
        return (WrapperKind) { INTRINSIC_symbol_prototype, &symbol_class };
    return (WrapperKind) { INTRINSIC_bigint_prototype, &bigint_class };
}

Object *realm_primitive_prototype(Vm *vm, Realm *realm, Value primitive)
{
    return realm_intrinsic(vm, realm, wrapper_kind_of(primitive).prototype);
}

Object *primitive_prototype(Vm *vm, Value primitive)
{
    return realm_primitive_prototype(vm, vm_realm(vm), primitive);
}

Object *realm_prototype_for(Vm *vm, Realm *realm, const Structure *structure)
{
    Cell sample = { (Structure *)structure };
    return structure->type >= CELL_FIRST_OBJECT
        ? structure->prototype
        : realm_primitive_prototype(vm, realm, value_from_cell(&sample));
}

Structure *wrapper_structure(Vm *vm, Value primitive)
{
    WrapperKind kind = wrapper_kind_of(primitive);
    return realm_structure(vm, vm_realm(vm), kind.prototype, kind.object_class);
}
