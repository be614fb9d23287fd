// The well-known symbols through which a class's name, conversions and instanceof take effect.
#pragma once

#include "api/compatible/classes/host_object.h"

bool host_class_serves_symbol(const HostClass *host_class, PropertyKey key);

// For a key that the class serves. Throws for lack of memory.
Value host_class_symbol_value(Vm *vm, const HostClass *host_class, PropertyKey key);
