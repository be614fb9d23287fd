// Reads properties without running a script.
#pragma once

#include "runtime/objects/object.h"

// The value of an own or inherited data property; otherwise undefined. Can throw.
Value peek_data_property(Vm *vm, Object *object, PropertyKey key);

// Appends own keys, but none of the indices of an array, a string or a typed array. The object is
// not a proxy. Can throw.
bool list_named_keys(Vm *vm, Object *object, KeyList *keys);
