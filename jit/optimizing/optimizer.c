// Decides what to optimize, and when.
#include "jit/optimizing/optimizer.h"

#include "jit/optimizing/compiler.h"
#include "jit/optimizing/running/dead_slots.h"
#include "jit/optimizing/running/frames.h"
#include "jit/optimizing/running/optimized_code.h"
#include "runtime/execution/call.h"
#include "runtime/limits/deferral.h"

enum {
    // A hot loop in a function that has been called this often is best reached by the next call.
    REPEATED_CALL_COUNT = 4,
    // Unless it stays for this share of its threshold.
    LINGERING_SHARE = 4,
    MAX_FAILURES = 40,
    // How many runs apart an entry point asks whether its code is ready.
    PENDING_WAIT = 64,
};

static bool is_refused(const Code *code)
{
    return code->optimizations->is_refused || code->optimizations->failures >= MAX_FAILURES;
}

static void optimize_when_idle(Vm *vm, void *cell)
{
    Code *code = cell;
    if (vm->tiers.optimize && !code_is_optimized(code) && !is_refused(code))
        optimizer_compile(vm, code, code->instructions, NULL);
}

static const void *optimize(Vm *vm, Frame *frame, Instruction *pc)
{
    Code *code = frame_code(frame);
    SiteProfile *entry_point = code_entry_point_profile(code, pc);
    int64_t wait = entry_point_threshold(vm, code, pc);
    const Optimizations *optimizations = code->optimizations;
    bool was_pending = optimizations->pending;
    if (!vm->deferral_depth)
        compilations_collect(vm);
    vm->hot_instruction = pc;
    if (entry_point->optimized) {
        wait = 0;
    } else if (is_refused(code)) {
        wait = INT32_MAX;
    } else if (was_pending) {
        wait /= LINGERING_SHARE;
    } else if (vm->deferral_depth) {
        deferral_add_compilation(vm, optimize_when_idle, code);
    } else if (pc->opcode == OP_loop && !code_is_optimized(code)
        && site_run_count(code->optimizations->sites) >= REPEATED_CALL_COUNT) {
        optimizer_compile(vm, code, code->instructions, frame);
        wait /= LINGERING_SHARE;
    } else {
        optimizer_compile(vm, code, pc, frame);
    }
    entry_point_wait(entry_point, entry_point->optimized ? 0 : wait);
    if (optimizations->pending)
        entry_point_wait(code_entry_point_profile(code, optimizations->pending->entry_point),
            vm->options.force_eager_compilation ? 1 : PENDING_WAIT);
    return entry_point->optimized && !vm->debugger ? entry_point->optimized_start : NULL;
}

void optimizer_install(Vm *vm)
{
    const Options *options = &vm->options;
    bool is_wanted = vm->tiers.compile && options->use_optimizing_jit;
    vm->tiers.optimize = is_wanted && !options->verify_jit && !vm->call_tracer ? optimize : NULL;
    vm->tiers.interpret_frames = frames_interpret;
    vm->tiers.throw_to_callers = frames_throw_to_callers;
    vm->tiers.describe_callers = frames_describe_callers;
    vm->tiers.clear_dead_slots = dead_slots_clear;
    vm->tiers.finish_compiling = compilations_finish;
    vm->tiers.invalidate = optimized_code_invalidate;
    if (vm->debugger && !vm->was_debugged)
        optimizer_discard_all(vm, "a debugger was attached");
    vm->was_debugged |= vm->debugger != NULL;
}
