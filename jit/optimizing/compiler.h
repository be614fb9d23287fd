// One run of the optimizer.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/execution/frame.h"

// Compiles the function from one of its entrances, and installs the result there if all goes well.
// The frame, if there is one, is running the function, at that entrance unless it is the start.
// Leaves no exception but a termination.
void optimizer_compile(Vm *vm, Code *code, Instruction *entrance, const Frame *frame);
