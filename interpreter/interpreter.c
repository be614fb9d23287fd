// The dispatch loop: calls, returns, exceptions, and passing frames to and from compiled code.
#include "interpreter/interpreter.h"

#include "runtime/caches/probes.h"
#include "runtime/execution/iteration_profile.h"
#include "runtime/execution/saved_frame.h"
#include "runtime/execution/site_profile.h"
#include "runtime/limits/deferral.h"
#include "runtime/objects/elements.h"
#include "runtime/operations/for_in.h"
#include "runtime/operations/iteration.h"
#include "runtime/slow_paths/slow_paths.h"
#include "support/os/stack.h"

#define REGISTER(operand) (frame_registers(frame)[operand])
#define SOURCE(operand) (((operand) >= 0 ? frame_registers(frame) : data)[operand])
#define CACHE(operand) ((PropertyCache *)data + (operand))

#define HANDLER(name) handle_##name:
#define DISPATCH() goto *handlers[pc->opcode]
#define ADVANCE(words) \
    do { \
        pc = instruction_at(pc, words); \
        DISPATCH(); \
    } while (0)
#define NEXT(name) ADVANCE(OP_LENGTH_##name)
#define PRODUCE(name, value) \
    do { \
        REGISTER(pc->a) = (value); \
        NEXT(name); \
    } while (0)
#define BRANCH(name, truth) \
    do { \
        if ((truth) != (pc->flags & FLAG_NEGATED)) \
            ADVANCE(pc->a); \
        NEXT(name); \
    } while (0)

// A slow path or a native function can throw, or reach a host that sets the hook.
#define AFTER_RUNTIME() \
    do { \
        if (UNLIKELY(vm->exception | (uintptr_t)vm->instruction_hook)) { \
            if (vm_has_exception(vm)) \
                goto unwind; \
            handlers = alternate_handlers; \
        } \
    } while (0)

#define RUN_SLOW_PATH(function) \
    do { \
        frame->site = code_offset_of(frame_code(frame), pc); \
        vm->top_frame = frame; \
        result = (function)(vm, frame, pc); \
        AFTER_RUNTIME(); \
    } while (0)

#define POLL(function) \
    do { \
        RUN_SLOW_PATH(function); \
        if (vm_should_restart_poll(vm)) \
            goto restart; \
    } while (0)

// Where compiled code can take over before this instruction, or NULL.
static const void *compiled_entry_at(const Vm *vm, const Code *code, const Instruction *pc)
{
    return code->compiled ? vm->tiers.find_entry(code, pc) : NULL;
}

static void compile_hot_code(Vm *vm, void *cell)
{
    Code *code = cell;
    if (!code->compiled && vm->tiers.compile)
        vm->tiers.compile(vm, code);
    code->countdown = code->compiled ? 0 : vm->debugger ? HOT_THRESHOLD : INT32_MAX;
}

static COLD const void *tier_up(Vm *vm, Frame *frame, const Instruction *pc)
{
    Code *code = frame_code(frame);
    frame->site = code_offset_of(code, pc);
    vm->top_frame = frame;
    vm->hot_instruction = pc;
    if (vm->deferral_depth && !code->compiled && vm->tiers.compile) {
        deferral_add_compilation(vm, compile_hot_code, code);
        code->countdown = HOT_THRESHOLD;
        return NULL;
    }
    compile_hot_code(vm, code);
    return compiled_entry_at(vm, code, pc);
}

static ALWAYS_INLINE uintptr_t register_limit(const Vm *vm)
{
    return __atomic_load_n(&vm->register_limit, __ATOMIC_RELAXED);
}

static ALWAYS_INLINE void note_position(Vm *vm, Frame *frame, const Instruction *pc)
{
    __atomic_store_n(&vm->top_frame, frame, __ATOMIC_RELAXED);
    __atomic_store_n(&vm->interpreted_instruction, pc, __ATOMIC_RELAXED);
}

void interpreter_note_position(Vm *vm, Frame *frame, const Instruction *pc)
{
    note_position(vm, frame, pc);
}

// An exception is already pending at a `catch`.
static NEVER_INLINE bool hook_throws(Vm *vm, Frame *frame, const Instruction *pc)
{
    Value pending = vm->exception;
    if (vm->instruction_hook)
        vm->instruction_hook(vm, frame, pc);
    return vm->exception != pending;
}

// The entry's result; or, with `entry`, compiled code to run for the top frame. With neither, and
// frames left to run, a request to be called again.
typedef struct Outcome {
    Value result;
    const void *entry;
} Outcome;

// Starts from the state in which compiled code leaves the VM: top_frame, resume_pc and a result.
// No value is held across a call, since its spill slot would keep it alive from then on.
// NOLINTNEXTLINE(readability-function-size): the handlers share registers and jump to each other.
static NEVER_INLINE Outcome interpret(Vm *vm, Frame *boundary, Value result)
{
#define AS_HANDLER(name, ...) &&handle_##name,
    static const void *const main_handlers[] = { FOR_EACH_OPCODE(AS_HANDLER) };
#define AS_CHECK(name, ...) &&run_hook,
    static const void *const alternate_handlers[] = { FOR_EACH_OPCODE(AS_CHECK) };
#define AS_NOTE(name, ...) &&note_##name,
    static const void *const noting_handlers[] = { FOR_EACH_OPCODE(AS_NOTE) };
#define CHOOSE_HANDLERS() \
    (handlers = LIKELY(!vm->instruction_hook)                   ? main_handlers \
            : vm->instruction_hook == interpreter_note_position ? noting_handlers \
                                                                : alternate_handlers)

    const void *const *handlers;
    Frame *frame;
    Instruction *pc;
    Value *data;
    const void *entry;

    CHOOSE_HANDLERS();
    frame = vm->top_frame;
    pc = vm->resume_pc;
    if (!pc)
        goto deliver_result;
    if (pc == RESUME_WITH_CALL)
        goto enter_callee;
    data = frame_code(frame)->data;
    DISPATCH();

run_hook:
    frame->site = code_offset_of(frame_code(frame), pc);
    vm->top_frame = frame;
    if (hook_throws(vm, frame, pc))
        goto unwind;
    CHOOSE_HANDLERS();
    goto *main_handlers[pc->opcode];

    // Going through run_hook would double the interpreter's share of every profile.
#define AS_NOTING_HANDLER(name, ...) \
    note_##name : note_position(vm, frame, pc); \
    goto handle_##name;
    FOR_EACH_OPCODE(AS_NOTING_HANDLER)

#define LABEL_FAST(name)
#define LABEL_BOTH(slow_path) LABEL_FAST
#define LABEL_SLOW(slow_path) HANDLER
#define AS_SLOW_HANDLER(name, a, b, c, d, result, implementation, traits) \
    LABEL_##implementation(name)
    FOR_EACH_OPCODE(AS_SLOW_HANDLER)
    if (UNLIKELY(instruction_is_jump(pc)))
        goto slow_jump;
slow:
    RUN_SLOW_PATH(slow_path_run);
    ADVANCE(opcode_formats[pc->opcode].length);

slow_jump:
    RUN_SLOW_PATH(slow_path_run);
    ADVANCE(result ? pc->a : opcode_formats[pc->opcode].length);

restart:
    vm->top_frame = frame;
    vm->resume_pc = pc;
    return (Outcome) { VALUE_EMPTY, NULL };

unwind:
    pc = frame_unwind(vm, frame, boundary);
    if (!pc)
        return (Outcome) { VALUE_THROWN, NULL };
    CHOOSE_HANDLERS();
    frame = vm->top_frame;
    data = frame_code(frame)->data;
    entry = pc == RESUME_WITH_RETURN ? vm->resume_address
                                     : compiled_entry_at(vm, frame_code(frame), pc);
    if (!entry)
        DISPATCH();
resume_compiled:
    result = VALUE_EMPTY;
return_to_compiled:
    vm->resume_address = entry;
    vm->resume_value = result;
    vm->top_frame = frame;
    return (Outcome) { VALUE_EMPTY, vm->tiers.resume_entry };

    HANDLER(construct)
    HANDLER(call_spread)
    HANDLER(construct_spread)
slow_call:
    RUN_SLOW_PATH(slow_path_call);
    frame = (Frame *)(uintptr_t)result;
    goto enter_callee;

    HANDLER(call)
    {
        Value function = SOURCE(pc->b);
        if (UNLIKELY(!value_is_callable(function) || (pc->flags & FLAG_TAIL)))
            goto slow_call;
        Frame *callee = (Frame *)&REGISTER(pc->c);
        frame->site = code_offset_of(frame_code(frame), pc);
        callee->caller = frame;
        callee->return_address = vm->interpreter_return;
        callee->count = (uint32_t)pc->d;
        callee->new_target = VALUE_UNDEFINED;
        callee->callee = function;
        if (pc->flags & FLAG_NO_THIS)
            callee->this_value = VALUE_UNDEFINED;
        frame = callee;
        if (!frame_code(frame)->info && !(pc->profile & CALL_SAW_OTHER))
            call_profile_native(vm, pc, frame);
    }
enter_callee : {
    Code *code = frame_code(frame);
    if (UNLIKELY(!code->instructions)) {
        vm->top_frame = frame;
        result = code->info ? code_compile(vm, code)
            : bulk_poll(vm) ? frame_call_native(vm, frame)
                            : VALUE_THROWN;
        AFTER_RUNTIME();
        if (code->info || result == VALUE_FORWARDED)
            goto enter_callee;
        goto leave_frame;
    }
    if (code->compiled && frame->return_address == vm->interpreter_return) {
        vm->top_frame = frame;
        return (Outcome) { VALUE_EMPTY, code->entry };
    }
    pc = code->instructions;
    data = code->data;
    DISPATCH();
}

    HANDLER(enter)
    {
        Code *code = frame_code(frame);
        if (UNLIKELY((code->countdown -= CALL_WEIGHT) < 0) && (entry = tier_up(vm, frame, pc)))
            goto resume_compiled;
        uint32_t kept = code->keeps_arguments ? FRAME_FIRST_ARGUMENT + frame->count : 0;
        if (UNLIKELY((uintptr_t)&REGISTER(kept + code->register_count) > register_limit(vm)))
            POLL(slow_path_enter);
        if (UNLIKELY(kept)) {
            frame = frame_move_above_arguments(frame, code->parameter_count);
            NEXT(enter);
        }
        for (uint32_t index = frame->count; index < code->parameter_count; index++)
            frame->values[index] = VALUE_UNDEFINED;
        NEXT(enter);
    }

    HANDLER(loop)
    {
        Code *code = frame_code(frame);
        if (UNLIKELY(--code->countdown < 0) && (entry = tier_up(vm, frame, pc)))
            goto resume_compiled;
        if (UNLIKELY(!register_limit(vm)))
            POLL(slow_path_loop);
        NEXT(loop);
    }

    HANDLER(suspend)
    RUN_SLOW_PATH(slow_path_suspend);
    goto leave_frame;

    HANDLER(return )
    result = SOURCE(pc->a);
leave_frame:
    entry = frame->return_address;
    frame = frame->caller;
    if (entry != vm->interpreter_return)
        goto return_to_compiled;
deliver_result:
    if (frame == boundary) {
        vm->top_frame = frame;
        return (Outcome) { result, NULL };
    }
    data = frame_code(frame)->data;
    pc = instruction_at(frame_code(frame)->instructions, (int32_t)frame->site);
    if (LIKELY(pc->opcode == OP_call))
        PRODUCE(call, result);
    if (pc->opcode == OP_construct || pc->opcode == OP_construct_spread) {
        _Static_assert(OP_LENGTH_construct == OP_LENGTH_construct_spread, "both return alike");
        PRODUCE(construct, value_is_object(result) ? result : REGISTER(pc->c + FRAME_THIS));
    }
    if (pc->opcode == OP_iterator_next) {
        bool is_done = step_or_jump(frame, pc, inlined_generator_end_step(frame, result));
        ADVANCE(is_done ? pc->a : OP_LENGTH_iterator_next);
    }
    // A spread call; or an accessor that the frame called before it left compiled code.
    if (opcode_formats[pc->opcode].operands[0] == OPERAND_DST)
        REGISTER(pc->a) = result;
    ADVANCE(opcode_formats[pc->opcode].length);

#include "interpreter/access_handlers.h"
#include "interpreter/operator_handlers.h"
}

// Compiled code is entered from here, since stale values in the loop's own registers would keep
// their objects alive for as long as it ran.
Value interpreter_finish_call(Vm *vm, Frame *boundary, Value result)
{
    for (;;) {
        // A slot that no frame of a long loop writes would keep its stale pointer to the end.
        if (UNLIKELY(vm->has_stale_loop_frames)) {
            vm->has_stale_loop_frames = false;
            // Held across the call, it would get a callee-saved register, and stay there as a root
            // for as long as the script ran.
            vm->resume_value = result;
            stack_clear_shallow();
            result = vm->resume_value;
        }
        Outcome outcome = interpret(vm, boundary, result);
        if (outcome.entry)
            result = vm->tiers.call_compiled(vm, outcome.entry, vm->top_frame, boundary);
        else if (vm->top_frame == boundary)
            return outcome.result;
        else
            result = VALUE_EMPTY;
    }
}

static Value run_interpreted(Vm *vm, Frame *frame, Instruction *pc)
{
    vm->top_frame = frame;
    vm->resume_pc = pc;
    return interpreter_finish_call(vm, frame->caller, VALUE_EMPTY);
}

Value interpreter_call(Vm *vm, Frame *frame)
{
    const Code *code = frame_code(frame);
    return code->compiled ? frame_call_compiled(vm, code->entry, frame, frame->caller)
                          : run_interpreted(vm, frame, RESUME_WITH_CALL);
}

static bool is_resumption(const Frame *frame, const Instruction *pc)
{
    const Instruction *last = instruction_at(frame_code(frame)->instructions, (int32_t)frame->site);
    return last->opcode == OP_suspend && pc == instruction_at(last, OP_LENGTH_suspend);
}

NEVER_INLINE Value interpreter_run(Vm *vm, Frame *frame, Instruction *pc)
{
    Frame *boundary = frame->caller;
    Code *code = frame_code(frame);
    if (!vm_reserve_registers(vm, frame_end(frame)) || vm_has_exception(vm))
        pc = frame_unwind(vm, frame, boundary);
    if (!pc)
        return VALUE_THROWN;
    vm->resume_address = compiled_entry_at(vm, code, pc);
    // It counts as a call, since the function's start may be optimized, or seldom run.
    if (!vm->resume_address && is_resumption(frame, pc) && (code->countdown -= CALL_WEIGHT) < 0)
        vm->resume_address = tier_up(vm, frame, pc);
    return vm->resume_address ? frame_call_compiled(vm, vm->tiers.resume_entry, frame, boundary)
                              : run_interpreted(vm, frame, pc);
}

Value interpreter_resume(Vm *vm, Frame *frame, const Code *code, Instruction *suspend)
{
    const EntryPoint *point = code_entry_point_after(code, suspend);
    if (UNLIKELY(!point || vm->debugger || vm_has_exception(vm)))
        return interpreter_run(vm, frame, instruction_at(suspend, OP_LENGTH_suspend));
    vm->resume_address = entry_point_address(point);
    return frame_call_compiled(vm, vm->tiers.resume_entry, frame, vm->top_frame);
}
