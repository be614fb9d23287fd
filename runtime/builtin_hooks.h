// What the core of the runtime needs from built-ins, which define it.
#pragma once

#include "runtime/realm.h"

// For new_regexp. `cache` is the literal's own, and starts NULL.
Value regexp_create_from_literal(Vm *vm, String *pattern, String *flags, void **cache);

// For get_import: a binding's current value, or empty in its dead zone.
Value module_binding_read(Value binding);

Value object_prototype_to_string(Vm *vm, const Arguments *args);
Value function_prototype_apply(Vm *vm, const Arguments *args);
Value function_prototype_has_instance(Vm *vm, const Arguments *args);

// Empty unless the value is a bound function.
Value bound_function_target(Value value);

// ECMA-262 #sec-getfunctionrealm and #sec-isarray. Both throw for a revoked proxy.
Realm *get_function_realm(Vm *vm, Value callable);
bool is_array(Vm *vm, Value value);
