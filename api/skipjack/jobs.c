// Running jobs by hand, and looking at promises.
#include "api/core/call.h"
#include "api/core/job_exceptions.h"
#include "api/core/rejections.h"
#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/promise/promise.h"
#include "support/os/clock.h"

#include <skipjack/skipjack.h>

void SJContextGroupSetRunsJobsAutomatically(JSContextGroupRef handle, bool automatically)
{
    Group *group = group_from_handle(handle);
    GROUP_LOCK_SCOPE(group);
    group->leaves_jobs_to_host = !automatically;
}

bool SJContextGroupHasJobs(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    return group->vm->first_job || group->job_exceptions || group->rejections.first;
}

static bool run_jobs(Vm *vm)
{
    Group *group = vm_group(vm);
    if (call_chain_is_nested(vm))
        return true;
    if (group->job_exceptions)
        return throw_value(vm, job_exceptions_take(group));
    do
        TRY(jobs_run(vm));
    while (TRY(rejection_report_next(group)));
    return true;
}

bool SJContextRunJobs(JSContextRef context, JSValueRef *exception)
{
    return API_CALL(context, exception, run_jobs(vm));
}

bool SJContextSettleAsyncWaits(JSContextRef context, double seconds)
{
    double deadline = monotonic_milliseconds() + (seconds > 0 ? seconds * 1e3 : 0);
    return API_CALL(context, NULL, async_waits_are_pending(vm) && async_waits_settle(vm, deadline));
}

SJPromiseState SJValueGetPromiseState(JSContextRef context, JSValueRef value, JSValueRef *result)
{
    GROUP_LOCK_SCOPE(context->group);
    if (!value_has_class(value_from_handle(value), &promise_class))
        return kSJPromiseStateNone;
    const Promise *promise = value_as_cell(value_from_handle(value));
    if (promise->state == PROMISE_PENDING)
        return kSJPromiseStatePending;
    if (result)
        *result = handle_from_value(context->group->vm, promise->result);
    return promise->state == PROMISE_FULFILLED ? kSJPromiseStateFulfilled : kSJPromiseStateRejected;
}
