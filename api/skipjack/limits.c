// Memory limits, time limits and interrupts.
#include "api/core/call.h"
#include "api/core/stops.h"
#include "runtime/heap/quota.h"
#include "runtime/limits/watchdog.h"

#include <JavaScriptCore/JSContextRefPrivate.h>
#include <skipjack/skipjack.h>

_Static_assert((int)kSJStopReasonNone == STOP_NONE && (int)kSJStopReasonInterrupt == STOP_INTERRUPT
        && (int)kSJStopReasonTimeLimit == STOP_TIME && (int)kSJStopReasonMemoryLimit == STOP_MEMORY,
    "The public reasons are the runtime's");

bool SJContextGroupSetMemoryLimit(JSContextGroupRef group, size_t bytes)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    return quota_set(group->vm, bytes);
}

bool SJContextGroupSetTimeLimit(JSContextGroupRef group, double seconds)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    group_from_handle(group)->has_compatible_time_limit = false;
    if (seconds != 0)
        return watchdog_set_limit(group->vm, (TimeLimit) { .milliseconds = seconds * 1e3 });
    watchdog_clear_limit(group->vm);
    return true;
}

// The group stays locked: this may be the middle of a built-in, where no other call can run.
static bool ask_host_to_stop(Vm *vm)
{
    const Group *group = vm_group(vm);
    JSContextRef context = vm_context(vm);
    bool should_stop;
    WHILE_PARKED(should_stop = group->should_terminate(context, group->should_terminate_data));
    return should_stop;
}

void JSContextGroupSetExecutionTimeLimit(
    JSContextGroupRef handle, double limit, JSShouldTerminateCallback callback, void *context)
{
    Group *group = group_from_handle(handle);
    GROUP_LOCK_SCOPE(group);
    group->should_terminate = callback;
    group->should_terminate_data = context;
    group->has_compatible_time_limit = watchdog_set_limit(group->vm,
        (TimeLimit) { .milliseconds = limit * 1e3,
            .counts_cpu_time = true,
            .should_stop = callback ? ask_host_to_stop : NULL });
}

void JSContextGroupClearExecutionTimeLimit(JSContextGroupRef group)
{
    SJContextGroupSetTimeLimit(group, 0);
}

void SJContextGroupInterrupt(JSContextGroupRef group)
{
    vm_request_termination(group->vm);
}

SJStopReason SJContextGetStopReason(JSContextRef context, JSValueRef exception)
{
    GROUP_LOCK_SCOPE(context->group);
    return (SJStopReason)stops_find_reason(context->group, value_from_handle(exception));
}
