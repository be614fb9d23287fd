// Assembles a VM from the runtime and the tiers.
#pragma once

#include "runtime/vm.h"

// NULL without memory. Where executable memory is refused, the VM only interprets.
Vm *engine_create(const Options *options);
void engine_destroy(Vm *vm);

// Call it after changing Vm.options.
void engine_apply_options(Vm *vm);

// Call it after the sampler or the call tracer has started or stopped. Frames on the stack go on in
// the interpreter, and hot code is compiled again.
void engine_recompile(Vm *vm);
