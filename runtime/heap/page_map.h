// Which pages of the old space hold a VM's blocks, and so which of its cards mean anything.
//
// Cards are also dirtied for addresses outside the heap, and by stale pointers. Only a page in the
// map is sure to be readable. VMs may share a page.
#pragma once

#include "runtime/heap/old_space.h"

#include <stdlib.h>

enum {
    CHUNK_SIZE = 1 << 20,
    PAGES_PER_CHUNK = CHUNK_SIZE / HEAP_PAGE_SIZE,
    CHUNK_INDEX_COUNT = CARD_COUNT / (CHUNK_SIZE / CARD_SIZE),
    SPARE_CHUNK_COUNT = 4,
};

enum {
    PAGE_ABSENT,
    PAGE_FREED, // By a collection. It may still take up memory.
    PAGE_BYTES,
    PAGE_SCANNED, // Plus the granules in a cell, or in a card if that is fewer.
};

typedef struct Chunk {
    char *start;
    struct Chunk *next; // In the map's list, which has one chunk for each index.
    struct Chunk *alias; // Another with the same index, and so the same cards.
    char *shadow; // The verifier's copy.
    uint8_t pages[PAGES_PER_CHUNK];
    bool was_empty[PAGES_PER_CHUNK]; // When the VM took it, so it is the VM that pins it.
    // While the VM is being marked: what need not be asked of Boehm GC, which would miss the cache.
    bool is_born_marked[PAGES_PER_CHUNK]; // Every cell of the page.
    uint8_t *known_marks; // A bit for each granule. NULL until needed, or without memory.
    bool has_asked_for_marks;
} Chunk;

// It grows only inside the old space, so a collector that has closed that can read it.
struct PageMap {
    Mutex mutex; // Keeps pages from leaving the map while a minor collection scans them.
    Chunk *chunks;
    size_t page_count; // Atomic.
    size_t surviving_bytes; // Atomic. As the last full collection ended.
    Chunk *spares[SPARE_CHUNK_COUNT]; // Part of the reserve.
    unsigned spare_count;
    Chunk *by_index[CHUNK_INDEX_COUNT];
};

static ALWAYS_INLINE Chunk *page_map_find_chunk(const PageMap *map, const void *address)
{
    Chunk *chunk = map->by_index[(uintptr_t)address / CHUNK_SIZE % CHUNK_INDEX_COUNT];
    while (chunk && (uintptr_t)address - (uintptr_t)chunk->start >= CHUNK_SIZE)
        chunk = chunk->alias;
    return chunk;
}

static ALWAYS_INLINE size_t chunk_page_index(const void *address)
{
    return (uintptr_t)address % CHUNK_SIZE / HEAP_PAGE_SIZE;
}

static ALWAYS_INLINE bool page_map_has(const PageMap *map, const void *address)
{
    const Chunk *chunk = page_map_find_chunk(map, address);
    return chunk && chunk->pages[chunk_page_index(address)] >= PAGE_BYTES;
}

static ALWAYS_INLINE bool chunk_knows_mark(const Chunk *chunk, const void *block)
{
    size_t granule = (uintptr_t)block % CHUNK_SIZE / HEAP_GRANULE;
    return chunk->known_marks && chunk->known_marks[granule / 8] >> granule % 8 & 1;
}

static ALWAYS_INLINE void chunk_note_mark(Chunk *chunk, const void *block)
{
    size_t granule = (uintptr_t)block % CHUNK_SIZE / HEAP_GRANULE;
    if (UNLIKELY(!chunk->known_marks) && !chunk->has_asked_for_marks) {
        chunk->has_asked_for_marks = true; // Only once, since calloc is slow to fail.
        chunk->known_marks = calloc(CHUNK_SIZE / HEAP_GRANULE / 8, 1);
    }
    if (chunk->known_marks)
        chunk->known_marks[granule / 8] |= 1 << granule % 8;
}

static inline size_t page_map_bytes(const PageMap *map)
{
    return __atomic_load_n(&map->page_count, __ATOMIC_RELAXED) * HEAP_PAGE_SIZE;
}

void page_map_init(PageMap *map);
// Returns false without memory.
MUST_USE bool page_map_restore_spares(PageMap *map);

// Inside the old space. Takes the start of a page. Returns false without memory.
MUST_USE bool page_map_add(Vm *vm, void *start, size_t size, size_t cell_size, BlockKind kind);

// Takes a range within one scanned page.
typedef void CardVisitor(void *context, const char *start, const char *end);

// Visits what the dirty cards cover, and makes them clean or untraced. The visitor may be NULL.
// Otherwise the caller has the mutex, for as long as it reads those ranges.
void page_map_take_dirty_cards(Vm *vm, bool leaves_untraced, CardVisitor *visit, void *context);
// Likewise for one chunk's untraced cards, while the VM may be running.
void chunk_take_untraced_cards(Vm *vm, const Chunk *chunk, CardVisitor *visit, void *context);
// Visits what the dirty cards cover, and leaves them dirty.
void chunk_visit_dirty_cards(Vm *vm, const Chunk *chunk, CardVisitor *visit, void *context);

// For the collector, once it has marked all of the VM's blocks.
void page_map_forget_marks(PageMap *map);

// When a collection has freed pages, and before Boehm GC can unmap them.
void page_map_prune(PageMap *map);
// Returns the chunks as one list without aliases, for the caller to keep, and zeroes the map.
Chunk *page_map_release(PageMap *map);
