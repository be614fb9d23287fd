// Assembles a VM from the runtime and the tiers.
#pragma once

#include "runtime/vm.h"

// NULL without memory. Where executable memory is refused, the VM only interprets.
Vm *engine_create(const Options *options);
void engine_destroy(Vm *vm);

// Call it after changing Vm.options.
void engine_apply_options(Vm *vm);
