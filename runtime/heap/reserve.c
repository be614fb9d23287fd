// Holds memory back, gives it up when an allocation fails, and takes it back later.
#include "runtime/heap/reserve.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/collector.h"
#include "support/os/clock.h"
#include "support/os/pages.h"
#include "support/os/threads.h"

enum {
    VM_BLOCK_SIZE = 128 << 10,
    PIECE_SIZE = 512 << 10, // The collector asks the system for up to half of this at a time.
    PIECE_COUNT = 16,
    MIN_PIECES_TO_RUN = PIECE_COUNT / 2,
    MIN_PIECES_TO_CALL = PIECE_COUNT / 4,
    HEAP_PAGE_SIZE = 4096,
    // Restoring leaves this much free, for a script that would let go of memory.
    HEADROOM = 4 * PIECE_SIZE,
};

// Atomic. At first each is an untouched mapping. The collector never gives address space back, so
// a piece that has been restored is a list of its pages, each of which it has described already.
static void *pieces[PIECE_COUNT];

static void map_pieces(void)
{
    char *start = pages_allocate((size_t)PIECE_COUNT * PIECE_SIZE);
    for (size_t index = 0; start && index < PIECE_COUNT; index++)
        __atomic_store_n(&pieces[index], start + index * PIECE_SIZE, __ATOMIC_RELEASE);
}

static void piece_free(void *piece)
{
    if (piece && !GC_base(piece)) {
        pages_free_part(piece, PIECE_SIZE);
        return;
    }
    for (FreeBlock *page = piece, *next; page; page = next) {
        next = page->next;
        GC_free(page);
    }
}

static void *piece_take_from_heap(void)
{
    FreeBlock *piece = NULL;
    for (size_t size = 0; size < PIECE_SIZE; size += HEAP_PAGE_SIZE) {
        FreeBlock *page = GC_malloc_uncollectable(HEAP_PAGE_SIZE - HEAP_GRANULE);
        if (!page) {
            piece_free(piece);
            return NULL;
        }
        page->next = piece;
        piece = page;
    }
    return piece;
}

static bool heap_has_headroom(void)
{
    GC_word free_bytes, unmapped_bytes;
    GC_get_heap_usage_safe(NULL, &free_bytes, &unmapped_bytes, NULL, NULL);
    return free_bytes + unmapped_bytes >= HEADROOM || GC_expand_hp(HEADROOM);
}

// Returns how many there are afterwards.
static unsigned pieces_restore(void)
{
    unsigned count = 0;
    bool has_memory = true;
    for (size_t index = 0; index < PIECE_COUNT; index++) {
        if (has_memory && !__atomic_load_n(&pieces[index], __ATOMIC_RELAXED)) {
            void *piece = heap_has_headroom() ? piece_take_from_heap() : NULL;
            has_memory = piece;
            piece_free(__atomic_exchange_n(&pieces[index], piece, __ATOMIC_ACQ_REL));
        }
        count += __atomic_load_n(&pieces[index], __ATOMIC_RELAXED) != NULL;
    }
    return count;
}

static bool pieces_free_one(void)
{
    for (size_t index = PIECE_COUNT; index--;) {
        void *piece = __atomic_exchange_n(&pieces[index], NULL, __ATOMIC_ACQ_REL);
        if (piece) {
            piece_free(piece);
            return true;
        }
    }
    return false;
}

static bool block_allocate(void **block)
{
    if (!*block)
        *block = GC_malloc_atomic(VM_BLOCK_SIZE)
            ?: collector_collect_and_allocate(VM_BLOCK_SIZE, GC_I_PTRFREE);
    return *block;
}

static bool block_free(void **block)
{
    void *freed = *block;
    *block = NULL;
    GC_free(freed);
    return freed;
}

bool reserve_create(Heap *heap)
{
    static Once once;
    once_run(&once, map_pieces);
    return block_allocate(&heap->last_reserve) && block_allocate(&heap->first_reserve);
}

void reserve_release(Heap *heap)
{
    block_free(&heap->first_reserve);
    block_free(&heap->last_reserve);
}

// The last block is for a heap whose size the host has capped, which address space does not help.
bool reserve_draw(Heap *heap)
{
    heap->has_drawn_on_reserve = true;
    return block_free(&heap->first_reserve) || pieces_free_one() || block_free(&heap->last_reserve);
}

// A host may make calls by the million meanwhile, so this takes at most a fifth of the time.
static void collect_unless_too_soon(void)
{
    static _Thread_local double earliest;
    double start = monotonic_milliseconds();
    if (start < earliest)
        return;
    GC_gcollect();
    earliest = start + 5 * (monotonic_milliseconds() - start);
}

ReserveLevel reserve_restore(Heap *heap)
{
    unsigned count = pieces_restore();
    if (count < MIN_PIECES_TO_RUN) {
        collect_unless_too_soon();
        count = pieces_restore();
    }
    if (count == PIECE_COUNT && heap_has_headroom() && reserve_create(heap))
        heap->has_drawn_on_reserve = false;
    if (count >= MIN_PIECES_TO_RUN)
        return RESERVE_SUFFICIENT;
    return count >= MIN_PIECES_TO_CALL ? RESERVE_LOW : RESERVE_SPENT;
}
