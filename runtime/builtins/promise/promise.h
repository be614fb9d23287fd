// Promises, as the rest of the engine uses them.
#pragma once

#include "runtime/execution/jobs.h"
#include "runtime/realm.h"

typedef enum PromiseState { PROMISE_PENDING, PROMISE_FULFILLED, PROMISE_REJECTED } PromiseState;

typedef struct Promise {
    Object object;
    union {
        Job *reactions; // While pending; the newest first.
        Value result;
    };
    uint8_t state;
    bool is_handled;
} Promise;

struct RejectionTracker {
    // Told when a promise is rejected with no handler, and again if it gets one later; is_handled
    // says which. It may neither run a script nor throw.
    void (*track)(Vm *vm, Promise *promise);
};

extern const ObjectClass promise_class;

// A pending promise of the running realm, with no resolving functions: its creator must settle it
// at most once. Never fails.
Promise *promise_create(Vm *vm);

static ALWAYS_INLINE Promise *promise_create_in(Vm *vm, Realm *realm)
{
    Structure *structure = realm_structure(vm, realm, INTRINSIC_promise_prototype, &promise_class);
    Promise *promise = HEAP_NEW(Promise);
    promise->object.structure = structure;
    return promise;
}

static inline bool is_promise_constructor(const Realm *realm, Value value)
{
    return value == value_from_cell(realm->intrinsics[INTRINSIC_promise_constructor]);
}

// Whether promises have the `then`, `constructor` and species that the realm gave them. Any change
// to that fires a watchpoint.
bool promise_protocol_is_untouched(Vm *vm, Realm *realm);

static inline bool has_promise_structure(const Realm *realm, Value value)
{
    return value_is_cell(value)
        && value_as_object(value)->structure
        == realm->instance_structures[INTRINSIC_promise_prototype];
}

// A *plain* promise is of this realm, has no properties of its own, and follows that protocol.
static inline bool promise_is_known_to_be_plain(const Realm *realm, Value value)
{
    return has_promise_structure(realm, value) && realm->promise_protocol.state == VALIDITY_HOLDS;
}

static inline bool promise_is_plain(Vm *vm, Realm *realm, Value value)
{
    return LIKELY(promise_is_known_to_be_plain(realm, value))
        || (has_promise_structure(realm, value) && promise_protocol_is_untouched(vm, realm));
}

// Neither runs a script or fails.
void promise_fulfill(Vm *vm, Promise *promise, Value value);
void promise_reject(Vm *vm, Promise *promise, Value reason);

// Takes the pending exception and rejects with it; with none, resolves with `result`, which may be
// a thenable. Returns false only on termination.
bool promise_settle(Vm *vm, Promise *promise, Value result);

// Queues the job, with its outcome set, once the promise has settled. Never fails.
void promise_react(Vm *vm, Promise *promise, Job *reaction);

// ECMA-262 #await, less the suspension. If it throws, the reaction never runs.
bool promise_await(Vm *vm, Value value, Job *reaction);

// ECMA-262 #sec-promise-resolve
Value promise_resolve(Vm *vm, Value constructor, Value value);
// Promise.resolve.
Value promise_static_resolve(Vm *vm, const Arguments *args);
