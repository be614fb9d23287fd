// All the VMs in the process, for the collector to go through.
#pragma once

#include "runtime/heap/heap.h"

// For the VM's own thread. After its removal no collection looks at it.
void registry_add(Vm *vm);
void registry_remove(Vm *vm);

// Takes NULL for the first. The VM that it returns cannot be removed until it is passed back, so a
// loop must run to its end. One that is added meanwhile is left out.
Vm *registry_next(Vm *previous);

// While the list is frozen no VM joins or leaves, and it can be followed through Mutator.next
// without a lock, which a stopped thread might hold.
Vm *registry_freeze(void);
void registry_thaw(void);

// What a VM starts in from now on. It has no blocks yet, so it needs no marking.
void registry_set_phase_of_new(HeapPhase phase);
// At the end of a collection: makes every VM idle.
void registry_end_phases(void);

// Under the monitor, before a fork.
void registry_wait_until_thawed(void);
// In the child: drops the VMs that other threads were running.
void registry_after_fork(void);
