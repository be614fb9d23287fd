// Proxy objects.
#pragma once

#include "runtime/objects/function.h"

typedef struct Proxy {
    NativeFunction function; // Only its Object is used unless the target is callable.
    Object *target, *handler; // NULL once revoked.
} Proxy;

// Never fails.
Proxy *proxy_create(Vm *vm, Object *target, Object *handler);

// Throws a TypeError if the proxy has been revoked.
Object *proxy_target(Vm *vm, const Proxy *proxy);
