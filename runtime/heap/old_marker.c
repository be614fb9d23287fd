// A marker with a stack of ranges to scan.
#include "runtime/heap/old_marker.h"

#include "runtime/heap/boehm.h"
#include "support/os/pages.h"

#include <string.h>

enum {
    MIN_CAPACITY = 4096,
    BYTES_PER_STEP = 4096,
    MIN_SIZE_TO_REMEMBER = 32 << 10,
    REMEMBERED_COUNT = 1 << 20,
};

// A collection is needed most when no memory is to be had. Only one marker has work at a time.
static MarkRange first_stack[MIN_CAPACITY];

static void release_stack(OldMarker *marker)
{
    if (marker->stack != first_stack)
        pages_free(marker->stack, marker->capacity * sizeof(MarkRange));
}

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
    release_stack(marker);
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

// The VM may be running, and changing these words.
static NO_ADDRESS_SANITIZER void scan_words(
    OldMarker *marker, const void *start, const void *end, bool follows_inner_pointers)
{
    void *least = GC_least_plausible_heap_addr, *greatest = GC_greatest_plausible_heap_addr;
    for (void *const *word = start; word < (void *const *)end; word++) {
        void *address = __atomic_load_n(word, __ATOMIC_RELAXED);
        const void *block = address >= least && address <= greatest ? GC_base(address) : NULL;
        if (block && (block == address || follows_inner_pointers))
            mark_block(marker, block);
    }
}

void old_marker_add_cards(void *marker, const char *start, const char *end)
{
    push(marker, (MarkRange) { start, end, false });
}

void old_marker_add_roots(void *marker, const void *start, const void *end, RootKind kind)
{
    scan_words(marker, start, end, kind != ROOTS_EXACT);
}

// A script may dirty every card of a large array again and again, though it changes few words. An
// address that has been traced once leads to a marked block, wherever it is found again.
static NO_ADDRESS_SANITIZER void scan_changed_words(
    OldMarker *marker, const void *start, const void *end)
{
    for (void *const *word = start; word < (void *const *)end; word++) {
        void **known = &marker->traced[(uintptr_t)word / sizeof(void *) % REMEMBERED_COUNT];
        void *address = __atomic_load_n(word, __ATOMIC_RELAXED);
        if (*known != address) {
            *known = address;
            scan_words(marker, known, known + 1, false);
        }
    }
}

// A block that is not marked may be dead. If it is alive, it will be scanned once it is marked.
static void scan_marked_blocks(OldMarker *marker, const char *start, const char *end)
{
    const char *block = GC_base((void *)start);
    if (!block)
        return;
    size_t size = GC_size(block);
    // Unused bytes may follow a large block, or the last small one of a page.
    const char *limit = size > HEAP_MAX_YOUNG_SIZE
        ? block + size
        : block - (uintptr_t)block % HEAP_PAGE_SIZE + HEAP_PAGE_SIZE;
    for (; block < end && block + size <= limit; block += size) {
        if (!GC_is_marked(block))
            continue;
        if (size >= MIN_SIZE_TO_REMEMBER && !marker->traced)
            marker->traced = pages_allocate_sparse(REMEMBERED_COUNT * sizeof(void *));
        if (size >= MIN_SIZE_TO_REMEMBER && marker->traced)
            scan_changed_words(marker, start, MIN(end, block + size));
        else
            scan_words(marker, MAX(start, block), MIN(end, block + size), false);
    }
}

static void rescan_block(void *block, size_t size, void *context)
{
    OldMarker *marker = context;
    scan_words(marker, block, (char *)block + scanned_size(block), false);
    if (marker->on_marked)
        marker->on_marked(marker, block);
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
    for (size_t scanned = 0; marker->depth && scanned < BYTES_PER_STEP;) {
        MarkRange range = marker->stack[--marker->depth];
        const char *end = range.start + MIN((size_t)(range.end - range.start), BYTES_PER_STEP);
        if (end < range.end)
            push(marker, (MarkRange) { end, range.end, false });
        if (range.is_block)
            scan_words(marker, range.start, end, false);
        else
            scan_marked_blocks(marker, range.start, end);
        if (range.is_block && marker->on_marked)
            marker->on_marked(marker, range.start);
        scanned += (size_t)(end - range.start) + HEAP_GRANULE;
    }
    return true;
}

void old_marker_release(OldMarker *marker)
{
    release_stack(marker);
    pages_free(marker->traced, REMEMBERED_COUNT * sizeof(void *));
}
