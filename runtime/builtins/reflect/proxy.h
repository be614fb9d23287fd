// Making proxies, and seeing through them.
#pragma once

#include "runtime/objects/proxy.h"

// Never fails.
Proxy *proxy_create(Vm *vm, Object *target, Object *handler);

// Throws a TypeError if the proxy has been revoked.
Object *proxy_target(Vm *vm, const Proxy *proxy);

// Whether a target that is extensible, and has the property, lets a trap say that it has any value,
// or else that it is absent.
static inline bool property_leaves_trap_free(const Property *property, bool says_absent)
{
    return property->attributes & (PROPERTY_CONFIGURABLE | (says_absent ? 0 : PROPERTY_WRITABLE));
}

// These two run no script, and give false where they cannot tell.

// Likewise for any target, and a key that is a string or a symbol.
bool probe_trap_is_free(Vm *vm, const Object *target, Value key, Value says_absent);
// Whether setting one of the object's own data properties for this receiver comes to a plain store:
// the receiver is the object, or a proxy of it whose handler does not watch definitions.
bool probe_stores_through(Vm *vm, Value receiver, const Object *object);
