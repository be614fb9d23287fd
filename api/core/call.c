// What happens each time control passes between a host and a group.
#include "api/core/call.h"

#include "api/core/job_exceptions.h"
#include "api/core/rejections.h"
#include "api/core/stops.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/execution/jobs.h"
#include "runtime/limits/watchdog.h"

// Returns the mode that the host had set.
static ALWAYS_INLINE FloatMode use_standard_float_mode(void)
{
    FloatMode mode = float_mode_get();
    if (UNLIKELY(mode != FLOAT_MODE_STANDARD))
        float_mode_set(FLOAT_MODE_STANDARD);
    return mode;
}

bool api_enter(ApiCall *call, JSContextRef context)
{
    Group *group = call->group = context->group;
    Vm *vm = group->vm;
    call->lock = vm_lock(vm, call);
    call->fails_with_jobs = false;
    call->host_float_mode = use_standard_float_mode();
    vm->host_epoch++;
    if (!group->depth++
        && UNLIKELY(vm->watchdog || vm->heap.quota || vm->sampler || vm->heap.has_drawn_on_reserve
            || __atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED))
        && !stops_begin_outermost_call(group))
        return call->has_entered = false;
    return call->has_entered = vm_enter(vm, context->realm, &call->entry);
}

static COLD void report_exception(Group *group, JSValueRef *slot)
{
    Vm *vm = group->vm;
    Value thrown = vm->is_terminating ? stops_take_exception(group) : vm_catch(vm);
    if (slot)
        *slot = handle_from_value(vm, thrown);
}

static bool has_deferred_work(const Group *group)
{
    const Vm *vm = group->vm;
    return vm->first_job || weak_refs_keep_targets(vm) || group->rejections.first
        || __atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED);
}

// Returns the first exception if the call can take it, or else empty. The rest wait for the host.
static Value run_automatic_jobs(Group *group, bool takes_exception)
{
    Vm *vm = group->vm;
    Value first = VALUE_EMPTY;
    while (!vm->is_terminating) {
        if (jobs_run(vm)) {
            if (!rejection_report_next(group))
                break;
            vm_catch(vm); // As in JavaScriptCore, what that callback throws is ignored.
        } else if (takes_exception && !first) {
            first = vm_catch(vm);
        } else if (!vm->is_terminating) {
            job_exceptions_add(group, vm_catch(vm));
        }
    }
    if (!first || !vm->is_terminating)
        return first;
    job_exceptions_add(group, first); // The stop takes its place.
    return VALUE_EMPTY;
}

static NEVER_INLINE bool run_deferred_work(
    Group *group, JSValueRef *exception, bool fails_with_jobs)
{
    Vm *vm = group->vm;
    if (group->leaves_jobs_to_host) {
        vm_poll(vm);
        weak_refs_end_job(vm);
    } else {
        Value thrown = run_automatic_jobs(group, fails_with_jobs && exception);
        if (thrown && exception) {
            *exception = handle_from_value(vm, thrown);
            return false;
        }
    }
    if (!vm->is_terminating)
        return true;
    bool is_forgiven = stops_spare_jobs(group);
    report_exception(group, is_forgiven ? NULL : exception);
    stops_drop_jobs(group);
    return is_forgiven;
}

bool api_leave(ApiCall *call, JSValueRef *exception)
{
    Group *group = call->group;
    Vm *vm = group->vm;
    bool has_succeeded = call->has_entered && !vm_has_exception(vm);
    bool was_terminated = UNLIKELY(vm->is_terminating) && !stops_spare_jobs(group);
    if (vm_has_exception(vm))
        report_exception(group, exception);
    if (LIKELY(call->has_entered)) {
        if (group->depth == 1 && UNLIKELY(has_deferred_work(group)) && !was_terminated)
            has_succeeded
                &= run_deferred_work(group, exception, call->fails_with_jobs && has_succeeded);
        vm_leave(vm, &call->entry);
    }
    if (!--group->depth && UNLIKELY(vm->watchdog))
        watchdog_stop(vm->watchdog);
    if (UNLIKELY(call->host_float_mode != FLOAT_MODE_STANDARD))
        float_mode_set(call->host_float_mode);
    if (UNLIKELY(group->waiter_count))
        condition_variable_broadcast(&group->call_ended);
    if (UNLIKELY(!__atomic_load_n(&group->reference_count, __ATOMIC_RELAXED)) && !group->depth)
        group_destroy(group);
    else
        vm_unlock(vm, call->lock);
    return has_succeeded;
}

// Another thread's frames lie above ours in the register file, until its call ends.
static COLD void wait_for_later_calls(Group *group, uint32_t depth)
{
    group->waiter_count++;
    while (group->depth != depth)
        vm_wait(group->vm, &group->call_ended);
    group->waiter_count--;
}

void callback_rejoin(Vm *vm, const Callback *callback)
{
    Group *group = vm_group(vm);
    vm_lock(vm, callback);
    use_standard_float_mode();
    if (UNLIKELY(group->depth != callback->depth))
        wait_for_later_calls(group, callback->depth);
    vm_resume_frames(vm, &callback->frames);
    vm->host_epoch++;
}

bool callback_end(Vm *vm, const Callback *callback)
{
    callback_rejoin(vm, callback);
    if (!vm_poll(vm))
        return false;
    if (UNLIKELY(callback->exception))
        throw_value(vm, value_from_handle(callback->exception));
    return !callback->exception;
}
