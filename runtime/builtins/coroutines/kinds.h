// The three kinds of coroutine.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/saved_frame.h"

typedef struct AsyncCall {
    Coroutine coroutine; // An internal cell, not an object.
    Promise *promise;
} AsyncCall;

extern const ObjectClass generator_class, async_generator_class;

// Reactions to what a coroutine awaits. It is their first value.
bool async_call_continue(Vm *vm, Job *job);
bool async_generator_continue(Vm *vm, Job *job);
