// Follows a step through calls, returns, exceptions and `await`. A deeper frame has a higher
// address.
#include "runtime/debugger/debugger.h"

void stepping_start(Stepping *stepping, StepMode mode, Frame *frame)
{
    *stepping = (Stepping) { .mode = mode, .frame = frame };
}

// `pc` is the `await` itself if it throws, and otherwise what follows it.
static void look_for_resumption(Stepping *stepping, Frame *frame, const Instruction *pc)
{
    if (pc == stepping->await && frame_registers(frame)[pc->b] == stepping->coroutine)
        stepping_start(stepping, stepping->mode, frame);
}

bool stepping_has_arrived(Stepping *stepping, Frame *frame, const Instruction *pc, uint8_t marks)
{
    if (stepping->await && pc == instruction_after(stepping->await))
        look_for_resumption(stepping, frame, stepping->await);
    if (stepping->await)
        return false;
    if (stepping->awaits_return && frame == stepping->frame)
        return true;
    return marks & MARK_STATEMENT
        && (stepping->mode == STEP_IN || (stepping->mode == STEP_OVER && frame <= stepping->frame));
}

// With no caller to go back to, the step ends in whatever runs next.
static void leave_for_caller(Stepping *stepping, StepMode mode)
{
    Frame *caller = debugger_visible_frame(stepping->frame->caller);
    stepping_start(stepping, caller ? mode : STEP_IN, caller);
    stepping->awaits_return = caller;
    stepping->call_site = caller ? caller->site : 0;
}

void stepping_pass(Vm *vm, Stepping *stepping, Frame *frame, const Instruction *pc)
{
    if (frame != stepping->frame)
        return;
    if (pc->opcode == OP_suspend && pc->d == SUSPEND_AWAIT) {
        stepping->frame = NULL;
        HEAP_SET(stepping->await, pc);
        HEAP_SET(stepping->coroutine, frame_registers(frame)[pc->b]);
    } else if (pc->opcode == OP_return || pc->opcode == OP_suspend) {
        // A built-in such as forEach may call again before the caller goes on.
        leave_for_caller(stepping, stepping->mode == STEP_OUT ? STEP_OUT : STEP_IN);
    } else if ((pc->opcode == OP_call || pc->opcode == OP_call_spread) && pc->flags & FLAG_TAIL) {
        leave_for_caller(stepping, stepping->mode);
    }
}

void stepping_unwind(Stepping *stepping, Frame *thrower, const Frame *receiver)
{
    const Code *code = frame_code(thrower);
    if (stepping->await && code->instructions)
        look_for_resumption(
            stepping, thrower, instruction_at(code->instructions, (int32_t)thrower->site));
    if (stepping->frame
        && (receiver < stepping->frame || (receiver == stepping->frame && stepping->awaits_return)))
        stepping_start(stepping, STEP_IN, NULL);
}
