// One run of the optimizer.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/execution/frame.h"

// Compiles the function from one of its entry points, and installs the result there if all goes
// well. The frame, if there is one, is running the function, at that entry point unless it is the
// start. Leaves no exception but a termination.
void optimizer_compile(Vm *vm, Code *code, Instruction *entry_point, const Frame *frame);
