// A hash set of cells that does not keep them alive.
#pragma once

#include "runtime/subsystems.h"

typedef struct WeakSetEntry {
    void *cell; // NULL where never used.
    uint32_t hash;
} WeakSetEntry;

// Zeroed, it is empty. Its owner calls weak_set_sweep during each full collection.
typedef struct WeakSet {
    WeakSetEntry *entries;
    uint32_t capacity;
    uint32_t used; // Tombstones included.
} WeakSet;

// For a subsystem whose whole state is one WeakSet.
extern const SubsystemMethods weak_set_methods;

#define WEAK_SET_TOMBSTONE ((void *)1)

static ALWAYS_INLINE void *weak_set_find(const WeakSet *set, uint32_t hash,
    bool (*matches)(const void *cell, const void *wanted), const void *wanted)
{
    if (!set->capacity)
        return NULL;
    for (uint32_t index = hash;; index++) {
        const WeakSetEntry *entry = &set->entries[index & (set->capacity - 1)];
        void *cell = entry->cell;
        if (!cell)
            return NULL;
        if (entry->hash == hash && cell != WEAK_SET_TOMBSTONE && matches(cell, wanted))
            return cell;
    }
}

// It tenures the cell. Never fails to its caller: without memory it requests termination.
void weak_set_add(Vm *vm, WeakSet *set, uint32_t hash, void *cell);
void weak_set_sweep(WeakSet *set);
void weak_set_release(WeakSet *set);
