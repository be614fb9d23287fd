// How a stopped script looks to its host, and what a stop leaves behind.
#include "api/core/stops.h"

#include "runtime/caches/cache.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/reserve.h"
#include "runtime/limits/watchdog.h"
#include "runtime/profiling/sampler.h"
#include "runtime/strings/string.h"

// Scripts that keep what they are given must not use up the reserve, call by call.
static COLD bool check_reserve(Vm *vm)
{
    ReserveLevel level = reserve_restore(vm);
    if (level == RESERVE_LOW)
        vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
    return level != RESERVE_SPENT || vm_stop(vm, STOP_MEMORY);
}

bool stops_begin_outermost_call(Group *group)
{
    Vm *vm = group->vm;
    __atomic_fetch_and(
        &vm->interrupts, ~(INTERRUPTS_THAT_STOP | INTERRUPT_SAMPLES), __ATOMIC_SEQ_CST);
    vm->calls.unfinished_stop = STOP_NONE;
    if (vm->heap.quota)
        quota_begin_outermost_call(vm);
    if (vm->watchdog)
        watchdog_start(vm);
    if (vm->sampler)
        sampler_begin_call(vm);
    return !vm->heap.has_drawn_on_reserve || check_reserve(vm);
}

void stops_drop_jobs(Group *group)
{
    group->vm->first_job = group->vm->last_job = NULL;
    group->rejections = (Rejections) { 0 };
}

static void release_leftovers(Group *group, StopReason reason)
{
    Vm *vm = group->vm;
    stops_drop_jobs(group);
    if (reason != STOP_MEMORY)
        return;
    group->job_exceptions = NULL; // No script could let go of what they keep alive.
    vm_clear_dead_registers(vm);
    megamorphic_cache_clear(vm);
    subsystems_trim(vm);
}

Value stops_take_exception(Group *group)
{
    Vm *vm = group->vm;
    StopReason reason = vm->calls.unfinished_stop ? vm->calls.unfinished_stop : vm->stop_reason;
    if (!group->stop_exceptions[reason])
        group->stop_exceptions[reason]
            = value_from_cell(string_from_ascii(vm, "JavaScript execution terminated."));
    bool spares_jobs = stops_spare_jobs(group);
    vm_clear_exception(vm);
    vm->calls.unfinished_stop = vm->calls.depth > 1 ? reason : STOP_NONE;
    if (vm->calls.unfinished_stop)
        vm_request_interrupt(vm, INTERRUPT_TERMINATE);
    else if (spares_jobs)
        watchdog_start(vm);
    else
        release_leftovers(group, reason);
    return group->stop_exceptions[reason];
}

StopReason stops_find_reason(const Group *group, Value exception)
{
    for (StopReason reason = 0; reason < COUNT_OF(group->stop_exceptions); reason++) {
        if (group->stop_exceptions[reason] == exception)
            return reason;
    }
    return STOP_NONE;
}
