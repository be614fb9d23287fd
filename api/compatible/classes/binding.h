// What a host's class becomes in one realm.
#pragma once

#include "api/compatible/classes/host_class.h"
#include "runtime/realm.h"

// It holds its class, and lives while its prototype or any of its objects does.
typedef struct ClassBinding {
    ObjectClass object_class; // First, so that structures keep the binding alive.
    JSClassRef host_class;
    Realm *realm;
    struct ClassBinding *parent;
    Object *prototype; // Object.prototype if the class has none of its own.
    Structure *structure;
    PropertyKey keys[]; // Of the class's members.
} ClassBinding;

// In the running realm. Throws for lack of memory.
ClassBinding *class_binding_of(Vm *vm, JSClassRef host_class);
