// The three kinds of coroutine.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/saved_frame.h"

// An async function with no `await` has only its promise in place of this.
typedef struct AsyncCall {
    Coroutine coroutine; // An internal cell, not an object.
    Promise *promise;
} AsyncCall;

extern const ObjectClass async_generator_class;

// Reactions to what a coroutine awaits. It is their first value.
bool async_call_continue(Vm *vm, Job *job);
bool async_generator_continue(Vm *vm, Job *job);

// For an `await` that would end the running job. If the only queued job is an async generator's,
// and would just fulfil the awaited promise, this does that and returns the result. Otherwise
// empty.
Value async_generator_answer_now(Vm *vm, Value awaited);

// For optimized code: the part of an awaiting suspend that concerns the promise, for a value that
// is no object or is a plain promise. Returns what the frame returns, or empty having done nothing.
Value coroutine_try_await(Vm *vm, Coroutine *coroutine, Value value);
