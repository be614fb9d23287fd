// One VM's executable memory: first-fit allocation from mapped chunks, and protection flips.
#include "assembler/code_allocator.h"

#include "assembler/target.h"
#include "support/os/cpu.h"
#include "support/os/pages.h"
#include "support/vector.h"

#include <string.h>

enum { CHUNK_SIZE = 256 * 1024, LARGEST_ALLOCATION = 1 << 30, PLACEMENT_ATTEMPTS = 8 };

typedef struct Gap {
    uint32_t start;
    uint32_t end;
} Gap;

struct CodeChunk {
    CodeChunk *next;
    uint8_t *start;
    uint32_t size;
    uint32_t live_count;
    // Sorted and never touching. There is room for live_count + 1, so freeing allocates nothing.
    VECTOR(Gap) gaps;
};

static bool note_failure(CodeAllocator *allocator)
{
    allocator->has_failed = true;
    if (pages_failure_was_refusal())
        allocator->is_refused = true;
    return false;
}

static uintptr_t engine_text_address(void)
{
    return (uintptr_t)code_allocator_allocate;
}

static bool is_near_engine_text(const void *pages)
{
    uintptr_t text = engine_text_address();
    uintptr_t address = (uintptr_t)pages;
    return MAX(text, address) - MIN(text, address) < SKIPJACK_NEAR_CALL_REACH / 4 * 3;
}

// VMs share no state, so each scatters its chunks to keep out of the others' way. They go below the
// text where there is room, since the C heap grows upward from above it.
static void *next_placement_hint(CodeAllocator *allocator)
{
    const uintptr_t window = SKIPJACK_NEAR_CALL_REACH / 4;
    uintptr_t text = engine_text_address();
    uint64_t hash = ((uintptr_t)allocator + ++allocator->placement_count) * 0x9E3779B97F4A7C15u;
    uintptr_t distance = window / 16 + (uintptr_t)((hash >> 32) * window >> 32);
    uintptr_t hint = text > 2 * window ? text - distance : text + window + distance;
    return (void *)(hint & ~(uintptr_t)(CHUNK_SIZE - 1));
}

static void *map_pages(CodeAllocator *allocator, size_t size)
{
    for (int attempt = 1;; attempt++) {
        void *pages = pages_allocate_executable(next_placement_hint(allocator), size);
        if (!pages) {
            note_failure(allocator);
            return NULL;
        }
        if (is_near_engine_text(pages) || attempt == PLACEMENT_ATTEMPTS)
            return pages;
        pages_free(pages, size);
    }
}

static CodeChunk *chunk_create(CodeAllocator *allocator, size_t needed)
{
    CodeChunk *chunk = calloc(1, sizeof(*chunk));
    if (!chunk)
        return NULL;
    chunk->size = (uint32_t)round_up(needed, CHUNK_SIZE);
    if (vector_push(&chunk->gaps, (Gap) { 0, chunk->size }))
        chunk->start = map_pages(allocator, chunk->size);
    if (!chunk->start) {
        vector_release(&chunk->gaps);
        free(chunk);
        return NULL;
    }
    chunk->next = allocator->chunks;
    allocator->chunks = chunk;
    allocator->mapped_bytes += chunk->size;
    return chunk;
}

static void chunk_destroy(CodeAllocator *allocator, CodeChunk **link)
{
    CodeChunk *chunk = *link;
    *link = chunk->next;
    allocator->mapped_bytes -= chunk->size;
    pages_free(chunk->start, chunk->size);
    vector_release(&chunk->gaps);
    free(chunk);
}

static CodeChunk **chunk_find(CodeAllocator *allocator, const uint8_t *address)
{
    CodeChunk **link = &allocator->chunks;
    while ((uintptr_t)address - (uintptr_t)(*link)->start >= (*link)->size)
        link = &(*link)->next;
    return link;
}

static void chunk_remove_gap(CodeChunk *chunk, uint32_t index)
{
    Gap *gap = &chunk->gaps.items[index];
    memmove(gap, gap + 1, (--chunk->gaps.count - index) * sizeof(*gap));
}

static uint8_t *chunk_take(CodeChunk *chunk, uint32_t size)
{
    if (!vector_reserve(&chunk->gaps, chunk->live_count + 2))
        return NULL;
    for (uint32_t i = 0; i < chunk->gaps.count; i++) {
        Gap *gap = &chunk->gaps.items[i];
        if (gap->end - gap->start < size)
            continue;
        uint8_t *start = chunk->start + gap->start;
        gap->start += size;
        if (gap->start == gap->end)
            chunk_remove_gap(chunk, i);
        chunk->live_count++;
        return start;
    }
    return NULL;
}

static void chunk_give_back(CodeChunk *chunk, const uint8_t *start, size_t size)
{
    Gap freed = { (uint32_t)(start - chunk->start), (uint32_t)(start + size - chunk->start) };
    Gap *gaps = chunk->gaps.items;
    uint32_t i = 0;
    while (i < chunk->gaps.count && gaps[i].end < freed.start)
        i++;
    while (i < chunk->gaps.count && gaps[i].start <= freed.end) {
        freed = (Gap) { MIN(freed.start, gaps[i].start), MAX(freed.end, gaps[i].end) };
        chunk_remove_gap(chunk, i);
    }
    ASSERT(chunk->gaps.count < chunk->gaps.capacity);
    memmove(&gaps[i + 1], &gaps[i], (chunk->gaps.count++ - i) * sizeof(*gaps));
    gaps[i] = freed;
}

bool code_allocator_allocate(CodeAllocator *allocator, size_t size, MachineCode *code)
{
    ASSERT(size);
    if (allocator->is_refused || size > LARGEST_ALLOCATION)
        return false;
    uint32_t rounded = (uint32_t)round_up(size, CODE_ALIGNMENT);
    uint8_t *start = NULL;
    for (CodeChunk *chunk = allocator->chunks; chunk && !start; chunk = chunk->next)
        start = chunk_take(chunk, rounded);
    if (!start) {
        CodeChunk *chunk = chunk_create(allocator, rounded);
        if (!chunk || !(start = chunk_take(chunk, rounded)))
            return false;
    }
    allocator->used_bytes += rounded;
    *code = (MachineCode) { start, size };
    return true;
}

void code_allocator_shrink(CodeAllocator *allocator, MachineCode *code, size_t size)
{
    ASSERT(size && size <= code->size);
    size_t kept = round_up(size, CODE_ALIGNMENT);
    size_t spare = round_up(code->size, CODE_ALIGNMENT) - kept;
    if (spare)
        chunk_give_back(*chunk_find(allocator, code->start), code->start + kept, spare);
    allocator->used_bytes -= spare;
    code->size = size;
}

void code_allocator_free(CodeAllocator *allocator, MachineCode *code)
{
    if (!code->start)
        return;
    if (allocator->will_free)
        allocator->will_free(allocator->observer, *code);
    size_t rounded = round_up(code->size, CODE_ALIGNMENT);
    CodeChunk **link = chunk_find(allocator, code->start);
    chunk_give_back(*link, code->start, rounded);
    allocator->used_bytes -= rounded;
    // The last ordinary chunk stays, so that compiling and freeing in turn maps nothing.
    if (--(*link)->live_count == 0 && allocator->mapped_bytes > CHUNK_SIZE)
        chunk_destroy(allocator, link);
    *code = (MachineCode) { 0 };
}

static MachineCode pages_of(MachineCode range)
{
    uintptr_t first = (uintptr_t)range.start & -page_size();
    return (MachineCode) { (uint8_t *)first,
        round_up((uintptr_t)range.start + range.size - first, page_size()) };
}

bool code_allocator_begin_write(CodeAllocator *allocator, MachineCode range)
{
    MachineCode pages = pages_of(range);
    return !allocator->is_refused
        && (pages_make_writable(pages.start, pages.size) || note_failure(allocator));
}

bool code_allocator_end_write(CodeAllocator *allocator, MachineCode range)
{
    MachineCode pages = pages_of(range);
    bool is_flushed = instruction_cache_flush(range.start, range.size) || note_failure(allocator);
    if (pages_make_executable(pages.start, pages.size)) {
        allocator->has_finished_code = true;
        return is_flushed;
    }
    note_failure(allocator);
    // Live code shares these pages, and something may be about to return into it.
    if (allocator->has_finished_code)
        pages_replace_with_executable_copy(pages.start, pages.size);
    return false;
}

void code_allocator_release(CodeAllocator *allocator)
{
    while (allocator->chunks)
        chunk_destroy(allocator, &allocator->chunks);
    *allocator = (CodeAllocator) { 0 };
}
