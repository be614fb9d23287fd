// The ways from optimized code into the runtime.
#pragma once

#include "jit/optimizing/running/optimized_code.h"

// Gives the VM its Optimizer, unless it has one. Returns false, and throws nothing, without memory.
bool routines_make(Vm *vm);
