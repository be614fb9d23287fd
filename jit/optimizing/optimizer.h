// The optimizing tier, as the engine sees it. It exists only on 64-bit CPUs.
#pragma once

#include "runtime/vm.h"

// Turns the tier on or off, as the VM's options and tools allow. It follows thunks_install.
void optimizer_install(Vm *vm);

// No frame may be running optimized code.
void optimizer_discard_all(Vm *vm, const char *reason);
