// The interpreter, which also carries frames between the tiers.
#pragma once

#include "runtime/vm.h"

// See Tiers.run.
Value interpreter_run(Vm *vm, Frame *frame, Instruction *pc);
