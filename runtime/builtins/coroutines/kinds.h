// The three kinds of coroutine.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/saved_frame.h"

// An async function with no `await` has only its promise in place of this. An async generator
// starts with one.
typedef struct AsyncCall {
    Coroutine coroutine; // An async function's is an internal cell, not an object.
    Promise *promise; // An async generator's is that of the request being served, or NULL.
    Job *continuation; // Made at the first `await`, and used for each one.
} AsyncCall;

extern const ObjectClass async_generator_class;

// For yield*. Returns whether the runtime can step the iterator without resuming the generator.
bool generator_begin_delegation(Vm *vm, Generator *generator, Value iterator, Value next);

// Reactions to what a coroutine awaits. It is their first value.
bool async_call_continue(Vm *vm, Job *job);
bool async_generator_continue(Vm *vm, Job *job);

// For an `await` that would end the running job. If the only queued job is an async generator's,
// and would just fulfil the awaited promise, this does that and returns the result. Otherwise
// empty. It never throws.
Value async_generator_answer_now(Vm *vm, Realm *realm, Value awaited);

// For optimized code: the part of an awaiting suspend that concerns the promise, for a value that
// has no `then` or is a plain promise. Returns what the frame returns, or empty having done
// nothing.
Value coroutine_try_await(Vm *vm, Coroutine *coroutine, Value value);
