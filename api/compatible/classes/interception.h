// The properties that a host's class serves through its callbacks and static tables.
#pragma once

#include "api/compatible/classes/host_object.h"

// What each binding's ObjectClass starts as.
extern const ObjectClass intercepting_host_class;

// Appends the object's own enumerable string keys, perhaps with repeats, and runs no getter.
bool host_enumerable_keys(Vm *vm, HostObject *object, KeyList *keys);

// Keeps the first of each key, from `start` on. Throws for lack of memory.
bool keys_remove_repeats(Vm *vm, KeyList *keys, uint32_t start);

// The own_keys method.
bool host_own_keys(Vm *vm, Object *object, KeyList *keys);
