// How a promise is resolved and settled, and how it runs its reactions.
#include "runtime/builtins/promise/promise.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"

const ObjectClass promise_class = { .name = "Promise", .size = sizeof(Promise) };

Promise *promise_create(Vm *vm)
{
    return promise_create_in(vm, vm_realm(vm));
}

static ALWAYS_INLINE void trigger_reaction(Vm *vm, const Promise *promise, Job *reaction)
{
    reaction->is_rejection = promise->state == PROMISE_REJECTED;
    HEAP_SET(reaction->outcome, promise->result);
    job_enqueue(vm, reaction);
}

static void promise_finish(Vm *vm, Promise *promise, PromiseState state, Value result)
{
    ASSERT(promise->state == PROMISE_PENDING);
    Job *oldest = NULL;
    for (Job *reaction = promise->reactions, *older; reaction; reaction = older) {
        older = reaction->next;
        reaction->next = oldest; // Needs no barrier: queuing the job replaces it.
        oldest = reaction;
    }
    promise->state = state;
    HEAP_SET(promise->result, result);
    for (Job *reaction = oldest, *newer; reaction; reaction = newer) {
        newer = reaction->next;
        trigger_reaction(vm, promise, reaction);
    }
}

void promise_fulfill(Vm *vm, Promise *promise, Value value)
{
    promise_finish(vm, promise, PROMISE_FULFILLED, value);
}

void promise_reject(Vm *vm, Promise *promise, Value reason)
{
    promise_finish(vm, promise, PROMISE_REJECTED, reason);
    if (!promise->is_handled && vm->rejection_tracker)
        vm->rejection_tracker->track(vm, promise);
}

void promise_react(Vm *vm, Promise *promise, Job *reaction)
{
    bool was_unhandled = promise->state == PROMISE_REJECTED && !promise->is_handled;
    promise->is_handled = true;
    if (promise->state == PROMISE_PENDING) {
        HEAP_SET(reaction->next, promise->reactions);
        HEAP_SET(promise->reactions, reaction);
    } else
        trigger_reaction(vm, promise, reaction);
    if (was_unhandled && vm->rejection_tracker)
        vm->rejection_tracker->track(vm, promise);
}

static bool adopt_outcome(Vm *vm, Job *job)
{
    return promise_settle(vm, value_as_cell(job->values[0]), job_outcome(vm, job));
}

// ECMA-262 #sec-newpromiseresolvethenablejob
static bool follow_thenable(Vm *vm, Job *job)
{
    Value promise = job->values[0], thenable = job->values[1], then = job->values[2];
    if (promise_then_is_untouched(vm, thenable, then)) {
        promise_react(vm, value_as_cell(thenable), job_create(vm, adopt_outcome, promise, 0, 0));
        return true;
    }
    PromiseCapability capability = promise_capability_of(vm, value_as_cell(promise));
    return CALL(then, thenable, capability.resolve, capability.reject)
        || promise_capability_settle(vm, &capability, VALUE_THROWN);
}

// ECMA-262 #sec-promise-resolve-functions. Where those reject, this throws.
static void promise_resolve_with(Vm *vm, Promise *promise, Value resolution)
{
    Value then = VALUE_UNDEFINED;
    if (resolution == value_from_cell(promise))
        then = throw_error(vm, ERROR_TYPE, "Cannot resolve a promise with itself");
    else if (value_is_object(resolution))
        then = object_get(vm, value_as_object(resolution), KEY(then));
    if (vm_has_exception(vm))
        return;
    if (value_is_callable(then))
        job_enqueue(
            vm, job_create(vm, follow_thenable, value_from_cell(promise), resolution, then));
    else
        promise_fulfill(vm, promise, resolution);
}

bool promise_settle(Vm *vm, Promise *promise, Value result)
{
    if (!vm_has_exception(vm) && !value_is_object(result)) {
        promise_fulfill(vm, promise, result);
        return true;
    }
    if (!vm_has_exception(vm))
        promise_resolve_with(vm, promise, result);
    if (vm_has_exception(vm))
        promise_reject(vm, promise, TRY(vm_catch(vm)));
    return true;
}

Value promise_resolve(Vm *vm, Value constructor, Value value)
{
    Realm *realm = vm_realm(vm);
    if (is_promise_constructor(realm, constructor)) {
        if (promise_is_plain(vm, realm, value))
            return value;
        if (!value_is_object(value)) {
            Promise *promise = promise_create_in(vm, realm);
            promise->state = PROMISE_FULFILLED;
            promise->result = value;
            return value_from_cell(promise);
        }
    }
    if (value_has_class(value, &promise_class)
        && TRY(object_get(vm, value_as_object(value), KEY(constructor))) == constructor)
        return value;
    PromiseCapability capability;
    TRY(promise_capability_create_private(vm, constructor, &capability));
    return promise_capability_settle(vm, &capability, value);
}

bool promise_await(Vm *vm, Value value, Job *reaction)
{
    if (!value_is_object(value)) {
        HEAP_SET(reaction->outcome, value);
        job_enqueue(vm, reaction);
        return true;
    }
    Value promise
        = TRY(promise_resolve(vm, value_from_cell(INTRINSIC(promise_constructor)), value));
    promise_react(vm, value_as_cell(promise), reaction);
    return true;
}
