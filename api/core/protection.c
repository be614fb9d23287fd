// A counted set of cells, with linear probing.
#include "api/core/protection.h"

#include "runtime/heap/heap.h"
#include "runtime/strings/key.h"

#include <string.h>

enum { MIN_CAPACITY = 16 };

static size_t home_of(const ProtectedValues *values, const void *cell)
{
    return key_hash(key_from_cell(cell)) & (values->capacity - 1);
}

static ProtectedValue *find_entry(const ProtectedValues *values, const void *cell)
{
    size_t index = home_of(values, cell);
    while (values->entries[index].cell && values->entries[index].cell != cell)
        index = (index + 1) & (values->capacity - 1);
    return &values->entries[index];
}

static void grow(Vm *vm, ProtectedValues *values)
{
    ProtectedValues grown
        = { .capacity = MAX(values->capacity * 2, MIN_CAPACITY), .count = values->count };
    grown.entries = heap_allocate_bounded(vm, grown.capacity * sizeof(ProtectedValue));
    for (size_t index = 0; index < values->capacity; index++) {
        if (values->entries[index].cell)
            *find_entry(&grown, values->entries[index].cell) = values->entries[index];
    }
    // A stray pointer may keep the old table, which must not then keep what is unprotected later.
    ProtectedValues outgrown = *values;
    *values = grown;
    if (outgrown.capacity)
        memset(outgrown.entries, 0, outgrown.capacity * sizeof(ProtectedValue));
}

void protected_values_add(Vm *vm, ProtectedValues *values, const void *cell)
{
    if (values->count * 2 >= values->capacity)
        grow(vm, values);
    ProtectedValue *entry = find_entry(values, cell);
    HEAP_SET(entry->cell, cell);
    values->count += !entry->count++;
}

void protected_values_remove(Vm *vm, ProtectedValues *values, const void *cell)
{
    ProtectedValue *gap = values->count ? find_entry(values, cell) : NULL;
    if (!gap || !gap->cell || --gap->count)
        return;
    values->count--;
    // Later entries of the run move back, so that no search ends early at the gap.
    size_t mask = values->capacity - 1;
    for (size_t index = (size_t)(gap - values->entries), distance = 1;; distance++) {
        index = (index + 1) & mask;
        ProtectedValue *entry = &values->entries[index];
        if (!entry->cell)
            break;
        if (((index - home_of(values, entry->cell)) & mask) >= distance) {
            HEAP_SET(*gap, *entry);
            gap = entry;
            distance = 0;
        }
    }
    *gap = (ProtectedValue) { 0 };
}
