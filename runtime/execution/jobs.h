// The job queue: work that runs once no script is running.
#pragma once

#include "runtime/errors.h"

// Returns false with an exception pending.
typedef bool (*JobFunction)(Vm *vm, Job *job);

// A promise's reactions are jobs that are not queued yet, so settling one allocates nothing.
//
// The promise that `then` returns is the reaction too, and lies where the creator's data would.
// See builtins/promise/derived.c.
struct Job {
    Value values[3]; // The creator's own; the collector scans them.
    uint8_t rest_of_promise[4];
    uint8_t promise_step; // Zero unless the job is a promise.
    bool is_rejection; // This and `outcome` are set for a reaction.
    Job *next;
    Realm *realm;
    Value outcome;
    union {
        JobFunction run;
        Value operand; // Of a promise's step.
    };
};

static ALWAYS_INLINE bool job_runs(const Job *job, JobFunction function)
{
    return !job->promise_step && job->run == function;
}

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

static ALWAYS_INLINE void job_enqueue(Vm *vm, Job *job)
{
    job->next = NULL;
    if (vm->first_job)
        HEAP_SET(vm->last_job->next, job);
    else
        vm->first_job = job;
    vm->last_job = job;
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
