// Checks, between instructions, what every tier relies on.
#include "interpreter/interpreter.h"
#include "runtime/execution/call.h"

void interpreter_verify(Vm *vm, Frame *frame, const Instruction *pc)
{
    const Code *code = frame_code(frame);
    bool is_sound = code_offset_of(code, pc) < code->tables->word_count && frame->caller < frame
        && vm_has_exception(vm) == (pc->opcode == OP_catch)
        && (pc->opcode == OP_enter
            || frame_registers(frame) + code->register_count <= vm->high_water);
    if (!is_sound)
        __builtin_trap();
}
