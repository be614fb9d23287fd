// What Object shares with Reflect and Proxy.
#pragma once

#include "runtime/builtins/builtin.h"

// ECMA-262 #sec-topropertydescriptor and #sec-frompropertydescriptor
bool to_property_descriptor(Vm *vm, Value value, PropertyDescriptor *descriptor);
Value from_property_descriptor(Vm *vm, const PropertyDescriptor *descriptor);

// The descriptor as an object, or undefined if there is no such property.
Value describe_own_property(Vm *vm, Object *object, PropertyKey key);

// Returns NULL for null. Throws a TypeError for any other primitive.
Object *require_prototype(Vm *vm, Value value);
bool set_prototype_or_throw(Vm *vm, Object *object, Object *prototype);

enum { STRING_KEYS = 1, SYMBOL_KEYS = 2 };
Array *own_keys_array(Vm *vm, Object *object, unsigned kinds);

// The optimizing tier recognises these.
Value object_constructor(Vm *vm, const Arguments *args);
Value object_constructor_create(Vm *vm, const Arguments *args);
Value object_constructor_get_own_keys(Vm *vm, const Arguments *args);
Value object_constructor_get_prototype_of(Vm *vm, const Arguments *args);
Value object_constructor_has_own(Vm *vm, const Arguments *args);
Value object_constructor_keys(Vm *vm, const Arguments *args);
Value object_constructor_set_integrity(Vm *vm, const Arguments *args);
Value object_prototype_has_own_property(Vm *vm, const Arguments *args);

// What Object.prototype.toString gives, if the caches know that the object has no
// Symbol.toStringTag and the realm has given that answer before. Otherwise empty.
Value probe_object_to_string(Vm *vm, const Realm *realm, const Object *object);
// The same for any string, number or boolean like the sample, provided that it has no such tag.
Value probe_primitive_to_string(const Realm *realm, Value sample);
