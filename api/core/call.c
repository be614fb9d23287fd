// What happens each time control passes between a host and a group.
#include "api/core/call.h"

#include "api/core/rejections.h"
#include "runtime/execution/jobs.h"

bool api_enter(ApiCall *call, JSContextRef context)
{
    Group *group = call->group = context->group;
    call->took_lock = group_lock(group);
    group->depth++;
    return call->has_entered = vm_enter(group->vm, context->realm, &call->entry);
}

static COLD void report_exception(Group *group, JSValueRef *slot)
{
    Vm *vm = group->vm;
    bool is_termination = vm->is_terminating;
    Value thrown = vm->exception;
    vm_clear_exception(vm);
    if (is_termination)
        thrown = value_from_cell(string_from_ascii(vm, "JavaScript execution terminated."));
    if (slot)
        *slot = handle_from_value(vm, thrown);
    // The scripts below this call stop too, once the host's callback returns.
    if (is_termination && group->depth > 1)
        vm_request_interrupt(vm, INTERRUPT_TERMINATE);
}

static bool has_deferred_work(const Group *group)
{
    const Vm *vm = group->vm;
    return vm->first_job || vm->kept_weak_refs || group->first_rejection
        || __atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED);
}

// What a job throws has no caller to go to.
static NEVER_INLINE void run_deferred_work(Group *group)
{
    Vm *vm = group->vm;
    while (!jobs_run(vm) || rejection_report_next(group)) {
        if (vm->is_terminating)
            break;
        vm_clear_exception(vm);
    }
    vm_clear_exception(vm);
}

bool api_leave(ApiCall *call, JSValueRef *exception)
{
    Group *group = call->group;
    Vm *vm = group->vm;
    bool has_succeeded = call->has_entered && !vm_has_exception(vm);
    bool was_terminated = vm->is_terminating;
    if (vm_has_exception(vm))
        report_exception(group, exception);
    if (LIKELY(call->has_entered)) {
        if (group->depth == 1 && UNLIKELY(has_deferred_work(group)) && !was_terminated)
            run_deferred_work(group);
        vm_leave(vm, &call->entry);
    }
    group->depth--;
    if (UNLIKELY(group->waiter_count))
        pthread_cond_broadcast(&group->call_ended);
    if (UNLIKELY(!__atomic_load_n(&group->reference_count, __ATOMIC_RELAXED)) && !group->depth)
        group_destroy(group);
    else if (call->took_lock)
        group_unlock(group);
    return has_succeeded;
}

void callback_begin(Vm *vm, Callback *callback)
{
    Group *group = vm_group(vm);
    *callback = (Callback) { .depth = group->depth };
    group_unlock(group);
}

// Another thread's frames lie above ours in the register file, until its call ends.
static COLD void wait_for_later_calls(Group *group, uint32_t depth)
{
    group->waiter_count++;
    while (group->depth != depth) {
        __atomic_store_n(&group->owner, 0, __ATOMIC_RELAXED);
        pthread_cond_wait(&group->call_ended, &group->mutex);
    }
    __atomic_store_n(&group->owner, pthread_self(), __ATOMIC_RELAXED);
    group->waiter_count--;
}

bool callback_end(Vm *vm, const Callback *callback)
{
    Group *group = vm_group(vm);
    group_lock(group);
    if (UNLIKELY(group->depth != callback->depth))
        wait_for_later_calls(group, callback->depth);
    if (!vm_poll(vm))
        return false;
    if (UNLIKELY(callback->exception))
        throw_value(vm, value_from_handle(callback->exception));
    return !callback->exception;
}
