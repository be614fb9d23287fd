// A hash set of cells that does not keep them alive.
#include "runtime/heap/weak_set.h"

#include "runtime/heap/census.h"
#include "runtime/heap/quota.h"
#include "runtime/vm.h"

#include <stdlib.h>

enum {
    MIN_CAPACITY = 512,
    // What a cell counts toward a memory limit: a table is typically a third full.
    BYTES_PER_CELL = 3 * sizeof(WeakSetEntry),
};

static bool entry_is_live(const WeakSetEntry *entry)
{
    return entry->cell && entry->cell != WEAK_SET_TOMBSTONE;
}

static void insert(WeakSet *set, uint32_t hash, void *cell)
{
    uint32_t index = hash & (set->capacity - 1);
    while (entry_is_live(&set->entries[index]))
        index = (index + 1) & (set->capacity - 1);
    set->used += !set->entries[index].cell;
    set->entries[index] = (WeakSetEntry) { cell, hash };
}

static bool rehash(WeakSet *set)
{
    uint32_t live = 0;
    for (uint32_t index = 0; index < set->capacity; index++)
        live += entry_is_live(&set->entries[index]);
    WeakSet resized = { .capacity = MIN_CAPACITY };
    while (resized.capacity / 3 < live)
        resized.capacity *= 2;
    resized.entries = calloc(resized.capacity, sizeof(WeakSetEntry));
    if (!resized.entries)
        return false;
    for (uint32_t index = 0; index < set->capacity; index++) {
        if (entry_is_live(&set->entries[index]))
            insert(&resized, set->entries[index].hash, set->entries[index].cell);
    }
    free(set->entries);
    *set = resized;
    return true;
}

void weak_set_add(Vm *vm, WeakSet *set, uint32_t hash, void *cell)
{
    if (UNLIKELY(set->used >= set->capacity / 2)) {
        if (!rehash(set))
            vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
        if (set->used + 1 >= set->capacity)
            return;
    }
    heap_tenure(vm, cell);
    insert(set, hash, cell);
    if (UNLIKELY(vm->heap.quota))
        quota_charge(vm, BYTES_PER_CELL);
}

void weak_set_sweep(WeakSet *set)
{
    for (uint32_t index = 0; index < set->capacity; index++) {
        WeakSetEntry *entry = &set->entries[index];
        if (entry_is_live(entry) && !heap_is_marked(entry->cell))
            entry->cell = WEAK_SET_TOMBSTONE;
    }
}

void weak_set_release(WeakSet *set)
{
    free(set->entries);
    *set = (WeakSet) { 0 };
}

static void sweep_state(void *set)
{
    weak_set_sweep(set);
}

// By its live entries, since the table's own size follows the garbage too.
static size_t measure_state(const void *state, const Census *census)
{
    const WeakSet *set = state;
    size_t count = 0;
    for (uint32_t index = 0; index < set->capacity; index++) {
        const WeakSetEntry *entry = &set->entries[index];
        count += entry_is_live(entry) && block_set_has(&census->blocks, entry->cell);
    }
    return count * BYTES_PER_CELL;
}

static void release_state(void *set)
{
    weak_set_release(set);
}

const SubsystemMethods weak_set_methods
    = { .sweep = sweep_state, .external_size = measure_state, .release = release_state };
