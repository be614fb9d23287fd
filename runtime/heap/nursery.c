// Keeps the nursery's pages, and cuts their free cells into runs.
#include "runtime/heap/nursery.h"

#include "runtime/heap/page_map.h"
#include "runtime/vm.h"
#include "support/prefetch.h"

enum {
    MAX_BATCH_SHIFT = 5,
    // A list from Boehm GC holds at most a page's worth, from pages that are an eighth free.
    MAX_PAGES_PER_LIST = 32,
    MAX_PAGES_PER_BLOCK = MAX_NURSERY_PAGES / 8,
    // Each collection visits every page. So many visits cost about as much as replacing one.
    MAX_IDLE_COUNT = 64,
};

void nursery_init(Vm *vm)
{
    Nursery *nursery = vm->heap.nursery;
    nursery->size = nursery_policy_size(&nursery->policy, vm);
}

static bool advance_to_free_cells(Nursery *nursery, PoolCursor *cursor)
{
    while (cursor->page) {
        NurseryPage *page = &nursery->pages[cursor->page];
        page->was_used = true;
        __builtin_prefetch(&nursery->pages[page->next_in_pool]);
        while (cursor->word * WORD_BITS < page->cell_count) {
            if ((cursor->free_cells = page_free_cells(page, cursor->word++)))
                return true;
        }
        cursor->page = page->next_in_pool;
        cursor->word = 0;
    }
    return false;
}

// For a run that has reached the end of its word: takes the free cells that follow, and counts
// them.
static size_t continue_run(const NurseryPage *page, PoolCursor *cursor)
{
    size_t count = 0;
    for (; cursor->word * WORD_BITS < page->cell_count; count += WORD_BITS) {
        uintptr_t cells = page_free_cells(page, cursor->word++);
        if (~cells) {
            cursor->free_cells = cells & (cells + 1);
            return count + (size_t)__builtin_ctzl(~cells);
        }
    }
    return count;
}

bool nursery_take_run(Vm *vm, size_t pool)
{
    Nursery *nursery = vm->heap.nursery;
    PoolCursor *cursor = &nursery->cursors[pool];
    if (!cursor->free_cells && !advance_to_free_cells(nursery, cursor))
        return false;
    const NurseryPage *page = &nursery->pages[cursor->page];
    uintptr_t cells = cursor->free_cells, first = cells & -cells;
    // The carry stops just past the lowest run of bits. A medium cell is charged on its own.
    bool takes_one = page->cell_size > HEAP_MAX_SMALL_SIZE || vm->options.force_collections;
    uintptr_t past = takes_one ? first << 1 : (cells + first) & -(cells + first);
    cursor->free_cells = cells & -past;

    size_t index = (size_t)__builtin_ctzl(first);
    size_t count = (past ? (size_t)__builtin_ctzl(past) : WORD_BITS) - index;
    char *bottom = page->start + ((cursor->word - 1u) * WORD_BITS + index) * page->cell_size;
    size_t size = (count + (past || takes_one ? 0 : continue_run(page, cursor))) * page->cell_size;
    vm->heap.runs[pool] = (FreeRun) { bottom + size, bottom };
    nursery->allocated += size;
    if (pool_kind(pool) == BLOCK_SCANNED)
        memset(bottom, 0, size);
    return true;
}

static PageId *bucket_of(Nursery *nursery, const NurseryPage *page)
{
    return &nursery->buckets[(uintptr_t)page->start / HEAP_PAGE_SIZE % NURSERY_BUCKET_COUNT];
}

static void link_page(Nursery *nursery, PageId id)
{
    NurseryPage *page = &nursery->pages[id];
    PageId *bucket = bucket_of(nursery, page);
    page->next_in_bucket = *bucket;
    *bucket = id;
    page->next_in_pool = nursery->cursors[page->pool].page;
    nursery->cursors[page->pool].page = id;

    uintptr_t start = (uintptr_t)page->start;
    uintptr_t end = MAX(nursery->lowest + nursery->span, start + HEAP_PAGE_SIZE);
    nursery->lowest = nursery->span ? MIN(nursery->lowest, start) : start;
    nursery->span = end - nursery->lowest;
}

static NurseryPage *add_page(Nursery *nursery, char *start, size_t pool, size_t cell_size)
{
    PageId id = (PageId)++nursery->page_count;
    nursery->pages[id] = (NurseryPage) {
        .start = start,
        .reciprocal = (uint32_t)(((1u << RECIPROCAL_SHIFT) + cell_size - 1) / cell_size),
        .cell_size = (uint16_t)cell_size,
        .cell_count = (uint16_t)(HEAP_PAGE_SIZE / cell_size),
        .pool = (uint8_t)pool,
    };
    link_page(nursery, id);
    return &nursery->pages[id];
}

static NurseryPage *find_or_add_page(Vm *vm, char *start, size_t pool)
{
    Nursery *nursery = vm->heap.nursery;
    PageId id = nursery_find(nursery, (uintptr_t)start);
    if (id)
        return &nursery->pages[id];
    size_t cell_size = pool_cell_size(pool);
    if (nursery->page_count == MAX_NURSERY_PAGES
        || !page_map_add(vm, start, HEAP_PAGE_SIZE, cell_size, pool_kind(pool)))
        return NULL;
    return add_page(nursery, start, pool, cell_size);
}

bool nursery_add_large_block(Nursery *nursery, char *block, size_t size, BlockKind kind)
{
    size_t count = round_up(size, HEAP_PAGE_SIZE) / HEAP_PAGE_SIZE;
    if (count > MAX_PAGES_PER_BLOCK
        || nursery->page_count + count + MAX_PAGES_PER_LIST > MAX_NURSERY_PAGES)
        return false;
    for (size_t index = 0; index < count; index++) {
        NurseryPage *page = add_page(
            nursery, block + index * HEAP_PAGE_SIZE, pool_for_large_blocks(kind), HEAP_PAGE_SIZE);
        page->young[0] = 1;
        page->was_used = true;
        page->continues = index + 1 < count;
    }
    nursery->allocated += count * HEAP_PAGE_SIZE;
    return true;
}

void *nursery_take_spare_block(Nursery *nursery, size_t size, BlockKind kind)
{
    size_t page_count = round_up(size, HEAP_PAGE_SIZE) / HEAP_PAGE_SIZE;
    for (SpareBlock *spare = nursery->spares + nursery->spare_count; spare-- != nursery->spares;) {
        if (spare->page_count != page_count || spare->pool != pool_for_large_blocks(kind))
            continue;
        char *block = spare->start;
        *spare = nursery->spares[--nursery->spare_count];
        return kind == BLOCK_SCANNED ? memset(block, 0, page_count * HEAP_PAGE_SIZE) : block;
    }
    return NULL;
}

static void drop_spare_blocks(Nursery *nursery)
{
    for (; nursery->spare_count; nursery->spare_count--)
        nursery->promoted
            += (size_t)nursery->spares[nursery->spare_count - 1].page_count * HEAP_PAGE_SIZE;
}

// Boehm GC links an empty page's cells from the last to the first. Unlike a walk along the list,
// this does not wait for each link before it loads the next.
static bool list_is_of_whole_page(const FreeCell *list, const NurseryPage *page)
{
    const char *cell = page->start + (size_t)(page->cell_count - 1) * page->cell_size;
    if ((const char *)list != cell)
        return false;
    for (; cell != page->start; cell -= page->cell_size) {
        if ((const char *)((const FreeCell *)cell)->next != cell - page->cell_size)
            return false;
    }
    return true;
}

static void adopt_whole_page(Vm *vm, NurseryPage *page)
{
    size_t word = 0;
    for (; word < page->cell_count / WORD_BITS; word++)
        page->young[word] = UINTPTR_MAX;
    if (page->cell_count % WORD_BITS)
        page->young[word] = ((uintptr_t)1 << page->cell_count % WORD_BITS) - 1;
    Chunk *chunk = page_map_find_chunk(vm->heap.page_map, page->start);
    chunk->was_empty[chunk_page_index(page->start)] = true;
    chunk->is_born_marked[chunk_page_index(page->start)] = vm->heap.phase == PHASE_MARKING;
}

// Returns the rest of the list.
static const FreeCell *adopt_cells_of_page(Vm *vm, const FreeCell *cell, NurseryPage *page)
{
    Chunk *chunk = page_map_find_chunk(vm->heap.page_map, page->start);
    bool is_marking = vm->heap.phase == PHASE_MARKING;
    for (; (uintptr_t)cell - (uintptr_t)page->start < HEAP_PAGE_SIZE; cell = cell->next) {
        uint32_t index = page_cell_index(page, (uintptr_t)cell % HEAP_PAGE_SIZE);
        page->young[index / WORD_BITS] |= (uintptr_t)1 << index % WORD_BITS;
        if (is_marking)
            chunk_note_mark(chunk, cell);
    }
    return cell;
}

// Returns whether it took any. The rest are garbage.
static bool adopt_cells(Vm *vm, const FreeCell *list, size_t pool)
{
    for (const FreeCell *cell = list; cell;) {
        char *start = (char *)cell - (uintptr_t)cell % HEAP_PAGE_SIZE;
        // Boehm GC usually hands out the next page next, and would wait for each line to link it.
        prefetch_range(start + HEAP_PAGE_SIZE, start + 2 * HEAP_PAGE_SIZE);
        NurseryPage *page = find_or_add_page(vm, start, pool);
        if (!page)
            return cell != list;
        if (list_is_of_whole_page(cell, page)) {
            adopt_whole_page(vm, page);
            cell = ((const FreeCell *)start)->next;
        } else {
            cell = adopt_cells_of_page(vm, cell, page);
        }
    }
    return list;
}

bool nursery_is_crowded(const Nursery *nursery)
{
    return nursery->page_count + MAX_PAGES_PER_LIST > MAX_NURSERY_PAGES;
}

size_t nursery_batch_size(const Nursery *nursery, size_t pool)
{
    return (size_t)HEAP_PAGE_SIZE << nursery->cursors[pool].batch_shift / 2;
}

bool nursery_grow(Vm *vm, size_t pool)
{
    Nursery *nursery = vm->heap.nursery;
    size_t wanted = nursery_batch_size(nursery, pool) / HEAP_PAGE_SIZE, taken = 0;
    while (taken < wanted && (!taken || !nursery_is_crowded(nursery))
        && adopt_cells(
            vm, old_space_allocate_cells(vm, pool_cell_size(pool), pool_kind(pool)), pool))
        taken++;
    PoolCursor *cursor = &nursery->cursors[pool];
    cursor->batch_shift = (uint8_t)MIN(cursor->batch_shift + 1, 2 * MAX_BATCH_SHIFT);
    return taken;
}

static size_t page_young_bytes(const NurseryPage *page)
{
    size_t count = 0;
    for (size_t word = 0; word * WORD_BITS < page->cell_count; word++) {
        // Most words are one run from the lowest bit, and not every CPU can count bits quickly.
        uintptr_t cells = page->young[word];
        count += (size_t)(cells & (cells + 1) ? __builtin_popcountl(cells)
                : ~cells                      ? __builtin_ctzl(~cells)
                                              : WORD_BITS);
    }
    return count * page->cell_size;
}

static void unlink_pages(Vm *vm)
{
    Nursery *nursery = vm->heap.nursery;
    for (uint32_t id = 1; id <= nursery->page_count; id++)
        *bucket_of(nursery, &nursery->pages[id]) = 0;
    // A pool that has enough pages will need few more at a time.
    for (PoolCursor *each = nursery->cursors; each < nursery->cursors + HEAP_POOL_COUNT; each++)
        *each = (PoolCursor) { .batch_shift = each->batch_shift - (each->batch_shift > 0) };
    memset(vm->heap.runs, 0, sizeof(vm->heap.runs));
    nursery->lowest = nursery->span = 0;
    nursery->allocated = 0;
}

static bool page_has_aged_cells(const NurseryPage *page)
{
    uintptr_t aged = 0;
    for (size_t word = 0; word < WORDS_PER_PAGE; word++)
        aged |= page->aged[word];
    return aged;
}

// And perhaps some old ones between them.
static void leave_young_cells_untraced(Vm *vm, const NurseryPage *page)
{
    for (size_t word = 0; word < WORDS_PER_PAGE; word++) {
        uintptr_t cells = page->young[word];
        if (!cells)
            continue;
        const char *cell = page->start + word * WORD_BITS * page->cell_size;
        uint8_t *first = heap_card(vm, cell + __builtin_ctzl(cells) * page->cell_size);
        uint8_t *last
            = heap_card(vm, cell + (WORD_BITS - __builtin_clzl(cells)) * page->cell_size - 1);
        memset(first, CARD_UNTRACED, (size_t)(last + 1 - first));
    }
}

void nursery_promote_used_pages(Vm *vm, bool leaves_untraced)
{
    Nursery *nursery = vm->heap.nursery;
    for (uint32_t id = 1; id <= nursery->page_count; id++) {
        NurseryPage *page = &nursery->pages[id];
        if (!page->was_used && !page_has_aged_cells(page))
            continue;
        nursery->promoted += page_young_bytes(page);
        if (leaves_untraced && pool_kind(page->pool) == BLOCK_SCANNED)
            leave_young_cells_untraced(vm, page);
        memset(page->young, 0, sizeof(page->young));
        memset(page->aged, 0, sizeof(page->aged));
    }
}

// A collection clears the young bit of each survivor, and leaves the aged bit of those that stay.
static void free_dead_cells(NurseryPage *page)
{
    for (size_t word = 0; word < WORDS_PER_PAGE; word++) {
        page->aged[word] &= ~page->young[word];
        page->young[word] |= page->aged[word];
    }
}

// Takes the first page of a large block, and returns how many leave the nursery.
static uint32_t retire_unless_aged(Nursery *nursery, const NurseryPage *first)
{
    if (first->aged[0] & ~first->young[0])
        return 0;
    uint32_t count = 1;
    while (first[count - 1].continues)
        count++;
    if (first->young[0] && nursery->spare_count < MAX_SPARE_BLOCKS)
        nursery->spares[nursery->spare_count++] = (SpareBlock) { first->start, count, first->pool };
    else if (first->young[0])
        nursery->promoted += (size_t)count * HEAP_PAGE_SIZE;
    return count;
}

void nursery_recycle(Vm *vm)
{
    Nursery *nursery = vm->heap.nursery;
    drop_spare_blocks(nursery);
    // A collection comes early when the old space is closed, and no new page is to be had.
    bool is_early = nursery->allocated < nursery->size;
    float least_young = 1 - nursery_policy_most_old(&nursery->policy, is_early);
    nursery->size = nursery_policy_size(&nursery->policy, vm);
    // Pools that are no longer busy must not keep the others from growing.
    bool sheds_unused = nursery->page_count > MAX_NURSERY_PAGES / 4 * 3;
    // It keeps enough for the next size up, which the policy tries now and then.
    uint32_t wanted = (uint32_t)(2 * nursery->size / HEAP_PAGE_SIZE);
    uint32_t surplus = nursery->page_count - MIN(nursery->page_count, wanted);
    unlink_pages(vm);
    uint32_t kept = 0;
    for (uint32_t id = 1; id <= nursery->page_count; id++) {
        NurseryPage *page = &nursery->pages[id];
        uint32_t retired = page_is_of_large_block(page) ? retire_unless_aged(nursery, page) : 0;
        if (retired) {
            id += retired - 1;
            continue;
        }
        free_dead_cells(page);
        page->idle_count = page->was_used ? 0 : MIN(page->idle_count + 1, MAX_IDLE_COUNT);
        bool is_surplus = surplus && page->idle_count == MAX_IDLE_COUNT;
        size_t young_bytes = page_young_bytes(page);
        if ((float)young_bytes < least_young * (float)(page->cell_count * page->cell_size)
            || (sheds_unused && !page->was_used) || is_surplus) {
            surplus -= is_surplus;
            nursery->promoted += young_bytes;
            // Those become old, and may point to young cells.
            if (page_has_aged_cells(page))
                heap_write_barrier_range(vm, page->start, HEAP_PAGE_SIZE);
            continue;
        }
        page->was_used = false;
        if (++kept != id)
            nursery->pages[kept] = *page;
    }
    nursery->page_count = kept;
    // Backwards, so that each pool fills its oldest pages first.
    for (uint32_t id = kept; id; id--)
        link_page(nursery, (PageId)id);
}

void nursery_drop(Vm *vm)
{
    Nursery *nursery = vm->heap.nursery;
    for (uint32_t id = 1; id <= nursery->page_count; id++)
        nursery->promoted += page_young_bytes(&nursery->pages[id]);
    drop_spare_blocks(nursery);
    unlink_pages(vm);
    nursery->page_count = 0;
}

void nursery_clear(Vm *vm)
{
    unlink_pages(vm);
    memset(vm->heap.nursery, 0, offsetof(Nursery, buckets));
}

void heap_tenure(Vm *vm, const void *block)
{
    Nursery *nursery = vm->heap.nursery;
    PageId id = nursery_find(nursery, (uintptr_t)block);
    if (!id)
        return;
    NurseryPage *page = &nursery->pages[id];
    uint32_t index = page_cell_index(page, (uintptr_t)block % HEAP_PAGE_SIZE);
    if (!page_cell_is_young(page, index))
        return;
    while (page[-1].continues)
        page--;
    do {
        page_make_cell_old(page, index);
        nursery->promoted += page->cell_size;
        // It has been filled without barriers.
        heap_write_barrier_range(
            vm, page->start + (size_t)index * page->cell_size, page->cell_size);
    } while (page++->continues);
}
