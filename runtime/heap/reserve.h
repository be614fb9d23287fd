// Memory that is held back, so that a script can be stopped when the system has no more.
//
// Each VM has a few blocks of the heap. The process has pieces of address space too, since the
// collector cannot split a free block without memory from the system to describe the parts.
#pragma once

#include "runtime/heap/heap.h"

typedef enum ReserveLevel {
    RESERVE_SUFFICIENT,
    RESERVE_LOW, // Enough to stop a script, but not to let one run.
    RESERVE_SPENT, // Too little to start a call.
} ReserveLevel;

// For a new VM. Returns false without memory.
bool reserve_create(Vm *vm);
void reserve_release(Vm *vm);

// After an allocation that cannot fail has: requests a stop, and frees some of the reserve.
COLD void reserve_draw(Vm *vm);

// While Heap.has_drawn_on_reserve is set, this takes back what the heap can spare, and clears that
// once the reserve is whole. It may collect if the level is less than sufficient.
ReserveLevel reserve_restore(Vm *vm);
