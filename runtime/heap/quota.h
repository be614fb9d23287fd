// A VM's memory limit.
//
// Allocation runs down an allowance. A census then finds how much is still alive, and either grants
// a new allowance or stops the script. It is requested a little early, so that it can wait for a
// safepoint, where dead registers are known.
#pragma once

#include "runtime/heap/heap.h"

// Zero removes the limit. Returns false without memory.
bool quota_set(Vm *vm, size_t limit);
size_t quota_limit(const Vm *vm);

// If there is a limit: from now on, what earlier calls left on the C stack does not count.
void quota_begin_outermost_call(Vm *vm);

// For the heap, and only if there is a limit. None fails: past the limit they request a stop.
void quota_charge(Vm *vm, uint64_t size);
void quota_charge_cells(Vm *vm, const char *start, size_t size, size_t cell_size);

// For INTERRUPT_CENSUS. Past the limit it requests a stop.
void quota_review(Vm *vm);

// See heap_has_room.
bool quota_has_room(Vm *vm, uint64_t size);
