// Holds memory back, gives it up when an allocation fails, and takes it back later.
#include "runtime/heap/reserve.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/entry.h"
#include "runtime/heap/old_space.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/scheduler.h"
#include "support/os/clock.h"
#include "support/os/pages.h"
#include "support/os/threads.h"

enum {
    VM_BLOCK_SIZE = 128 << 10,
    PIECE_SIZE = 512 << 10, // The collector asks the system for up to half of this at a time.
    PIECE_COUNT = 16,
    MIN_PIECES_TO_RUN = PIECE_COUNT / 2,
    MIN_PIECES_TO_CALL = PIECE_COUNT / 4,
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
    for (FreeCell *page = piece, *next; page; page = next) {
        next = page->next;
        GC_free(page);
    }
}

static void *piece_take_from_heap(void)
{
    FreeCell *piece = NULL;
    for (size_t size = 0; size < PIECE_SIZE; size += HEAP_PAGE_SIZE) {
        FreeCell *page = GC_malloc_uncollectable(HEAP_PAGE_SIZE - HEAP_GRANULE);
        if (!page) {
            piece_free(piece);
            return NULL;
        }
        page->next = piece;
        piece = page;
    }
    return piece;
}

static bool heap_has_spare(size_t size)
{
    GC_word free_bytes, unmapped_bytes;
    GC_get_heap_usage_safe(NULL, &free_bytes, &unmapped_bytes, NULL, NULL);
    return free_bytes + unmapped_bytes >= size || GC_expand_hp(size);
}

// Returns how many there are afterwards.
static unsigned pieces_restore(Vm *vm)
{
    old_space_enter(vm);
    unsigned count = 0;
    bool has_memory = true;
    for (size_t index = 0; index < PIECE_COUNT; index++) {
        if (has_memory && !__atomic_load_n(&pieces[index], __ATOMIC_RELAXED)) {
            void *piece = heap_has_spare(HEADROOM) ? piece_take_from_heap() : NULL;
            has_memory = piece;
            piece_free(__atomic_exchange_n(&pieces[index], piece, __ATOMIC_ACQ_REL));
        }
        count += __atomic_load_n(&pieces[index], __ATOMIC_RELAXED) != NULL;
    }
    old_space_leave();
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

static bool blocks_allocate(Vm *vm)
{
    void **blocks = vm->heap.reserve_blocks;
    old_space_enter(vm);
    for (size_t index = COUNT_OF(vm->heap.reserve_blocks); index--;)
        blocks[index] = blocks[index] ?: old_space_allocate(vm, VM_BLOCK_SIZE, BLOCK_BYTES);
    old_space_leave();
    return blocks[0] && blocks[1] && page_map_restore_spares(vm->heap.page_map);
}

static bool block_free(void **block)
{
    void *freed = *block;
    *block = NULL;
    GC_free(freed);
    return freed;
}

bool reserve_create(Vm *vm)
{
    static Once once;
    once_run(&once, map_pieces);
    if (blocks_allocate(vm))
        return true;
    scheduler_collect_now(vm);
    return blocks_allocate(vm);
}

void reserve_release(Vm *vm)
{
    old_space_enter(vm);
    block_free(&vm->heap.reserve_blocks[0]);
    block_free(&vm->heap.reserve_blocks[1]);
    old_space_leave();
}

void reserve_draw(Vm *vm)
{
    vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
    vm->heap.has_drawn_on_reserve = true;
    void **blocks = vm->heap.reserve_blocks;
    old_space_enter(vm);
    // The last block is for a heap whose size the host has capped: address space does not help
    // that.
    bool has_freed = block_free(&blocks[0]) || pieces_free_one() || block_free(&blocks[1]);
    old_space_leave();
    // Calls are refused long before the reserve is gone. Were it gone all the same, a caller that
    // cannot fail could only wait for another thread to free memory.
    if (!has_freed)
        WHILE_PARKED(thread_sleep_microseconds(1000));
}

// A host may make calls by the million meanwhile, so this takes at most a fifth of the time.
static void collect_unless_too_soon(Vm *vm)
{
    static _Thread_local double earliest;
    double start = monotonic_milliseconds();
    if (start < earliest)
        return;
    scheduler_collect_now(vm);
    earliest = start + 5 * (monotonic_milliseconds() - start);
}

static bool old_space_has_headroom(Vm *vm)
{
    old_space_enter(vm);
    bool has_headroom = heap_has_spare(HEADROOM);
    old_space_leave();
    return has_headroom;
}

// A stopped script may have left too little for the one that would let go of its data.
static void make_room_to_run(Vm *vm)
{
    old_space_enter(vm);
    if (!heap_has_spare(PIECE_SIZE / 2))
        pieces_free_one();
    old_space_leave();
}

ReserveLevel reserve_restore(Vm *vm)
{
    unsigned count = pieces_restore(vm);
    if (count < MIN_PIECES_TO_RUN) {
        collect_unless_too_soon(vm);
        count = pieces_restore(vm);
    }
    if (count == PIECE_COUNT && old_space_has_headroom(vm) && reserve_create(vm))
        vm->heap.has_drawn_on_reserve = false;
    else if (count > MIN_PIECES_TO_RUN)
        make_room_to_run(vm);
    if (count >= MIN_PIECES_TO_RUN)
        return RESERVE_SUFFICIENT;
    return count >= MIN_PIECES_TO_CALL ? RESERVE_LOW : RESERVE_SPENT;
}
