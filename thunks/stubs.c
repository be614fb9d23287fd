// The C functions that compiled code calls through wrappers.
#include "thunks/stubs.h"

#include "runtime/execution/site_profile.h"
#include "runtime/profiling/announcements.h"
#include "runtime/profiling/call_tracer.h"
#include "runtime/slow_paths/slow_paths.h"

#define PIN(Type, member, offset) _Static_assert(offsetof(Type, member) == (offset), #offset)
PIN(JitFrame, thunk_return, JIT_FRAME_THUNK_RETURN);
PIN(JitFrame, register_file, JIT_FRAME_REGISTER_FILE);
PIN(JitFrame, call_frame, JIT_FRAME_CALL_FRAME);
PIN(JitFrame, exception, JIT_FRAME_EXCEPTION);
PIN(JitFrame, profiler, JIT_FRAME_PROFILER);
PIN(JitFrame, vm, JIT_FRAME_VM);
PIN(Vm, register_limit, VM_REGISTER_LIMIT);
PIN(Vm, top_frame, VM_TOP_FRAME);
PIN(Vm, exception, VM_EXCEPTION);
PIN(Vm, resume_pc, VM_RESUME_PC);
PIN(Vm, resume_address, VM_RESUME_ADDRESS);
PIN(Vm, resume_value, VM_RESUME_VALUE);
PIN(Frame, caller, CALL_FRAME_CALLER);
PIN(Frame, return_address, CALL_FRAME_RETURN_ADDRESS);
PIN(Frame, callee, CALL_FRAME_CALLEE);
PIN(Function, code, FUNCTION_CODE);
PIN(NativeFunction, call, NATIVE_FUNCTION_CALL);
PIN(Code, entry, CODE_ENTRY);
_Static_assert(sizeof(JitFrame) <= JIT_FRAME_SIZE, "the trampoline makes room for it");
_Static_assert(VALUE_FORWARDED == VALUE_FORWARDED_BITS, "ctiCallNative tests for it");
_Static_assert(RESUME_WITH_CALL_ADDRESS == RESUME_WITH_CALL_BITS, "ctiEnterInterpreter stores it");

// Deoptimizing leaves the rest of an iteration or call to the interpreter: more costly than a stub.
enum { SLOW_CASE_COST = 1, DEOPT_COST = 8 };

static ALWAYS_INLINE Instruction *begin(const JitFrame *stack, uint32_t site)
{
    Frame *frame = stack->call_frame;
    frame->site = site;
    stack->vm->top_frame = frame;
    return instruction_at(frame_code(frame)->instructions, (int32_t)site);
}

static ALWAYS_INLINE void end(JitFrame *stack)
{
    if (UNLIKELY(*stack->exception))
        stack->thunk_return = ctiVMThrowTrampoline;
}

void stub_go_on_in_interpreter(JitFrame *stack, Value result)
{
    Vm *vm = stack->vm;
    const Frame *frame = stack->call_frame;
    Instruction *pc = instruction_at(frame_code(frame)->instructions, (int32_t)frame->site);
    vm->last_frame_to_interpret = MIN(vm->last_frame_to_interpret, frame->caller);
    vm->top_frame = stack->call_frame;
    if (vm_has_exception(vm) || pc->opcode == OP_suspend)
        return;
    if (instruction_is_call(pc)) {
        vm->top_frame = (Frame *)(uintptr_t)result;
        vm->resume_pc = RESUME_WITH_CALL;
    } else if (instruction_is_jump(pc) && result) {
        vm->resume_pc = instruction_at(pc, pc->a);
    } else {
        // The slow path of `enter` is only its check.
        vm->resume_pc = pc->opcode == OP_enter ? pc : instruction_after(pc);
    }
    // Of the ways out, only this one can change frames.
    stack->thunk_return = ctiVMThrowTrampoline;
}

Value cti_slow_path(JitFrame *stack, uint32_t site)
{
    Instruction *pc = begin(stack, site);
    Value result = slow_path_run(stack->vm, stack->call_frame, pc);
    if (UNLIKELY(stack->call_frame <= stack->vm->last_frame_to_interpret)) {
        stub_go_on_in_interpreter(stack, result);
    } else if (UNLIKELY(pc->opcode == OP_enter || pc->opcode == OP_loop)
        && vm_should_restart_poll(stack->vm)) {
        // The interpreter comes straight back to compiled code.
        stack->vm->resume_pc = pc;
        stack->thunk_return = ctiExitToInterpreter;
    }
    end(stack);
    return result;
}

String *cti_concat(JitFrame *stack, uint32_t site, String *left, String *right)
{
    begin(stack, site);
    String *result = string_concat(stack->vm, left, right);
    end(stack);
    return result;
}

void cti_hot(JitFrame *stack, uint32_t site)
{
    Vm *vm = stack->vm;
    Instruction *pc = begin(stack, site);
    const void *start = vm->tiers.optimize ? vm->tiers.optimize(vm, stack->call_frame, pc) : NULL;
    if (start)
        stack->thunk_return = start;
    if (!vm->tiers.optimize)
        entry_point_wait(code_entry_point_profile(frame_code(stack->call_frame), pc), INT32_MAX);
    end(stack);
}

void cti_trace_call(JitFrame *stack)
{
    if (*stack->profiler)
        call_tracer_enter(*stack->profiler, stack->call_frame, TIER_BASELINE);
}

void cti_trace_return(JitFrame *stack)
{
    if (*stack->profiler)
        call_tracer_return_to(*stack->profiler, stack->call_frame->caller, CALL_END_RETURN);
}

static Value leave_for_interpreter(JitFrame *stack, Instruction *pc, CompiledCode *compiled)
{
    Vm *vm = stack->vm;
    Code *code = frame_code(stack->call_frame);
    if (compiled->budget < 0 && compiled == code->compiled) {
        code_announce_change(
            vm, code, TIER_BASELINE, TIER_CHANGE_DISCARDED, "too many wrong guesses, the last", pc);
        code_discard_compiled(vm, code);
    }
    vm->resume_pc = pc;
    stack->thunk_return = ctiExitToInterpreter;
    return VALUE_EMPTY;
}

Value cti_unforeseen_slow_path(JitFrame *stack, uint32_t site, CompiledCode *compiled)
{
    if (compiled->budget < 0)
        return leave_for_interpreter(stack, begin(stack, site), compiled);
    compiled->budget -= SLOW_CASE_COST;
    return cti_slow_path(stack, site);
}

Value cti_exit(JitFrame *stack, uint32_t site, CompiledCode *compiled)
{
    Instruction *pc = begin(stack, site);
    if (compiled->budget >= 0) {
        compiled->budget -= DEOPT_COST;
        pc->profile |= PROFILE_DEOPTIMIZED;
    }
    return leave_for_interpreter(stack, pc, compiled);
}

const void *cti_vm_throw(JitFrame *stack)
{
    Vm *vm = stack->vm;
    if (!vm_has_exception(vm)) {
        stack->call_frame = vm->top_frame;
        return ctiExitToInterpreter;
    }
    vm->resume_pc = frame_unwind(vm, stack->call_frame, stack->register_file);
    stack->call_frame = vm->top_frame;
    if (!vm->resume_pc)
        return ctiOpThrowNotCaught;
    if (vm->resume_pc == RESUME_WITH_RETURN)
        return vm->resume_address;
    const Code *code = frame_code(vm->top_frame);
    const void *handler = code->compiled ? vm->tiers.find_entry(code, vm->resume_pc) : NULL;
    return handler ? handler : (const void *)ctiExitToInterpreter;
}

Value cti_poll_and_call_native(Vm *vm, Frame *frame)
{
    TRY(bulk_poll(vm));
    return ((NativeFunction *)value_as_cell(frame->callee))->call(vm, frame);
}

static Value call_compiled(Vm *vm, const void *entry, Frame *frame, Frame *boundary)
{
    vm->interpreted_instruction = NULL;
    return ctiTrampoline(entry, boundary, frame, &vm->exception, &vm->call_tracer, vm);
}

void baseline_frames_interpret(Vm *vm)
{
    vm->last_frame_to_interpret = vm->top_frame;
    for (Frame *frame = vm->top_frame; frame; frame = frame->caller)
        frame->return_address = vm->interpreter_return;
}

// While a debugger is attached these two stand in, and compiled code is kept for afterwards.
static const void *find_no_entry(const Code *code, const Instruction *pc)
{
    return NULL;
}

static Value call_interpreted(Vm *vm, const void *entry, Frame *frame, Frame *boundary)
{
    if (entry == vm->tiers.resume_entry)
        return call_compiled(vm, entry, frame, boundary);
    vm->top_frame = frame;
    vm->resume_pc = frame_code(frame)->instructions;
    return VALUE_EMPTY;
}

void thunks_install(Vm *vm)
{
    vm->tiers.find_entry = vm->debugger ? find_no_entry : code_find_entry;
    vm->tiers.call_compiled = vm->debugger ? call_interpreted : call_compiled;
    vm->tiers.interpret_frames = baseline_frames_interpret;
    vm->tiers.resume_entry = ctiResume;
    vm->tiers.interpreter_entry = ctiEnterInterpreter;
    vm->tiers.native_entry = ctiCallNative;
    vm->interpreter_return = ctiReturnToInterpreter;
}
