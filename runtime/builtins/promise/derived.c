// The promise that `then` returns for a plain promise. One cell is that promise and each of the
// jobs that lead to settling it, since long chains are limited by the memory that they touch.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/promise.h"

_Static_assert(offsetof(Promise, has_several_reactions) < offsetof(Job, promise_step)
        && sizeof(Promise) <= offsetof(Job, next),
    "a promise fits in front of a job's own fields");

enum {
    // While it waits, `operand` and `outcome` are the handlers for fulfilment and for rejection.
    // Once it is queued, `operand` is the one to call.
    STEP_REACT = 1,
    STEP_FOLLOW, // `operand` is the promise that the handler returned, which was plain then.
};

static ALWAYS_INLINE void react_to(
    Vm *vm, Promise *promise, Job *job, Value on_fulfilled, Value on_rejected)
{
    job->promise_step = STEP_REACT;
    job->operand = on_fulfilled;
    job->outcome = on_rejected;
    if (UNLIKELY(promise->state == PROMISE_REJECTED))
        promise_react(vm, promise, job);
    else
        promise_react_unless_rejected(vm, promise, job);
}

Promise *plain_promise_then(
    Vm *vm, Realm *realm, Promise *promise, Value on_fulfilled, Value on_rejected)
{
    Job *job = HEAP_NEW(Job);
    Promise *derived = (Promise *)job;
    derived->object.structure = promise->object.structure;
    job->realm = realm;
    react_to(vm, promise, job, on_fulfilled, on_rejected);
    return derived;
}

// ECMA-262 #sec-newpromisereactionjob and #sec-newpromiseresolvethenablejob
bool derived_promise_run_step(Vm *vm, Job *job)
{
    Promise *derived = (Promise *)job;
    Value operand = job->operand;
    job->operand = VALUE_EMPTY;
    if (job->promise_step == STEP_FOLLOW) {
        if (!promise_is_plain(vm, job->realm, operand))
            return promise_follow(vm, derived, operand, VALUE_EMPTY);
        react_to(vm, value_as_cell(operand), job, VALUE_UNDEFINED, VALUE_UNDEFINED);
        return true;
    }
    Value result = job_take_outcome(job);
    if (value_is_callable(operand))
        result = CALL(operand, VALUE_UNDEFINED, result);
    else if (job->is_rejection)
        result = throw_value(vm, result);
    if (!result || !promise_is_known_to_be_plain(job->realm, result)
        || result == value_from_cell(derived))
        return promise_settle_inline(vm, derived, result);
    job->promise_step = STEP_FOLLOW;
    HEAP_SET(job->operand, result);
    job_enqueue(vm, job);
    return true;
}
