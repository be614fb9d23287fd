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

// For a fiber that is unregistered inside a callback.
static void drop_fiber_calls(void *outermost_call)
{
    const ApiCall *call = outermost_call;
    Vm *vm = call->group->vm;
    VmLock lock = vm_lock(vm, __builtin_frame_address(0));
    call_chain_drop(
        vm, visitors_find_or_add(&vm->heap.mutator.visitors, call->cleanup.stack, NULL));
    group_unlock_or_destroy(call->group, lock);
}

// It is a string, since only a script could turn an Error into text.
static COLD bool throw_unknown_stack(Group *group)
{
    Vm *vm = group->vm;
    if (vm->heap.mutator.lacks_visitor)
        return vm_stop(vm, STOP_MEMORY);
    if (!group->unknown_stack_message) {
        String *message = string_from_ascii(vm,
            "Skipjack does not know the stack that this call is on. Pass it to SJRegisterStack.");
        __atomic_store_n(&group->unknown_stack_message, message, __ATOMIC_RELEASE);
    }
    return throw_value(vm, value_from_cell(group->unknown_stack_message));
}

static ALWAYS_INLINE bool begin_outermost_call(ApiCall *call)
{
    Vm *vm = call->group->vm;
    if (UNLIKELY(vm_host_stack(vm)->is_fiber))
        stack_cleanup_push(&call->cleanup, vm_host_stack(vm), drop_fiber_calls, call);
    vm->calls.first_host_epoch = vm->host_epoch;
    vm->calls.first_termination_count = __atomic_load_n(&vm->termination_count, __ATOMIC_RELAXED);
    return LIKELY(!vm->watchdog && !vm->heap.quota && !vm->sampler && !vm->heap.has_drawn_on_reserve
               && !__atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED))
        || stops_begin_outermost_call(call->group);
}

static ALWAYS_INLINE void end_outermost_call(const ApiCall *call)
{
    Vm *vm = call->group->vm;
    if (UNLIKELY(vm->watchdog))
        watchdog_stop(vm);
    if (UNLIKELY(vm_host_stack(vm)->is_fiber))
        stack_cleanup_pop(&call->cleanup);
}

bool api_enter(ApiCall *call, JSContextRef context)
{
    Group *group = call->group = context->group;
    Vm *vm = group->vm;
    call->lock = vm_lock(vm, call);
    call->fails_with_jobs = false;
    call->host_float_mode = use_standard_float_mode();
    vm->host_epoch++;
    bool is_outermost = !vm->calls.depth++;
    if (is_outermost)
        vm->calls.outermost_frame = call;
    if (UNLIKELY(!vm_is_on_known_stack(vm)))
        return call->has_entered = throw_unknown_stack(group);
    return call->has_entered = (!is_outermost || begin_outermost_call(call))
        && vm_enter(vm, context->realm, &call->entry);
}

// Returns what it has stored.
static COLD JSValueRef report_exception(Group *group, JSValueRef *slot)
{
    Vm *vm = group->vm;
    Value thrown = vm->is_terminating ? stops_take_exception(group) : vm_catch(vm);
    return slot ? *slot = handle_from_value(vm, thrown) : NULL;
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
        call->exception = report_exception(group, exception);
    if (LIKELY(call->has_entered)) {
        if (vm->calls.depth == 1 && UNLIKELY(has_deferred_work(group)) && !was_terminated
            && !call_chain_is_nested(vm))
            has_succeeded
                &= run_deferred_work(group, exception, call->fails_with_jobs && has_succeeded);
        vm_leave(vm, &call->entry);
    }
    if (!--vm->calls.depth) {
        vm->calls.outermost_frame = NULL;
        end_outermost_call(call);
    }
    if (UNLIKELY(call->host_float_mode != FLOAT_MODE_STANDARD))
        float_mode_set(call->host_float_mode);
    group_unlock_or_destroy(group, call->lock);
    return has_succeeded;
}

void callback_rejoin(Vm *vm, const Callback *callback)
{
    vm_lock(vm, callback);
    use_standard_float_mode();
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
