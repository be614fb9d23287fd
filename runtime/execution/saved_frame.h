// What generators and async functions share: a frame that is kept on the heap between runs.
#pragma once

#include "runtime/execution/call.h"
#include "runtime/execution/jobs.h"
#include "runtime/execution/site_profile.h"

// A suspended coroutine's state is the SuspendKind that it stopped for.
enum { COROUTINE_RUNNING = SUSPEND_AWAIT + 1, COROUTINE_FINISHED };

typedef struct Coroutine {
    Object object;
    Function *function;
    // The registers from FRAME_THIS on, and after them the kept arguments. Resuming empties the
    // registers but for `this`, unless the coroutine is inlined.
    Value *saved;
    // Of the entry point after `site`. NULL if there is none, or if the function keeps arguments.
    const SiteProfile *resumption;
    uint32_t site; // The word offset of the instruction at which it is suspended.
    uint32_t register_count, argument_count; // That `saved` has room for.
    uint8_t state;
    bool runs_as_job; // Nothing more will happen in the running job once it awaits.
} Coroutine;

typedef struct Generator {
    Coroutine coroutine;
    // The generator or other built-in iterator that its yield* runs, without resuming this one.
    void *delegate;
    struct Generator *delegator; // While it runs: the one that has it as its delegate, or NULL.
    struct Array *sink; // While it is being drained: an array that no script has seen. Or NULL.
    uint8_t delegate_step; // An IteratorStep.
} Generator;

// For both kinds of generator. See closure_waiting_generator.
Object *generator_get_prototype(Vm *vm, Object *generator);
bool generator_set_prototype(Vm *vm, Object *generator, Object *prototype);
#define GENERATOR_CLASS(class_name, Type) \
    { \
        .name = class_name, .size = sizeof(Type), .get_prototype = generator_get_prototype, \
        .set_prototype = generator_set_prototype \
    }

extern const ObjectClass generator_class;

// Makes room for one more value. Returns false where that could throw, which is left to whoever
// drains the generator.
bool sink_make_room(Vm *vm, struct Array *sink);

// Generators that wait for a running delegate have no frames. One host's frame stands for them all,
// and has the innermost as its `this`.
static inline const Generator *host_frame_delegator(const Frame *frame)
{
    return frame->this_value == VALUE_UNDEFINED ? NULL : value_as_cell(frame->this_value);
}

// Beside PROFILE_SKIPPED_AWAIT: it has done the work of a queued job too.
enum { PROFILE_SKIPPED_JOB = 2 };

// For the new_coroutine instruction. Throws when there is no memory.
bool coroutine_start(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc);

// Copies the frame of a suspend instruction to the heap.
void coroutine_save(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc);

static inline Instruction *coroutine_suspend_instruction(const Coroutine *coroutine)
{
    return instruction_at(coroutine->function->code->instructions, (int32_t)coroutine->site);
}

static inline bool coroutine_is_awaiting(const Coroutine *coroutine)
{
    return coroutine->state == SUSPEND_AWAIT || coroutine->state == SUSPEND_AWAIT_AND_YIELD;
}

static inline void coroutine_finish(Coroutine *coroutine)
{
    coroutine->state = COROUTINE_FINISHED;
    coroutine->saved = NULL;
}

// What Coroutine.resumption is for a suspend instruction.
const SiteProfile *code_resumption_after(const Code *code, const Instruction *suspend);

// The rest of coroutine_resume. It empties `sent`.
Value coroutine_run(Vm *vm, Coroutine *coroutine, ResumeMode mode, Value *sent);

// Optimized code restores the registers itself, given the coroutine and the value sent.
static ALWAYS_INLINE Value coroutine_call_resumption(
    Vm *vm, Coroutine *coroutine, const void *entry, Frame *frame, Value sent)
{
    Frame *caller = vm->top_frame;
    frame->caller = caller;
    frame->count = 0;
    frame->new_target = VALUE_UNDEFINED;
    frame->callee = value_from_cell(coroutine->function);
    frame->this_value = value_from_cell(coroutine);
    frame->values[0] = sent;
    Value result = frame_call_compiled(vm, entry, frame, caller);
    if (coroutine->state == COROUTINE_RUNNING)
        coroutine_finish(coroutine);
    return result;
}

// Runs the saved frame until it suspends, returns or throws; the state then says which. If there
// is no stack to run it on, it throws and stays suspended. A pending exception is thrown in it.
static ALWAYS_INLINE Value coroutine_resume(
    Vm *vm, Coroutine *coroutine, ResumeMode mode, Value value)
{
    ASSERT(coroutine->state < COROUTINE_RUNNING);
    const OptimizedEntry *entry
        = coroutine->resumption ? site_optimized_entry(coroutine->resumption) : NULL;
    Value *registers = vm_free_registers(vm);
    if (LIKELY(entry && mode == RESUME_NEXT && !vm_has_exception(vm) && !vm->debugger
            && !vm->call_tracer && registers + entry->slot_count <= vm->high_water
            && !stack_is_exhausted(vm->stack_limit)))
        return coroutine_call_resumption(vm, coroutine, entry->address, (Frame *)registers, value);
    // Not by value: a 32-bit CPU would keep that argument on the stack while the coroutine ran.
    Value sent = value;
    return coroutine_run(vm, coroutine, mode, &sent);
}

// As a reaction to what the coroutine awaits.
static ALWAYS_INLINE Value coroutine_resume_with_outcome(Vm *vm, Coroutine *coroutine, Job *job)
{
    Value outcome = job_take_outcome(job);
    coroutine->runs_as_job = true;
    return coroutine_resume(vm, coroutine, job->is_rejection ? RESUME_THROW : RESUME_NEXT, outcome);
}

// Optimized code inlines a generator into iterator_next, so after a deoptimization the generator's
// frame returns or throws straight to a frame at that instruction, which is passed here. Returns
// the step's value, or empty having finished the generator and the record.
Value inlined_generator_end_step(Frame *frame, Value result);
