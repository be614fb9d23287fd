// How a call to an async function goes on after an await, and how it ends.
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/runtime_calls.h"
#include "support/prefetch.h"

bool async_call_continue(Vm *vm, Job *job)
{
    AsyncCall *call = value_as_cell(job->values[0]);
    const Job *next = vm->first_job;
    if (next && job_runs(next, async_call_continue)) {
        const Coroutine *coroutine = value_as_cell(next->values[0]);
        prefetch_range(coroutine->saved, coroutine->saved + coroutine->register_count);
    }
    // The code catches whatever it throws, so this fails only if it cannot run at all.
    return coroutine_resume_with_outcome(vm, &call->coroutine, job)
        || promise_settle(vm, call->promise, VALUE_THROWN);
}

static Promise *promise_of_call(Value coroutine)
{
    void *cell = value_as_cell(coroutine);
    return cell_type(cell) == CELL_INTERNAL ? ((AsyncCall *)cell)->promise : cell;
}

Value runtime_async_resolve(Vm *vm, const Value *values, uint32_t count)
{
    Promise *promise = promise_of_call(values[0]);
    TRY(promise_settle(vm, promise, values[1]));
    return value_from_cell(promise);
}

Value runtime_async_reject(Vm *vm, const Value *values, uint32_t count)
{
    Promise *promise = promise_of_call(values[0]);
    promise_reject(vm, promise, values[1]);
    return value_from_cell(promise);
}
