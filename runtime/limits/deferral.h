// Putting off collection and compilation, for hosts that cannot afford a pause.
#pragma once

#include "runtime/vm.h"

// They nest. Between them the VM starts no collection. Other VMs are not affected.
void deferral_begin(Vm *vm);
void deferral_end(Vm *vm);

// Does nothing if the cell has been compiled since. Leaves no exception but a termination.
typedef void (*DeferredCompiler)(Vm *vm, void *cell);

// Notes a hot function or pattern for later. The caller asks again if it stays hot, so the list can
// be short and a host that never idles loses nothing.
void deferral_add_compilation(Vm *vm, DeferredCompiler compile, void *cell);

// Collects if that is nearly due, then compiles until the deadline, on the monotonic clock. Returns
// whether any compilation is left.
bool deferral_catch_up(Vm *vm, double deadline);
