// The job queue: work that runs once no script is running.
#include "runtime/execution/jobs.h"

#include "runtime/builtin_hooks.h"
#include "support/os/stack.h"

Job *job_create(Vm *vm, JobFunction run, Value first, Value second, Value third)
{
    return job_create_in(vm, vm_realm(vm), run, first, second, third);
}

static ALWAYS_INLINE void prefetch_if_cell(Value value, const void *otherwise)
{
    __builtin_prefetch(value_is_cell(value) ? value_as_cell(value) : otherwise);
}

// In a long queue, a job and what it holds have left the cache since they were made.
// In line, or GCC takes it for a function with no effect and drops the call.
static ALWAYS_INLINE void prefetch_after(const Job *job)
{
    const Job *later = job->next ? job->next->next : NULL;
    if (!later)
        return;
    __builtin_prefetch(later->next);
    // Following the links fetches one job at a time. Those that a loop made are evenly spaced.
    enum { STRIDES_AHEAD = 8 };
    uintptr_t stride = (uintptr_t)later - (uintptr_t)job->next;
    __builtin_prefetch((const void *)((uintptr_t)later + STRIDES_AHEAD * stride));
    prefetch_if_cell(later->promise_step ? later->operand : later->values[0], later);
    prefetch_if_cell(later->values[2], later);
}

static ALWAYS_INLINE Job *job_dequeue(Vm *vm)
{
    Job *job = vm->first_job;
    prefetch_after(job);
    vm->first_job = job->next;
    if (!job->next)
        vm->last_job = NULL;
    job->next = NULL; // Else one stray pointer to it would keep every later job alive.
    return job;
}

// Returns true once the queue is empty, or its next job is another realm's.
static bool run_jobs_of_running_realm(Vm *vm)
{
    for (const Realm *realm = vm_realm(vm);;) {
        if (!vm_poll(vm))
            return false;
        if (vm->weak_refs)
            weak_refs_end_job(vm);
        if (!vm->first_job || vm->first_job->realm != realm)
            return true;
        if (UNLIKELY(vm->has_stale_stack)) {
            vm->has_stale_stack = false;
            stack_clear_shallow();
        }
        Job *job = job_dequeue(vm);
        if (!(job->promise_step ? derived_promise_run_step(vm, job) : job->run(vm, job)))
            return false;
    }
}

bool jobs_run(Vm *vm)
{
    vm->has_stale_stack = true;
    bool has_succeeded = run_jobs_of_running_realm(vm);
    while (has_succeeded && vm->first_job) {
        VmEntry entry;
        if (!vm_enter(vm, vm->first_job->realm, &entry)) {
            job_dequeue(vm); // Or a host that goes on after each exception would never finish.
            return false;
        }
        has_succeeded = run_jobs_of_running_realm(vm);
        vm_leave(vm, &entry);
    }
    return has_succeeded;
}
