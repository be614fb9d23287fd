// Property access for sites too varied to cache, as far as it can go without running a script.
//
// None throws or needs the top frame. Empty or false means that nothing was done.
#pragma once

#include "runtime/strings/key.h"

Value probe_get_named(Vm *vm, Value base, const void *atom_or_symbol);
// For when that has failed: the getter to call, or empty.
Value probe_getter(Vm *vm, Value base, const void *atom_or_symbol);
Value probe_get(Vm *vm, Value base, Value key);
// The prototype is the realm's String.prototype.
Value probe_get_from_string(Vm *vm, Value string, Value key, const Object *prototype);
Value probe_has(Vm *vm, Value base, Value key);
bool probe_put_named(Vm *vm, Value base, const void *atom_or_symbol, Value value);
bool probe_put(Vm *vm, Value base, Value key, Value value);
// The base is an object.
bool probe_define(Vm *vm, Value base, Value key, Value value);
Value probe_has_own(Vm *vm, Value base, Value key);
// As the runtime call has_with_binding. The base is an object, and the name an atom.
Value probe_has_with_binding(Vm *vm, Value base, Value name);
// For sites that meet the private names of several classes, as in a mixin.
Value probe_get_private(Vm *vm, Value base, Value name);
bool probe_put_private(Vm *vm, Value base, Value name, Value value);
bool probe_define_private(Vm *vm, Value base, Value name, Value value);
// This one always has the answer.
bool probe_has_private(const Object *object, const Symbol *name);
