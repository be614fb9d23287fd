// Promises, as the rest of the engine uses them.
#pragma once

#include "runtime/caches/cache.h"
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
    bool has_several_reactions; // Spares a read of the first, which is seldom in the cache.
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

// Whether resolving a promise with it is sure to fulfil that promise, and to run no script.
static ALWAYS_INLINE bool value_is_known_to_lack_then(const Vm *vm, Value value)
{
    const Object *object = value_as_cell(value);
    return !value_is_object(value)
        || (object->structure->object_class != &promise_class
            && megamorphic_peek(vm, object, KEY(then)) == VALUE_UNDEFINED);
}

static ALWAYS_INLINE void reaction_trigger(Vm *vm, Job *reaction, bool is_rejection, Value outcome)
{
    if (is_rejection && reaction->promise_step)
        HEAP_SET(reaction->operand, reaction->outcome);
    reaction->is_rejection = is_rejection;
    HEAP_SET(reaction->outcome, outcome);
    job_enqueue(vm, reaction);
}

// Takes them with the newest first.
void reactions_trigger(Vm *vm, Job *reactions, bool is_rejection, Value outcome);

// Neither runs a script or fails.
static ALWAYS_INLINE void promise_fulfill(Vm *vm, Promise *promise, Value value)
{
    ASSERT(promise->state == PROMISE_PENDING);
    Job *reactions = promise->reactions;
    bool has_several = promise->has_several_reactions;
    promise->state = PROMISE_FULFILLED;
    HEAP_SET(promise->result, value);
    if (UNLIKELY(has_several))
        reactions_trigger(vm, reactions, false, value);
    else if (reactions)
        reaction_trigger(vm, reactions, false, value);
}
void promise_reject(Vm *vm, Promise *promise, Value reason);

// Takes the pending exception and rejects with it; with none, resolves with `result`, which may be
// a thenable. Returns false only on termination.
bool promise_settle(Vm *vm, Promise *promise, Value result);

static ALWAYS_INLINE bool promise_settle_inline(Vm *vm, Promise *promise, Value result)
{
    if (vm_has_exception(vm) || !value_is_known_to_lack_then(vm, result))
        return promise_settle(vm, promise, result);
    promise_fulfill(vm, promise, result);
    return true;
}

// As promise_react, for a promise that has not been rejected. So it never calls the host.
static ALWAYS_INLINE void promise_react_unless_rejected(Vm *vm, Promise *promise, Job *reaction)
{
    promise->is_handled = true;
    if (promise->state != PROMISE_PENDING)
        return reaction_trigger(vm, reaction, false, promise->result);
    promise->has_several_reactions = promise->reactions;
    HEAP_SET(reaction->next, promise->reactions);
    HEAP_SET(promise->reactions, reaction);
}

// Queues the job, with its outcome set, once the promise has settled. Never fails.
void promise_react(Vm *vm, Promise *promise, Job *reaction);

// The body of #sec-newpromiseresolvethenablejob. An empty `then` stands for the built-in one.
bool promise_follow(Vm *vm, Promise *promise, Value thenable, Value then);

// ECMA-262 #await, less the suspension. If it throws, the reaction never runs.
bool promise_await(Vm *vm, Value value, Job *reaction);

// ECMA-262 #sec-promise-resolve
Value promise_resolve(Vm *vm, Value constructor, Value value);
// Promise.prototype.then, after its check of `this`.
Value promise_then(Vm *vm, Promise *promise, Value on_fulfilled, Value on_rejected);
// Likewise for a plain promise of the realm. It never fails, and calls the host only if that
// promise has been rejected.
Promise *plain_promise_then(
    Vm *vm, Realm *realm, Promise *promise, Value on_fulfilled, Value on_rejected);

// The built-ins that optimized code looks for.
Value promise_prototype_then(Vm *vm, const Arguments *args);
Value promise_prototype_catch(Vm *vm, const Arguments *args);
Value promise_static_resolve(Vm *vm, const Arguments *args);
