// Collects one VM's young generation, and touches no other VM.
#pragma once

#include "runtime/heap/heap.h"

// Both are for the VM's own thread, and may start a full collection. The second frees nothing: it
// makes every cell old.
void minor_collect(Vm *vm);
void minor_promote_all(Vm *vm);

// The same two for a collector that holds the VM. They start nothing, and leave no cell young.
void minor_collect_held(Vm *vm);
void minor_promote_all_held(Vm *vm);
