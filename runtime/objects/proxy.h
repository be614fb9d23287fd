// The layout of a proxy.
#pragma once

#include "runtime/objects/function.h"

typedef struct Proxy {
    NativeFunction function; // Only its Object is used unless the target is callable.
    Object *target, *handler; // NULL once revoked.
} Proxy;
