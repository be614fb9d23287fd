// The waiters on one shared memory: a queue for each address.
//
// The queues' heads form a digital search tree on the bits of the address, so nothing is allocated
// and no operation takes more steps than an address has bits. The caller holds the memory's mutex.
#pragma once

#include "runtime/objects/array_buffer.h"

struct WaitLink {
    uintptr_t address;
    WaitLink *previous, *next; // A ring, in order of arrival.
    WaitLink *children[2]; // Only in the head of a queue.
};

void wait_queues_add(SharedMemory *memory, WaitLink *link, const void *address);
void wait_queues_remove(SharedMemory *memory, WaitLink *link);

// The one that has waited longest, or NULL.
WaitLink *wait_queues_first(SharedMemory *memory, const void *address);
