// The interpreter, which also carries frames between the tiers.
#pragma once

#include "runtime/vm.h"

// See Tiers.run and Tiers.resume.
Value interpreter_call(Vm *vm, Frame *frame);
Value interpreter_resume(Vm *vm, Frame *frame, const Code *code, Instruction *suspend);
Value interpreter_finish_call(Vm *vm, Frame *boundary, Value result);
// Likewise from any instruction. With an exception pending it throws from Frame.site.
Value interpreter_run(Vm *vm, Frame *frame, Instruction *pc);

// An instruction hook that sets Vm.top_frame and Vm.interpreted_instruction, for a signal handler
// to read. The interpreter knows it, and runs it in line.
void interpreter_note_position(Vm *vm, Frame *frame, const Instruction *pc);
