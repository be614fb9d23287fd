// Marks what only ephemerons keep alive, after Boehm GC has marked everything else.
//
// An entry whose key is unmarked waits on that key, and an unmarked table waits on itself. Each
// block marked here wakes its waiters, so the work is linear however entries chain. Other threads
// may be stopped inside malloc, so scratch memory comes straight from the system.
#include "runtime/heap/ephemeron_table.h"
#include "runtime/heap/old_marker.h"
#include "support/os/pages.h"

enum { MAX_WAITER_CAPACITY = 1 << 26 };

typedef struct Waiter {
    const void *awaited;
    const Ephemeron *entry; // NULL if a table is awaited.
    uint32_t next; // In its bucket. As there, one more than an index.
} Waiter;

typedef struct Marker {
    OldMarker blocks;
    Waiter *waiters;
    uint32_t *buckets; // As many as there is room for waiters, and in the same mapping.
    uint32_t waiter_count, waiter_capacity;
} Marker;

static size_t waiters_size(const Marker *marker)
{
    return marker->waiter_capacity * (sizeof(Waiter) + sizeof(uint32_t));
}

static uint32_t *marker_bucket(const Marker *marker, const void *awaited)
{
    return &marker->buckets[ephemeron_hash(awaited) & (marker->waiter_capacity - 1)];
}

// Returns false without memory; the caller then treats the reference as strong for this collection.
static bool marker_wait(Marker *marker, const void *awaited, const Ephemeron *entry)
{
    if (marker->waiter_count == marker->waiter_capacity)
        return false;
    if (!marker->waiters) {
        marker->waiters = pages_allocate(waiters_size(marker));
        if (!marker->waiters) {
            marker->waiter_capacity = 0;
            return false;
        }
        marker->buckets = (uint32_t *)(marker->waiters + marker->waiter_capacity);
    }
    uint32_t *bucket = marker_bucket(marker, awaited);
    marker->waiters[marker->waiter_count] = (Waiter) { awaited, entry, *bucket };
    *bucket = ++marker->waiter_count;
    return true;
}

static void marker_visit_table(Marker *marker, const EphemeronTable *table)
{
    for (uint32_t index = 0; index < table->capacity; index++) {
        const Ephemeron *entry = &table->entries[index];
        if (!ephemeron_is_in_use(entry) || !value_is_cell(entry->value)
            || heap_is_marked(value_as_cell(entry->value)))
            continue;
        if (heap_is_marked(entry->key) || !marker_wait(marker, entry->key, entry))
            old_marker_mark(&marker->blocks, value_as_cell(entry->value));
    }
}

static void marker_wake(OldMarker *blocks, const void *block)
{
    Marker *marker = CONTAINER_OF(blocks, Marker, blocks);
    if (!marker->waiter_count)
        return;
    for (uint32_t position = *marker_bucket(marker, block); position;) {
        Waiter *waiter = &marker->waiters[position - 1];
        position = waiter->next;
        if (waiter->awaited != block)
            continue;
        waiter->awaited = NULL;
        if (waiter->entry)
            old_marker_mark(&marker->blocks, value_as_cell(waiter->entry->value));
        else
            marker_visit_table(marker, block);
    }
}

static uint32_t waiter_capacity_for(const Heap *heap)
{
    uint64_t most_waiters = 0;
    for (uint32_t index = 0; index < heap->ephemeron_tables.count; index++) {
        const EphemeronTable *table = weak_list_cell(&heap->ephemeron_tables, index);
        most_waiters += table ? table->used + 1 : 0;
    }
    uint32_t capacity = 1;
    while (capacity < MIN(most_waiters, MAX_WAITER_CAPACITY))
        capacity *= 2;
    return capacity;
}

void ephemerons_mark(const Heap *heap)
{
    Marker marker
        = { .blocks.on_marked = marker_wake, .waiter_capacity = waiter_capacity_for(heap) };
    for (uint32_t index = 0; index < heap->ephemeron_tables.count; index++) {
        const EphemeronTable *table = weak_list_cell(&heap->ephemeron_tables, index);
        if (table && (heap_is_marked(table) || !marker_wait(&marker, table, NULL)))
            marker_visit_table(&marker, table);
    }
    while (old_marker_step(&marker.blocks))
        continue;
    old_marker_release(&marker.blocks);
    pages_free(marker.waiters, waiters_size(&marker));
}
