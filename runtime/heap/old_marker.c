// A marker with a stack of ranges to scan.
#include "runtime/heap/old_marker.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/page_map.h"
#include "support/os/pages.h"
#include "support/prefetch.h"

#include <string.h>

enum {
    MIN_CAPACITY = 4096,
    BYTES_PER_STEP = 8 << 10, // What that leads to fits on Boehm GC's first stack.
    MAX_RANGE_SIZE = 4096,
    QUEUE_LENGTH = 8,
    SETTLED_COUNT = 512,
};

// A collection is needed most when no memory is to be had. Only one marker has work at a time.
static MarkRange first_stack[MIN_CAPACITY];

static bool grow_stack(OldMarker *marker)
{
    if (!marker->capacity) {
        marker->stack = first_stack;
        marker->capacity = MIN_CAPACITY;
        return true;
    }
    size_t capacity = marker->capacity * 2;
    MarkRange *stack = marker->has_overflowed ? NULL : pages_allocate(capacity * sizeof(MarkRange));
    if (!stack) {
        marker->has_overflowed = true;
        return false;
    }
    memcpy(stack, marker->stack, marker->depth * sizeof(MarkRange));
    old_marker_release(marker);
    marker->stack = stack;
    marker->capacity = capacity;
    return true;
}

static void push(OldMarker *marker, MarkRange range)
{
    if (marker->depth < marker->capacity || grow_stack(marker))
        marker->stack[marker->depth++] = range;
}

static size_t scanned_size(const void *block)
{
    size_t size;
    return GC_get_kind_and_size(block, &size) == GC_I_PTRFREE ? 0 : size;
}

static void mark_block(OldMarker *marker, const char *block)
{
    if (GC_is_marked(block))
        return;
    if (marker->feeds_boehm) {
        GC_push_all_eager(&block, &block + 1);
        return;
    }
    GC_set_mark_bit(block);
    size_t size = scanned_size(block);
    if (size || marker->on_marked)
        push(marker, (MarkRange) { block, block + size, true });
}

void old_marker_mark(OldMarker *marker, const void *address)
{
    const void *block = GC_base((void *)address);
    if (block)
        mark_block(marker, block);
}

// The next two need a page map. Most words in changed cards lead to blocks that are marked
// already, and asking Boehm GC about one would miss the cache twice.

static void mark_unless_known(OldMarker *marker, uintptr_t address)
{
    const char *target = (const char *)address;
    Chunk *chunk = page_map_find_chunk(marker->page_map, target);
    if (!chunk || chunk->is_born_marked[chunk_page_index(target)]) {
        uintptr_t page = address / HEAP_PAGE_SIZE;
        marker->settled_pages[page % SETTLED_COUNT] = page;
        return;
    }
    marker->settled_words[address / HEAP_GRANULE % SETTLED_COUNT] = address;
    if (address % HEAP_GRANULE || chunk_knows_mark(chunk, target))
        return;
    chunk_note_mark(chunk, target);
    if (GC_base((void *)target) == target)
        mark_block(marker, target);
}

// The VM may be running, and changing these words.
static NO_ADDRESS_SANITIZER void scan_unsettled_words(
    OldMarker *marker, const uintptr_t *word, const uintptr_t *end)
{
    uintptr_t least = (uintptr_t)GC_least_plausible_heap_addr;
    uintptr_t span = (uintptr_t)GC_greatest_plausible_heap_addr - least;
    for (; word < end; word++) {
        uintptr_t address = __atomic_load_n(word, __ATOMIC_RELAXED);
        uintptr_t page = address / HEAP_PAGE_SIZE;
        // One branch, which is seldom taken.
        if (UNLIKELY((address - least <= span)
                & (marker->settled_pages[page % SETTLED_COUNT] != page)
                & (marker->settled_words[address / HEAP_GRANULE % SETTLED_COUNT] != address)))
            mark_unless_known(marker, address);
    }
}

static NO_ADDRESS_SANITIZER void scan_words(
    OldMarker *marker, const void *start, const void *end, bool follows_inner_pointers)
{
    if (marker->page_map && !follows_inner_pointers) {
        scan_unsettled_words(marker, start, end);
        return;
    }
    void *least = GC_least_plausible_heap_addr, *greatest = GC_greatest_plausible_heap_addr;
    for (void *const *word = start; word < (void *const *)end; word++) {
        const void *block = *word >= least && *word <= greatest ? GC_base(*word) : NULL;
        if (block && (block == *word || follows_inner_pointers))
            mark_block(marker, block);
    }
}

void old_marker_turn_to(OldMarker *marker, const PageMap *map)
{
    static uintptr_t settled[2][SETTLED_COUNT];
    memset(settled, 0, sizeof(settled));
    marker->page_map = map;
    marker->settled_pages = settled[0];
    marker->settled_words = settled[1];
}

void old_marker_add_cards(void *marker, const char *start, const char *end)
{
    push(marker, (MarkRange) { start, end, false });
}

void old_marker_add_roots(void *marker, const void *start, const void *end, RootKind kind)
{
    scan_words(marker, start, end, kind != ROOTS_EXACT);
}

// The chunk may be NULL, and a large block may start in an earlier one.
static bool is_marked(const Chunk *chunk, const char *block)
{
    return (chunk && block >= chunk->start && chunk_knows_mark(chunk, block))
        || GC_is_marked(block);
}

// A block that is not marked may be dead. If it is alive, it will be scanned once it is marked.
static void scan_marked_blocks(OldMarker *marker, const char *start, const char *end)
{
    const Chunk *chunk = marker->page_map ? page_map_find_chunk(marker->page_map, start) : NULL;
    if (chunk && chunk->is_born_marked[chunk_page_index(start)]) {
        scan_words(marker, start, end, false);
        return;
    }
    const char *block = GC_base((void *)start);
    if (!block)
        return;
    size_t size = GC_size(block);
    // Unused bytes may follow a large block, or the last small one of a page.
    const char *limit = size > HEAP_MAX_CELL_SIZE
        ? block + size
        : block - (uintptr_t)block % HEAP_PAGE_SIZE + HEAP_PAGE_SIZE;
    while (block < end && block + size <= limit) {
        const char *first = block;
        while (block < end && block + size <= limit && is_marked(chunk, block))
            block += size;
        if (block == first)
            block += size;
        else
            scan_words(marker, MAX(start, first), MIN(end, block), false);
    }
}

static void rescan_block(void *block, size_t size, void *context)
{
    OldMarker *marker = context;
    scan_words(marker, block, (char *)block + scanned_size(block), false);
    if (marker->on_marked)
        marker->on_marked(marker, block);
}

static MarkRange pop_and_prefetch(OldMarker *marker)
{
    MarkRange range = marker->stack[--marker->depth];
    if (range.end - range.start > MAX_RANGE_SIZE) {
        push(marker, (MarkRange) { range.start + MAX_RANGE_SIZE, range.end, false });
        range.end = range.start + MAX_RANGE_SIZE;
    }
    prefetch_range(range.start, range.end);
    return range;
}

static void scan_range(OldMarker *marker, MarkRange range)
{
    if (!range.is_block) {
        scan_marked_blocks(marker, range.start, range.end);
        return;
    }
    scan_words(marker, range.start, range.end, false);
    if (marker->on_marked)
        marker->on_marked(marker, range.start);
}

bool old_marker_step(OldMarker *marker)
{
    if (!marker->depth && marker->has_overflowed) {
        // What the stack had no room for is somewhere among the marked blocks.
        marker->has_overflowed = false;
        GC_enumerate_reachable_objects_inner(rescan_block, marker);
        return true;
    }
    if (!marker->depth)
        return false;
    // Each range waits in a short queue while it is fetched.
    MarkRange queue[QUEUE_LENGTH];
    size_t taken = 0, bytes_taken = 0;
    for (size_t done = 0;; done++) {
        while (taken - done < QUEUE_LENGTH && marker->depth && bytes_taken < BYTES_PER_STEP) {
            MarkRange range = queue[taken++ % QUEUE_LENGTH] = pop_and_prefetch(marker);
            bytes_taken += (size_t)(range.end - range.start) + HEAP_GRANULE;
        }
        if (done == taken)
            break;
        scan_range(marker, queue[done % QUEUE_LENGTH]);
    }
    return true;
}

void old_marker_release(OldMarker *marker)
{
    if (marker->stack != first_stack)
        pages_free(marker->stack, marker->capacity * sizeof(MarkRange));
}
