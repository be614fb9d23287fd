// Measures what one VM keeps alive, in a heap that all VMs share.
#pragma once

#include "runtime/heap/block_set.h"

typedef struct Census {
    BlockSet blocks; // All that were counted. The caller releases it.
    size_t block_count;
    uint64_t heap_bytes; // Or half of the pages that the blocks pin, if that is more.
    uint64_t external_bytes; // Buffers, parsed scripts, machine code and the register file.
    bool counts_ephemerons; // Some of what was counted may hang on a dead key.
    bool awaits_deaths; // See WeakMethods.
} Census;

// Walks from the VM's roots without stopping other threads. This thread's stack is a root only for
// blocks among `own`, which may be NULL: it holds other VMs' pointers too. False without memory.
// It follows no frame, so it is safe wherever allocation is; dead registers count unless cleared.
MUST_USE bool census_take(Vm *vm, const BlockSet *own, Census *census);

// For a VM that is being collected: passes on all that any of its roots leads to.
void census_find_reachable(
    Vm *vm, void (*use)(const BlockSet *blocks, void *context), void *context);

// For a subsystem's `external_size`: whether this address is in a block that was found alive.
bool census_has_block_around(const Census *census, const void *inside);
