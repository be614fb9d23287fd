// What generators and async functions share: a frame that is kept on the heap between runs.
#pragma once

#include "runtime/execution/jobs.h"

// A suspended coroutine's state is the SuspendKind that it stopped for.
enum { COROUTINE_RUNNING = SUSPEND_AWAIT + 1, COROUTINE_FINISHED };

typedef struct Coroutine {
    Object object;
    Value *saved; // The kept arguments, then the registers. Empty while it runs.
    uint32_t capacity;
    uint32_t argument_count, register_count;
    uint8_t state;
} Coroutine;

// Copies the frame of a suspend instruction to the heap. Throws when there is no memory.
bool coroutine_save(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc);

// The word offset of the instruction at which it is suspended.
static inline uint32_t coroutine_site(const Coroutine *coroutine)
{
    return ((const Frame *)(coroutine->saved + coroutine->argument_count))->site;
}

static inline Instruction *coroutine_suspend_instruction(const Coroutine *coroutine)
{
    const Code *code = frame_code((Frame *)(coroutine->saved + coroutine->argument_count));
    return instruction_at(code->instructions, (int32_t)coroutine_site(coroutine));
}

// The rest of coroutine_resume, once the saved frame has the value.
Value coroutine_run(Vm *vm, Coroutine *coroutine, ResumeMode mode);

// Runs the saved frame until it suspends, returns or throws; the state then says which. If there
// is no stack to run it on, it throws and stays suspended.
static ALWAYS_INLINE Value coroutine_resume(
    Vm *vm, Coroutine *coroutine, ResumeMode mode, Value value)
{
    ASSERT(coroutine->state < COROUTINE_RUNNING);
    // Not passed on: a 32-bit CPU would keep that argument on the stack while the coroutine ran.
    Value *saved = coroutine->saved + coroutine->argument_count;
    HEAP_SET(saved[coroutine_suspend_instruction(coroutine)->a], value);
    return coroutine_run(vm, coroutine, mode);
}

// As a reaction to what the coroutine awaits.
static inline Value coroutine_resume_with_outcome(Vm *vm, Coroutine *coroutine, Job *job)
{
    Value outcome = job->outcome;
    job->outcome = VALUE_UNDEFINED; // The job lasts as long as the coroutine runs.
    return coroutine_resume(vm, coroutine, job->is_rejection ? RESUME_THROW : RESUME_NEXT, outcome);
}

static inline void coroutine_finish(Coroutine *coroutine)
{
    coroutine->state = COROUTINE_FINISHED;
    coroutine->saved = NULL;
}
