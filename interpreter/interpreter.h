// The interpreter, which also carries frames between the tiers.
#pragma once

#include "runtime/vm.h"

// See Tiers.run.
Value interpreter_run(Vm *vm, Frame *frame, Instruction *pc);

// An instruction hook that stops the process if the tiers have left the VM in a wrong state.
void interpreter_verify(Vm *vm, Frame *frame, const Instruction *pc);
