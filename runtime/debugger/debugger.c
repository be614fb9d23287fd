// Attaches to a VM, and decides when to pause.
#include "runtime/debugger/debugger.h"

#include "runtime/errors.h"

// So that a script that has overflowed its stack can still be looked at.
enum { REGISTERS_KEPT_FOR_PAUSES = 1 << 14, STACK_BYTES_FOR_PAUSES = 32 << 10 };

// The top level that makes a `new Function` is not the user's text.
static bool frame_is_visible(const Frame *frame)
{
    const Code *code = frame_code(frame);
    return code_has_positions(code)
        && (code->script->kind != SOURCE_DYNAMIC_FUNCTION
            || code->info->kind != FUNCTION_TOP_LEVEL);
}

Frame *debugger_visible_frame(Frame *frame)
{
    while (frame && !frame_is_visible(frame))
        frame = frame->caller;
    return frame;
}

Frame *pause_find_frame(Pause *pause, size_t index)
{
    if (!pause->cursor || pause->cursor_index > index) {
        pause->cursor = pause->frame;
        pause->cursor_index = 0;
    }
    for (; pause->cursor && pause->cursor_index < index; pause->cursor_index++)
        pause->cursor = debugger_visible_frame(pause->cursor->caller);
    return pause->cursor;
}

static void hold_back_registers(Vm *vm, bool holds)
{
    vm->held_back_register_count = holds ? REGISTERS_KEPT_FOR_PAUSES : 0;
    register_file_update_limits(vm);
    if (holds && vm->high_water > vm->registers_end)
        vm_clear_dead_registers(vm);
}

static void begin_pause(Vm *vm, Pause *pause)
{
    vm->debugger->pause = pause;
    vm->debugger->paused_registers = vm->registers;
}

static bool frame_is_in(const Frame *frame, const Value *registers, size_t count)
{
    return (uintptr_t)frame - (uintptr_t)registers < count * sizeof(Value);
}

// Frames of different call chains have no order, and a step over or out stays in its own.
static bool is_stepping_here(const Vm *vm, const Stepping *stepping)
{
    return stepping->mode
        && (stepping->mode == STEP_IN || !stepping->frame
            || frame_is_in(stepping->frame, vm->registers, vm->register_count));
}

// The host may detach meanwhile, and attach another.
static void pause_script(Vm *vm, Pause *pause)
{
    Debugger *debugger = vm->debugger;
    // A built-in that was running at the attach may since have forwarded to compiled code.
    if (vm->tiers.interpret_frames)
        vm->tiers.interpret_frames(vm);
    begin_pause(vm, pause);
    __atomic_store_n(&vm->is_pause_requested, false, __ATOMIC_RELAXED);
    hold_back_registers(vm, false);
    StepMode mode = debugger->on_pause(vm, pause);
    debugger->pause = NULL;
    if (vm->debugger != debugger)
        return;
    hold_back_registers(vm, true);
    // The step may have to know this function again after an `await`.
    if (mode && !vm_has_exception(vm))
        debugger_describe_frame(vm, pause->frame);
    stepping_start(&debugger->stepping, mode, pause->frame);
}

static uint32_t find_breakpoint_hit(Vm *vm, Pause *pause, FunctionNotes *notes)
{
    Debugger *debugger = vm->debugger;
    begin_pause(vm, pause);
    uint32_t id
        = debugger_test_breakpoints(vm, pause->frame, (Placement) { notes, pause->position });
    debugger->pause = NULL;
    return id;
}

static Value result_of_call(const Frame *frame, uint32_t site)
{
    const Instruction *pc = instruction_at(frame_code(frame)->instructions, (int32_t)site);
    return instruction_is_call(pc) ? frame_registers(frame)[pc->a] : VALUE_EMPTY;
}

static void consider_instruction(Vm *vm, Frame *frame, const Instruction *pc, FunctionNotes *notes)
{
    Debugger *debugger = vm->debugger;
    Stepping *stepping = &debugger->stepping;
    uint8_t marks = notes->info.marks[frame->site];
    bool has_arrived
        = is_stepping_here(vm, stepping) && stepping_has_arrived(stepping, frame, pc, marks);
    // An empty loop has no statement.
    bool is_requested = __atomic_load_n(&vm->is_pause_requested, __ATOMIC_RELAXED)
        && (marks & MARK_STATEMENT || pc->opcode == OP_loop);
    if (!has_arrived && !is_requested && !(marks & MARK_BREAKPOINT) && pc->opcode != OP_debugger)
        return;

    bool has_returned = has_arrived && stepping->awaits_return && frame == stepping->frame;
    uint32_t site = has_returned ? stepping->call_site : frame->site;
    Pause pause = { .frame = frame,
        .position = marks & MARK_STATEMENT ? notes_position(notes, frame->site)
                                           : code_position(frame_code(frame), site).point,
        .value = has_returned ? result_of_call(frame, site) : VALUE_EMPTY };
    if (marks & MARK_BREAKPOINT)
        pause.breakpoint = find_breakpoint_hit(vm, &pause, notes);
    if (vm_has_exception(vm) || vm->debugger != debugger)
        return;
    if (pause.breakpoint)
        pause.reason = PAUSE_BREAKPOINT;
    else if (pc->opcode == OP_debugger)
        pause.reason = PAUSE_DEBUGGER_STATEMENT;
    else if (has_arrived || is_requested)
        pause.reason = has_arrived ? PAUSE_STEP : PAUSE_REQUEST;
    else
        return;
    pause_script(vm, &pause);
}

static void watch_instruction(Vm *vm, Frame *frame, const Instruction *pc)
{
    Debugger *debugger = vm->debugger;
    if (debugger->other_hook)
        debugger->other_hook(vm, frame, pc);
    Stepping *stepping = &debugger->stepping;
    bool may_stop_here = pc->opcode == OP_debugger
        || __atomic_load_n(&vm->is_pause_requested, __ATOMIC_RELAXED)
        || (stepping->mode && (stepping->mode == STEP_IN || frame <= stepping->frame));
    if ((!may_stop_here && !stepping->mode && !debugger->breakpoints.count) || debugger->pause
        || vm_has_exception(vm))
        return;
    // A function with a breakpoint has been described already.
    FunctionNotes *notes = may_stop_here && frame_is_visible(frame)
        ? debugger_describe_frame(vm, frame)
        : debugger_find_notes(debugger, frame_code(frame)->info);
    if (notes)
        consider_instruction(vm, frame, pc, notes);
    if (stepping->mode)
        stepping_pass(vm, stepping, frame, pc);
}

static uint8_t marks_at(Vm *vm, const Frame *frame, uint32_t site)
{
    const FunctionNotes *notes
        = frame_is_visible(frame) ? debugger_describe_frame(vm, frame) : NULL;
    return notes ? notes->info.marks[site] : 0;
}

static bool will_be_caught(Vm *vm, Frame *frame)
{
    for (; (frame = debugger_visible_frame(frame)); frame = frame->caller) {
        if (frame_code(frame)->tables->handler_count
            && marks_at(vm, frame, frame->site) & MARK_GUARDED)
            return true;
    }
    return false;
}

// One exception comes by again at each native caller, `finally` block and `await`.
static void consider_exception(Vm *vm, Frame *thrower, Value exception)
{
    Debugger *debugger = vm->debugger;
    Frame *frame = debugger_visible_frame(thrower);
    if (!frame || stack_is_exhausted(vm->stack_limit + STACK_BYTES_FOR_PAUSES)
        || (exception == debugger->passing_exception
            && !(marks_at(vm, thrower, thrower->site) & MARK_THROW)))
        return;
    HEAP_SET(debugger->passing_exception, exception);
    if ((debugger->exception_mode == EXCEPTIONS_UNCAUGHT && will_be_caught(vm, frame))
        || vm_has_exception(vm))
        return;
    pause_script(vm,
        &(Pause) { PAUSE_EXCEPTION, frame, code_position(frame_code(frame), frame->site).point,
            .value = exception });
}

Instruction *debugger_unwind(Vm *vm, Frame *frame, Frame *boundary)
{
    Debugger *debugger = vm->debugger;
    if (debugger->pause)
        return frame_find_handler(vm, frame, boundary);
    Value exception = debugger->exception_mode ? vm_catch(vm) : VALUE_EMPTY;
    if (!exception)
        debugger->passing_exception = VALUE_EMPTY;
    if (exception) {
        vm->top_frame = frame;
        consider_exception(vm, frame, exception);
        throw_value(vm, exception);
    }
    Instruction *handler = frame_find_handler(vm, frame, boundary);
    if (is_stepping_here(vm, &debugger->stepping))
        stepping_unwind(&debugger->stepping, frame, vm->top_frame);
    if (handler && exception && vm->debugger == debugger) {
        vm_catch(vm);
        const Frame *receiver = vm->top_frame;
        if (marks_at(vm, receiver, code_offset_of(frame_code(receiver), handler)) & MARK_CATCH)
            debugger->passing_exception = VALUE_EMPTY;
        throw_value(vm, exception);
    }
    return vm->is_terminating ? frame_find_handler(vm, frame, boundary) : handler;
}

void debugger_drop_chain(Vm *vm, const CallChain *chain)
{
    Debugger *debugger = vm->debugger;
    if (debugger->pause && debugger->paused_registers == chain->registers) {
        debugger->pause = NULL;
        vm->held_back_register_count = REGISTERS_KEPT_FOR_PAUSES;
        register_file_update_limits(vm);
    }
    if (frame_is_in(debugger->stepping.frame, chain->registers, chain->register_count))
        stepping_start(&debugger->stepping, STEP_NONE, NULL);
}

Debugger *debugger_attach(Vm *vm, PauseHandler on_pause)
{
    Debugger *debugger = HEAP_NEW(Debugger);
    debugger->on_pause = on_pause;
    debugger->other_hook = vm->instruction_hook;
    __atomic_store_n(&vm->is_pause_requested, false, __ATOMIC_RELAXED);
    subsystem_attach(vm, SUBSYSTEM_debugger, NULL, debugger);
    vm->instruction_hook = watch_instruction;
    hold_back_registers(vm, true);
    call_chains_interpret_frames(vm);
    return debugger;
}

void debugger_detach(Vm *vm)
{
    hold_back_registers(vm, false);
    vm->instruction_hook = vm->debugger->other_hook;
    vm->debugger = NULL;
}
