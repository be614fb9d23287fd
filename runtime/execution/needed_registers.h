// The registers that a frame still needs while it is stopped at an instruction.
#pragma once

#include "runtime/execution/liveness.h"

// At a `suspend`, those that it needs once it resumes; at a loop's head, the live ones; elsewhere,
// also those that the instruction may be part way through writing. Each answer is cached. Returns
// NULL, and throws nothing, for a function that is too large to analyse or without memory.
const RegisterSet *code_needed_registers(Vm *vm, const Code *code, const Instruction *pc);
