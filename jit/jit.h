// One VM's compilers and their executable memory.
#pragma once

#include "assembler/code_allocator.h"
#include "runtime/vm.h"

struct Jit {
    CodeAllocator allocator;
};

// Gives the VM its compiling tiers. Without memory, it is left to interpret.
void jit_install(Vm *vm);

// After the VM has died, and with it all its code.
void jit_destroy(Jit *jit);
