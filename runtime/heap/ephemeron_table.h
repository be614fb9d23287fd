// A map from cells to values, in which a value lives only while both its key and the table do.
#pragma once

#include "runtime/heap/heap.h"

typedef struct Ephemeron {
    void *key; // NULL where never used.
    Value value;
} Ephemeron;

#define EPHEMERON_TOMBSTONE ((void *)1)

// Many tables die before their first minor collection, so until then they tenure nothing.
typedef enum EphemeronAge {
    EPHEMERONS_OLD, // The table, its keys and its values are tenured.
    EPHEMERONS_YOUNG,
    EPHEMERONS_SURVIVING, // The minor collection under way has traced its entries.
} EphemeronAge;

typedef struct EphemeronTable {
    Ephemeron *entries; // In a block that the collector does not scan.
    uint32_t capacity;
    uint32_t used; // Tombstones included.
    uint32_t removals; // Roughly how many entries have gone since they were last counted.
    uint8_t age; // An EphemeronAge.
} EphemeronTable;

// Two rounds, since addresses rise in even steps and would otherwise probe in clusters.
static inline uint32_t ephemeron_hash(const void *key)
{
    uint64_t product = (uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((product ^ product >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static inline bool ephemeron_is_in_use(const Ephemeron *entry)
{
    return entry->key && entry->key != EPHEMERON_TOMBSTONE;
}

// A NULL table is empty. The caller keeps the key alive. An absent key gives empty.
Value ephemeron_table_get(const EphemeronTable *table, const void *key);
// Returns whether the key was there. Shrinking the table can be stopped, but throws no error.
bool ephemeron_table_delete(Vm *vm, EphemeronTable *table, const void *key);
// Makes the table on first use. Throws and returns false when there is no memory.
bool ephemeron_table_set(Vm *vm, EphemeronTable **table, void *key, Value value);
// Whether that would neither allocate nor throw.
bool ephemeron_table_sets_in_place(const EphemeronTable *table);

// For minor collections. Young tables come last in Heap.ephemeron_tables, from this index on.
uint32_t ephemeron_tables_first_young(const Heap *heap);
// Takes those off the list that are not surviving.
void ephemeron_tables_forget_dead_young(Heap *heap);
// Makes the rest old, once the collection has ended.
void ephemeron_tables_tenure(Vm *vm);

// For the collector, once ordinary marking has ended: marks all that the VM's tables keep alive.
void ephemerons_mark(const Heap *heap);
