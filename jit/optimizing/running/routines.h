// The ways from optimized code into the runtime.
#pragma once

#include "jit/optimizing/running/optimized_code.h"

// Fills in one for each row. Returns false, and throws nothing, without memory.
bool routines_make(Vm *vm, NamedAddress *routines);
