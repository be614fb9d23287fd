// Blocks from Boehm GC, and the gate through which VMs reach them.
//
// Boehm GC holds its lock for the whole of a collection, and does not know the VMs' threads. So a
// VM enters the old space before it allocates there. No collection starts or goes on while any VM
// is inside, and the collector opens the gate between steps of marking.
#pragma once

#include "runtime/heap/heap.h"

typedef enum BlockKind { BLOCK_SCANNED, BLOCK_BYTES } BlockKind;

typedef struct FreeCell {
    struct FreeCell *next;
} FreeCell;

// Once, after Boehm GC has started.
void old_space_init(void);

// A full collection may do its work on the VM before this returns. Entries do not nest, and nothing
// inside may poll or allocate from the nursery.
void old_space_enter(Vm *vm);
// For code that follows stale pointers: once the VM has been marked, the collector may free its
// dead pages at any time. Returns whether it has entered.
MUST_USE bool old_space_enter_if_freeing(Vm *vm);
// Gives up if the gate stays closed for more than some microseconds.
MUST_USE bool old_space_try_enter(Vm *vm);
void old_space_leave(void);

// From inside. They return NULL without memory. The second returns at most a page's worth.
void *old_space_allocate(Vm *vm, size_t size, BlockKind kind);
FreeCell *old_space_allocate_cells(Vm *vm, size_t size, BlockKind kind);

// Takes the start of a block that is alive.
size_t old_space_block_size(const void *block);
// The scanned block of any VM that these bits point into, or NULL.
void *old_space_scanned_block_around(void *address);
// Whether these bits are the address of one of the VM's scanned blocks, with at least so many
// bytes.
bool old_space_has_block(Vm *vm, const void *address, size_t size);

// For the thread whose turn it is to collect. Closing lets in those who wait, and then waits until
// all have left.
void old_space_close(void);
void old_space_open(void);
bool old_space_is_awaited(void);

// In a forked child, where nobody waits any more.
void old_space_forget_waiters(void);

// HEAP_MAX_CELL_SIZE, unless a host's settings leave Boehm GC with no cells of that size.
size_t old_space_largest_cell_size(void);
