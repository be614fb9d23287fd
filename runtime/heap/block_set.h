// A set of heap blocks, as a bitmap for each page. It keeps none of them alive.
#pragma once

#include "runtime/heap/heap.h"

typedef struct PageBits PageBits;

// Zeroed, it is empty.
typedef struct BlockSet {
    PageBits *pages;
    uint32_t count, capacity; // Of pages.
    bool has_failed; // For lack of memory, some block was left out.
} BlockSet;

// Returns whether the block is new to the set, and now in it.
bool block_set_add(BlockSet *set, const void *block);
bool block_set_has(const BlockSet *set, const void *block);
void block_set_release(BlockSet *set);
