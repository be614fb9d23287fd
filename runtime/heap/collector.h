// The process-wide collector: its set-up, its threads and its list of VMs.
#pragma once

#include "runtime/value.h"

// Starts the collector if need be and makes the calling thread known to it. Returns the lowest
// stack address that a recursion on this thread may reach, or zero on failure.
uintptr_t collector_enter_thread(void);

// The highest address of the stack of a thread that has entered.
void *collector_stack_base(void);

// No thread collects while more calls have suspended than resumed.
void collector_suspend(void);
void collector_resume(void);

typedef struct CollectorStatistics {
    size_t heap_size; // Free blocks included.
    uint64_t collection_count;
} CollectorStatistics;

CollectorStatistics collector_statistics(void);

// The collector's name for blocks that it scans.
int collector_cell_kind(void);

// For an allocation that has failed. Once one has, Boehm GC fails the next without collecting, even
// if the whole heap has become garbage.
COLD void *collector_collect_and_allocate(size_t size, int kind);

// A zeroed VM that stays alive, and whose registers are roots, until it is removed.
Vm *collector_add_vm(void);
void collector_remove_vm(Vm *vm);

// Whether any thread is collecting. Safe in a signal handler.
bool collector_is_running(void);

// Whether these bits are the address of a scanned block with at least so many bytes.
bool collector_has_block(const void *address, size_t size);

// Like heap_is_marked, for an address anywhere inside a heap object.
bool collector_is_marked_inside(const void *address);
