// Assembles a VM from the runtime, its tools and the tiers.
#include "api/engine.h"

#include "assembler/target.h"
#include "interpreter/interpreter.h"
#include "jit/stencils/conversion_chains.h"
#include "runtime/debugger/debugger.h"
#include "runtime/profiling/call_tracer.h"
#include "runtime/profiling/listing.h"
#include "runtime/profiling/sampler.h"

#if SKIPJACK_HAS_JIT

#include "jit/baseline/baseline.h"
#include "jit/optimizing/optimizer.h"
#include "jit/regexp/regexp_jit.h"
#include "runtime/builtins/regexp/pattern.h"
#include "thunks/stubs.h"

static RegExpMachineCode *compile_regexp(
    Vm *vm, const RegExpProgram *program, Text source, bool is_wide)
{
    RegExpMachineCode *code = regexp_jit_compile(&vm->code_allocator, program, is_wide);
    if (code && tools_want_announcements(vm))
        code_announce_pattern(vm, source, code->memory, is_wide);
    return code;
}

// The thunks are there even while the JIT is off, since it may be turned on after code has run.
static void install_jit(Vm *vm)
{
    thunks_install(vm);
    vm->tiers.compile = vm->options.use_jit && !vm->debugger ? baseline_compile : NULL;
    vm->tiers.compile_regexp = vm->options.use_jit ? compile_regexp : NULL;
#if SKIPJACK_JIT_IS_64_BIT
    optimizer_install(vm);
#endif
}

static void discard_machine_code(Vm *vm)
{
    const char *reason = "a profiler started or stopped";
    call_chains_interpret_frames(vm);
#if SKIPJACK_JIT_IS_64_BIT
    optimizer_discard_all(vm, reason);
    optimizer_install(vm);
#endif
    baseline_discard_all(vm, reason);
    patterns_discard_machine_code(vm);
}

#else

static void discard_machine_code(Vm *vm)
{
}

static void install_jit(Vm *vm)
{
}

#endif

void engine_apply_options(Vm *vm)
{
    install_jit(vm);
#if SKIPJACK_HAS_STENCILS
    vm->tiers.convert
        = vm->options.use_jit && vm->options.use_stencils ? conversion_chain_run : NULL;
#endif
}

static void trace_instruction(Vm *vm, Frame *frame, const Instruction *pc)
{
    interpreter_note_position(vm, frame, pc);
    call_tracer_before_instruction(vm->call_tracer, frame, pc);
}

void engine_recompile(Vm *vm)
{
    // A debugger holds the hook while it is attached, and calls the one that it found.
    __auto_type hook = vm->debugger ? &vm->debugger->other_hook : &vm->instruction_hook;
    *hook = vm->call_tracer ? trace_instruction : vm->sampler ? interpreter_note_position : NULL;
    discard_machine_code(vm);
}

static const ToolHooks tool_hooks = {
    .debug_unwind = debugger_unwind,
    .debug_new_script = debugger_place_breakpoints,
    .debug_drop = debugger_drop_chain,
    .trace_native_call = call_tracer_call_native,
    .trace_resume = call_tracer_resume,
    .trace_return_to = call_tracer_return_to,
    .trace_drop = call_tracer_drop_chain,
    .drain_samples = sampler_drain,
    .hold_samples = sampler_hold,
    .log_bytecode = listing_log_bytecode,
};

Vm *engine_create(const Options *options)
{
    Vm *vm = vm_create(options);
    if (!vm)
        return NULL;
    vm->tools = &tool_hooks;
    vm->tiers.run = interpreter_call;
    vm->tiers.resume = interpreter_resume;
    vm->tiers.finish_call = interpreter_finish_call;
    engine_apply_options(vm);
    return vm;
}

void engine_destroy(Vm *vm)
{
    vm_destroy(vm);
}
