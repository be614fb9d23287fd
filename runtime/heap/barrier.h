// The write barrier: how a store tells the collector that a block has changed.
//
// Each VM has a table with a byte, a card, for every 512 bytes of address space. A store of a
// pointer into a scanned block dirties the card, and the next collection scans what the card
// covers. Nothing that can collect may come between the store and its barrier: an allocation, a
// poll or a call of a script or of the host.
//
// These stores need none:
// - To the Vm, the host's roots, the register file, the C stack, or a `bytes` block.
// - Of anything that is never a pointer to the heap.
// - To a block of at most HEAP_MAX_SMALL_SIZE bytes that the storing function has allocated, and
//   has held in a local variable since. Its cards stay dirty while the C stack points to it.
// - To a block of any size, before the first thing that can collect after its allocation.
//
// --verifyHeap finds a missing barrier.
#pragma once

#include "runtime/value.h"

enum {
    CARD_SHIFT = 9,
    CARD_SIZE = 1 << CARD_SHIFT,
    // Addresses that agree in the bits that pick a card share it.
    CARD_INDEX_BITS = sizeof(void *) == 8 ? 32 - CARD_SHIFT : 20,
    CARD_COUNT = 1 << CARD_INDEX_BITS,
    CARDS_OFFSET_IN_VM = 8192,
};

enum {
    CARD_CLEAN,
    CARD_DIRTY,
    CARD_UNTRACED, // A minor collection has seen the change, but the full one under way has not.
};

static ALWAYS_INLINE uint8_t *heap_card(Vm *vm, const void *address)
{
    return (uint8_t *)vm + CARDS_OFFSET_IN_VM
        + ((uintptr_t)address >> CARD_SHIFT & (CARD_COUNT - 1));
}

// Takes the address that was stored to. A block's own address stands for its first CARD_SIZE bytes,
// and so for the whole of a small block.
static ALWAYS_INLINE void heap_write_barrier(Vm *vm, const void *place)
{
    *heap_card(vm, place) = CARD_DIRTY;
}

static ALWAYS_INLINE void heap_write_barrier_range(Vm *vm, const void *start, size_t size)
{
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t each = (uintptr_t)start & -CARD_SIZE; each < end; each += CARD_SIZE)
        heap_write_barrier(vm, (const void *)each);
}

// `place = value` with its barrier, for `vm` in scope. It evaluates the value first.
#define HEAP_SET(place, ...) HEAP_SET_IN(vm, place, __VA_ARGS__)
#define HEAP_SET_IN(vm, place, ...) \
    __extension__({ \
        __typeof__(place) stored_ = (__VA_ARGS__); \
        __typeof__(place) *place_ = &(place); \
        if (sizeof(__typeof__(place)) <= sizeof(Value)) \
            heap_write_barrier(vm, place_); \
        else \
            heap_write_barrier_range(vm, place_, sizeof(__typeof__(place))); \
        *place_ = stored_; \
    })

// For a block that something holds weakly, or from outside the heap: only a full collection will
// free it. Takes any address inside it, and ignores one that is not young. It never collects.
void heap_tenure(Vm *vm, const void *block);
