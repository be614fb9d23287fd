// The job queue: work that runs once no script is running.
#pragma once

#include "runtime/errors.h"

// Returns false with an exception pending.
typedef bool (*JobFunction)(Vm *vm, Job *job);

// A promise's reactions are jobs that are not queued yet, so settling one allocates nothing.
struct Job {
    Job *next;
    JobFunction run;
    Realm *realm;
    int32_t lead; // In granules, the way to a job that is well behind it in the queue. Or zero.
    bool is_rejection; // This and the next are set for a reaction.
    Value outcome;
    Value values[3]; // The creator's own; the collector scans them.
};

// None of these fails.
static ALWAYS_INLINE Job *job_create_in(
    Vm *vm, Realm *realm, JobFunction run, Value first, Value second, Value third)
{
    Job *job = HEAP_NEW(Job);
    job->run = run;
    job->realm = realm;
    job->values[0] = first;
    job->values[1] = second;
    job->values[2] = third;
    return job;
}

// The job will run in the realm that is running now.
Job *job_create(Vm *vm, JobFunction run, Value first, Value second, Value third);

// In a long queue, a job and what it holds have left the cache by their turn. Following `next`
// would fetch them one at a time, so each job also leads to the one this many places on.
enum { JOB_LEAD = 6 };

static ALWAYS_INLINE void job_enqueue(Vm *vm, Job *job)
{
    job->next = NULL;
    job->lead = 0;
    if (!vm->first_job) {
        vm->first_job = vm->last_job = job;
        vm->leadless_job_count = 1;
        return;
    }
    HEAP_SET(vm->last_job->next, job);
    vm->last_job = job;
    if (vm->leadless_job_count < JOB_LEAD) {
        vm->leadless_job_count++;
        return;
    }
    Job *earlier = vm->first_leadless_job ?: vm->first_job;
    intptr_t lead = (intptr_t)((uintptr_t)job - (uintptr_t)earlier) / HEAP_GRANULE;
    earlier->lead = lead == (int32_t)lead ? (int32_t)lead : 0;
    vm->first_leadless_job = earlier->next;
}

static inline void jobs_discard(Vm *vm)
{
    vm->first_job = vm->last_job = vm->first_leadless_job = NULL;
}

// In a reaction: returns the promise's value, or throws its reason.
static inline Value job_outcome(Vm *vm, const Job *job)
{
    return job->is_rejection ? throw_value(vm, job->outcome) : job->outcome;
}

// For a job that outlives its use of the outcome, and so would keep that alive.
static inline Value job_take_outcome(Job *job)
{
    Value outcome = job->outcome;
    job->outcome = VALUE_UNDEFINED;
    return outcome;
}

// For hosts. Runs jobs until none is left. If one throws, or on termination, it returns false with
// the exception pending, and the other jobs stay queued.
bool jobs_run(Vm *vm);
