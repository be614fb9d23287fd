// The job queue: work that runs once no script is running.
#include "runtime/execution/jobs.h"

#include "runtime/builtin_hooks.h"
#include "support/os/stack.h"

Job *job_create(Vm *vm, JobFunction run, Value first, Value second, Value third)
{
    return job_create_in(vm, vm_realm(vm), run, first, second, third);
}

static Job *job_dequeue(Vm *vm)
{
    Job *job = vm->first_job;
    vm->first_job = job->next;
    if (!job->next)
        vm->last_job = NULL;
    job->next = NULL; // Else one stray pointer to it would keep every later job alive.
    return job;
}

static bool job_run(Vm *vm, Job *job)
{
    if (LIKELY(job->realm == vm_realm(vm)))
        return job->run(vm, job);
    VmEntry entry;
    if (!vm_enter(vm, job->realm, &entry))
        return false;
    bool has_succeeded = job->run(vm, job);
    vm_leave(vm, &entry);
    return has_succeeded;
}

bool jobs_run(Vm *vm)
{
    for (vm->has_stale_stack = true;;) {
        TRY(vm_poll(vm));
        if (vm->weak_refs)
            weak_refs_end_job(vm);
        if (!vm->first_job)
            return true;
        if (UNLIKELY(vm->has_stale_stack)) {
            vm->has_stale_stack = false;
            stack_clear_shallow();
        }
        TRY(job_run(vm, job_dequeue(vm)));
    }
}
