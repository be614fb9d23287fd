// Promises of any constructor, with the functions that settle them.
#pragma once

#include "runtime/builtins/promise/promise.h"

typedef struct PromiseCapability {
    Value promise;
    Value resolve, reject; // Both empty in a bare one, whose promise is settled directly.
} PromiseCapability;

// ECMA-262 #sec-createresolvingfunctions. Never fails.
PromiseCapability promise_capability_of(Vm *vm, Promise *promise);

// For one that promise_capability_of has made: its functions act as if they had been called.
void promise_capability_disarm(const PromiseCapability *capability);

// ECMA-262 #sec-newpromisecapability
bool promise_capability_create(Vm *vm, Value constructor, PromiseCapability *capability);

// For one that is settled once, and whose functions no script sees: it is bare if the constructor
// is the realm's own.
bool promise_capability_create_private(Vm *vm, Value constructor, PromiseCapability *capability);

// Like promise_settle. Returns the promise, or throws what the capability's function does.
Value promise_capability_settle(Vm *vm, const PromiseCapability *capability, Value result);

// Whether `then`, got from this value, is the built-in one and would make a plain promise with no
// script seeing it do so. A caller that ignores that promise may use promise_react instead.
bool promise_then_is_untouched(Vm *vm, Value promise, Value then);
