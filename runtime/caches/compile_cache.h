// Finds what has been compiled from a text before: regular expressions, and eval and Function code.
//
// The table is weak, so an item is garbage like any other. But one that had to be compiled again
// after a full collection is retained, within a budget, until it has long gone unused.
#pragma once

#include "runtime/vm.h"

typedef struct CachedItem CachedItem;

// The first member of a cell that the cache can hold.
struct CachedItem {
    CachedItem *next; // In the list that retains it.
    CachedItem **link; // What points to it in that list; NULL unless it is retained.
    CachedItem **list; // The head, in an owner that lives as long as the item.
    uint32_t size; // An estimate of the bytes that it keeps alive. Its owner may raise it.
    uint32_t idle_collections; // Since it was last found.
};

typedef enum CachedKind { CACHED_PATTERN, CACHED_SCRIPT } CachedKind;

// It is only shown items of the kind that is looked for.
typedef bool CachedItemMatcher(const void *item, const void *key);

// NULL on a miss.
void *compile_cache_find(
    Vm *vm, CachedKind kind, uint32_t hash, CachedItemMatcher *matches, const void *key);

// The item's `list` and `size` are set. Throws nothing.
void compile_cache_add(Vm *vm, CachedKind kind, uint32_t hash, CachedItem *item);

// Stops retaining items that have been idle for this many collections; with 0, every item. Returns
// whether there were any.
bool compile_cache_trim(Vm *vm, uint32_t idle_collections);
