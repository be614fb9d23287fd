// How a promise is resolved and settled, and how it runs its reactions.
#include "runtime/builtins/promise/promise.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"

const ObjectClass promise_class = { .name = "Promise", .size = sizeof(Promise) };

Promise *promise_create(Vm *vm)
{
    return promise_create_in(vm, vm_realm(vm));
}

void reactions_trigger(Vm *vm, Job *reactions, bool is_rejection, Value outcome)
{
    Job *oldest = NULL;
    for (Job *reaction = reactions, *older; reaction; reaction = older) {
        older = reaction->next;
        reaction->next = oldest; // Needs no barrier: queuing the job replaces it.
        oldest = reaction;
    }
    for (Job *reaction = oldest, *newer; reaction; reaction = newer) {
        newer = reaction->next;
        reaction_trigger(vm, reaction, is_rejection, outcome);
    }
}

void promise_reject(Vm *vm, Promise *promise, Value reason)
{
    ASSERT(promise->state == PROMISE_PENDING);
    reactions_trigger(vm, promise->reactions, true, reason);
    promise->state = PROMISE_REJECTED;
    HEAP_SET(promise->result, reason);
    if (!promise->is_handled && vm->rejection_tracker)
        vm->rejection_tracker->track(vm, promise);
}

void promise_react(Vm *vm, Promise *promise, Job *reaction)
{
    if (LIKELY(promise->state != PROMISE_REJECTED))
        return promise_react_unless_rejected(vm, promise, reaction);
    bool was_handled = promise->is_handled;
    promise->is_handled = true;
    reaction_trigger(vm, reaction, true, promise->result);
    if (!was_handled && vm->rejection_tracker)
        vm->rejection_tracker->track(vm, promise);
}

// `then` is empty if the thenable was a plain promise.
enum { FOLLOWER, THENABLE, THEN };

static bool adopt_outcome(Vm *vm, Job *job)
{
    return promise_settle_inline(vm, value_as_cell(job->values[FOLLOWER]), job_outcome(vm, job));
}

bool promise_follow(Vm *vm, Promise *promise, Value thenable, Value then)
{
    PromiseCapability capability = promise_capability_of(vm, promise);
    Value result = then
        ? CALL(then, thenable, capability.resolve, capability.reject)
        : promise_then(vm, value_as_cell(thenable), capability.resolve, capability.reject);
    return result || promise_capability_settle(vm, &capability, VALUE_THROWN);
}

// ECMA-262 #sec-newpromiseresolvethenablejob
static bool follow_thenable(Vm *vm, Job *job)
{
    Value thenable = job->values[THENABLE], then = job->values[THEN];
    if (then ? !promise_then_is_untouched(vm, thenable, then)
             : !promise_is_plain(vm, job->realm, thenable))
        return promise_follow(vm, value_as_cell(job->values[FOLLOWER]), thenable, then);
    job->run = adopt_outcome;
    job->values[THENABLE] = VALUE_EMPTY;
    promise_react(vm, value_as_cell(thenable), job);
    return true;
}

// ECMA-262 #sec-promise-resolve-functions. Where those reject, this throws.
static void promise_resolve_with(Vm *vm, Promise *promise, Value resolution)
{
    Value then = VALUE_EMPTY;
    if (resolution == value_from_cell(promise))
        throw_error(vm, ERROR_TYPE, "Cannot resolve a promise with itself");
    else if (!promise_is_plain(vm, vm_realm(vm), resolution))
        then = object_get(vm, value_as_object(resolution), KEY(then));
    if (vm_has_exception(vm))
        return;
    if (!then || value_is_callable(then))
        job_enqueue(
            vm, job_create(vm, follow_thenable, value_from_cell(promise), resolution, then));
    else
        promise_fulfill(vm, promise, resolution);
}

bool promise_settle(Vm *vm, Promise *promise, Value result)
{
    if (!vm_has_exception(vm) && value_is_known_to_lack_then(vm, result)) {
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
        if (value_is_known_to_lack_then(vm, value)) {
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
    if (value_is_known_to_lack_then(vm, value)) {
        reaction_trigger(vm, reaction, false, value);
        return true;
    }
    Value promise
        = TRY(promise_resolve(vm, value_from_cell(INTRINSIC(promise_constructor)), value));
    promise_react(vm, value_as_cell(promise), reaction);
    return true;
}
