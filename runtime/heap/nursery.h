// A VM's young generation: free cells in pages of the old space, and which of them are young.
//
// Nothing moves. A cell's bit is set while it is free or young. A minor collection clears the bits
// of the survivors, which makes them old where they lie, and every other cell is free again. Or it
// leaves a new survivor young but *aged*, and keeps the cards dirty of old cells that point to it.
//
// Each page of a young large block is one cell, which leads to its neighbours. A dead block is
// *spare* until the next collection: a new one of its size can take its place.
#pragma once

#include "runtime/heap/nursery_policy.h"
#include "runtime/heap/old_space.h"

enum {
    WORD_BITS = 8 * sizeof(uintptr_t),
    MAX_CELLS_PER_PAGE = HEAP_PAGE_SIZE / HEAP_GRANULE,
    WORDS_PER_PAGE = MAX_CELLS_PER_PAGE / WORD_BITS,
    MAX_NURSERY_PAGES = sizeof(void *) == 8 ? 8192 : 1024,
    // So many that most old pages have an empty one. Only those near the heap's pages are touched.
    NURSERY_BUCKET_COUNT = 32 * MAX_NURSERY_PAGES,
    MAX_SPARE_BLOCKS = 256,
    RECIPROCAL_SHIFT = 23, // Makes the division exact for every offset and cell size.
};

typedef uint16_t PageId; // An index in Nursery.pages. Zero is no page.

typedef struct NurseryPage {
    char *start;
    uint32_t reciprocal; // Of the cell size.
    uint16_t cell_size, cell_count;
    PageId next_in_bucket, next_in_pool;
    uint8_t pool;
    bool was_used; // Since the last collection.
    uint8_t idle_count; // Collections in a row before which it was not used, up to a limit.
    bool continues; // The next in Nursery.pages is part of the same large block.
    uintptr_t young[WORDS_PER_PAGE]; // Or free.
    uintptr_t aged[WORDS_PER_PAGE]; // Young, and has survived one collection.
} NurseryPage;

// Where a pool's next run comes from.
typedef struct PoolCursor {
    uintptr_t free_cells; // What is left of the word before `word`.
    PageId page;
    uint8_t word;
    uint8_t batch_shift; // A busy pool takes more pages at a time.
} PoolCursor;

typedef struct SpareBlock {
    char *start;
    uint32_t page_count;
    uint8_t pool;
} SpareBlock;

struct Nursery {
    size_t allocated; // Since the last collection.
    size_t size; // The next is due after so much.
    size_t promoted; // What has become old since the last, or been given up.
    uintptr_t lowest, span; // Every page lies in this range.
    NurseryPolicy policy;
    uint32_t page_count, spare_count;
    PoolCursor cursors[HEAP_POOL_COUNT];
    PageId buckets[NURSERY_BUCKET_COUNT];
    SpareBlock spares[MAX_SPARE_BLOCKS];
    NurseryPage pages[MAX_NURSERY_PAGES + 1];
    uint32_t unscanned[MAX_NURSERY_PAGES * MAX_CELLS_PER_PAGE + 1]; // The minor collection's queue.
};

static ALWAYS_INLINE size_t pool_for(size_t size, BlockKind kind)
{
    size_t size_class = size <= HEAP_MAX_SMALL_SIZE
        ? heap_size_class(size)
        : HEAP_SMALL_CLASS_COUNT + HEAP_PAGE_SIZE / round_up(size, HEAP_GRANULE) - 2;
    return size_class + (kind == BLOCK_BYTES ? HEAP_FIRST_BYTES_POOL : 0);
}

// No cell is of size zero, so large blocks have that pool.
static ALWAYS_INLINE size_t pool_for_large_blocks(BlockKind kind)
{
    return kind == BLOCK_BYTES ? HEAP_FIRST_BYTES_POOL : 0;
}

static ALWAYS_INLINE bool page_is_of_large_block(const NurseryPage *page)
{
    return page->cell_size == HEAP_PAGE_SIZE;
}

static ALWAYS_INLINE BlockKind pool_kind(size_t pool)
{
    return pool >= HEAP_FIRST_BYTES_POOL ? BLOCK_BYTES : BLOCK_SCANNED;
}

static ALWAYS_INLINE size_t pool_cell_size(size_t pool)
{
    size_t size_class = pool - (pool_kind(pool) == BLOCK_BYTES ? HEAP_FIRST_BYTES_POOL : 0);
    if (LIKELY(size_class < HEAP_SMALL_CLASS_COUNT))
        return size_class * HEAP_GRANULE;
    return HEAP_PAGE_SIZE / (size_class - HEAP_SMALL_CLASS_COUNT + 2) & -HEAP_GRANULE;
}

static ALWAYS_INLINE PageId nursery_find(const Nursery *nursery, uintptr_t address)
{
    PageId id = nursery->buckets[address / HEAP_PAGE_SIZE % NURSERY_BUCKET_COUNT];
    while (id && UNLIKELY(address - (uintptr_t)nursery->pages[id].start >= HEAP_PAGE_SIZE))
        id = nursery->pages[id].next_in_bucket;
    return id;
}

static ALWAYS_INLINE uint32_t page_cell_index(const NurseryPage *page, uint32_t offset)
{
    return offset * page->reciprocal >> RECIPROCAL_SHIFT;
}

static ALWAYS_INLINE bool page_cell_is_young(const NurseryPage *page, uint32_t index)
{
    return page->young[index / WORD_BITS] >> index % WORD_BITS & 1;
}

static ALWAYS_INLINE void page_make_cell_old(NurseryPage *page, uint32_t index)
{
    page->young[index / WORD_BITS] &= ~((uintptr_t)1 << index % WORD_BITS);
    page->aged[index / WORD_BITS] &= ~((uintptr_t)1 << index % WORD_BITS);
}

static ALWAYS_INLINE uintptr_t page_free_cells(const NurseryPage *page, size_t word)
{
    return page->young[word] & ~page->aged[word];
}

void nursery_init(Vm *vm);

// Replaces the pool's run, which is used up. Returns false if the pool has no free cell.
bool nursery_take_run(Vm *vm, size_t pool);

// Whether it lacks room to record another batch of pages.
bool nursery_is_crowded(const Nursery *nursery);
// How many bytes nursery_grow will ask for.
size_t nursery_batch_size(const Nursery *nursery, size_t pool);
// Inside the old space, for a pool with no free cell. Returns false without memory.
bool nursery_grow(Vm *vm, size_t pool);

// Makes a new large block young, if there is room for its pages.
bool nursery_add_large_block(Nursery *nursery, char *block, size_t size, BlockKind kind);
// A spare block of that size, made as good as new; or NULL.
void *nursery_take_spare_block(Nursery *nursery, size_t size, BlockKind kind);

// Instead of finding the survivors: makes all cells old that are not free.
void nursery_promote_used_pages(Vm *vm, bool leaves_untraced);
// Once the survivors are old or aged: makes the other cells free, and gives up pages that are
// nearly full.
void nursery_recycle(Vm *vm);
// Gives up every page. All cells count as old, and a full collection will free the dead ones.
void nursery_drop(Vm *vm);
// At the VM's end: leaves it as good as zeroed.
void nursery_clear(Vm *vm);
