// One run of the optimizer, from the building of its graph to the installation of its code.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/execution/frame.h"

// Compiles the function from one of its entry points, and installs the result there if all goes
// well. Leaves no exception but a termination.
//
// The frame, if there is one, is running the function, at that entry point unless it is the start.
// The work may then go on in the background, while Optimizations.pending is set.
void optimizer_compile(Vm *vm, Code *code, Instruction *entry_point, const Frame *frame);

// Installs what the compiler's thread has finished, and does here what it is too busy to begin.
void compilations_collect(Vm *vm);
// Likewise for all of them, waiting if need be.
void compilations_finish(Vm *vm);
void compilations_cancel(Vm *vm);
