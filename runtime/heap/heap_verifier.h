// For Options.verify_heap: finds stores that lack their write barrier.
//
// It keeps a copy of the VM's pages. At each collection, a word of a live old block that now points
// to another block, though its card is clean, is logged with the path that leads to it.
#pragma once

#include "runtime/heap/heap.h"

// Before a collection cleans the cards. Both do nothing unless the option is set.
void heap_verifier_check(Vm *vm);
// After the collector's own stores.
void heap_verifier_accept_changes(Vm *vm);

uint64_t heap_verifier_miss_count(const Vm *vm);
