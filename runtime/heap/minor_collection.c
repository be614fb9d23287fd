// Finds the young cells that the roots and the dirty cards lead to, and makes them old.
#include "runtime/heap/minor_collection.h"

#include "runtime/heap/heap_verifier.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/roots.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"

enum {
    // So much young garbage counts as a byte of growth: it too should lead to a full collection.
    YOUNG_BYTES_PER_BYTE_OF_GROWTH = 64,
    MIN_REGISTERS_TO_TRIM = 4096,
};

typedef struct Marker {
    Nursery *nursery;
    uint32_t *unscanned; // The top of the stack. An entry is a PageId and an offset.
    size_t promoted;
} Marker;

static ALWAYS_INLINE NO_ADDRESS_SANITIZER void scan_words(
    Marker *marker, const void *start, const void *end, bool follows_inner_pointers)
{
    Nursery *nursery = marker->nursery;
    uintptr_t lowest = nursery->lowest, span = nursery->span;
    for (const uintptr_t *word = start; word < (const uintptr_t *)end; word++) {
        uintptr_t address = *word;
        // One branch, which is seldom taken, since the words come in no order that a CPU could
        // learn.
        bool is_likely_young = (address - lowest < span) & nursery_may_have(nursery, address);
        PageId id = is_likely_young ? nursery_find(nursery, address) : 0;
        if (!id)
            continue;
        NurseryPage *page = &nursery->pages[id];
        uint32_t index = page_cell_index(page, address % HEAP_PAGE_SIZE);
        uint32_t offset = index * page->cell_size;
        if (!page_cell_is_young(page, index)
            || (!follows_inner_pointers && offset != address % HEAP_PAGE_SIZE))
            continue;
        page_make_cell_old(page, index);
        marker->promoted += page->cell_size;
        if (pool_kind(page->pool) == BLOCK_SCANNED) {
            __builtin_prefetch(page->start + offset);
            *marker->unscanned++ = (uint32_t)id * HEAP_PAGE_SIZE + offset;
        }
    }
}

static NO_ADDRESS_SANITIZER void scan_roots(
    void *context, const void *start, const void *end, RootKind kind)
{
    scan_words(context, start, end, kind != ROOTS_EXACT);
}

// Stores to young cells dirty cards too, but those cells may be dead.
static void scan_old_cells(Marker *marker, const NurseryPage *page, uint32_t from, uint32_t to)
{
    uint32_t end = MIN(page_cell_index(page, to - 1) + 1, page->cell_count);
    for (uint32_t index = page_cell_index(page, from); index < end;) {
        uintptr_t old = ~page->young[index / WORD_BITS] >> index % WORD_BITS;
        if (!(old & 1)) {
            index += old ? (uint32_t)__builtin_ctzl(old) : WORD_BITS - index % WORD_BITS;
            continue;
        }
        const char *cell = page->start + (size_t)index++ * page->cell_size;
        scan_words(marker, cell, cell + page->cell_size, false);
    }
}

static void scan_cards(void *context, const char *start, const char *end)
{
    Marker marker = *(Marker *)context;
    PageId id = nursery_find(marker.nursery, (uintptr_t)start);
    const NurseryPage *page = &marker.nursery->pages[id];
    if (id)
        scan_old_cells(
            &marker, page, (uint32_t)(start - page->start), (uint32_t)(end - page->start));
    else
        scan_words(&marker, start, end, false);
    *(Marker *)context = marker;
}

// A full collection under way takes the survivors for marked, and has yet to see what they hold.
static void drain(Vm *vm, Marker marker, bool is_marking)
{
    Nursery *nursery = marker.nursery;
    while (marker.unscanned != nursery->unscanned) {
        uint32_t entry = *--marker.unscanned;
        const NurseryPage *page = &nursery->pages[entry / HEAP_PAGE_SIZE];
        const char *cell = page->start + entry % HEAP_PAGE_SIZE, *end = cell + page->cell_size;
        scan_words(&marker, cell, end, false);
        for (const char *part = cell; is_marking && part < end; part += CARD_SIZE)
            *heap_card(vm, part) = CARD_UNTRACED;
        if (is_marking)
            *heap_card(vm, end - 1) = CARD_UNTRACED;
    }
    nursery->promoted += marker.promoted;
}

// At the end of marking, no later minor collection would make the card untraced again.
static void dirty_card_keeping_untraced(Vm *vm, const void *address)
{
    *heap_card(vm, address) |= CARD_DIRTY;
}

// C code fills the small blocks that it has just made without barriers. A pointer may be to
// anywhere in one.
static NO_ADDRESS_SANITIZER void dirty_cards_of_locals(
    void *context, const void *start, const void *end, RootKind kind)
{
    Vm *vm = context;
    for (char *const *word = start; kind == ROOTS_STACK && word < (char *const *)end; word++) {
        const char *address = *word;
        dirty_card_keeping_untraced(vm, address);
        if ((uintptr_t)address % HEAP_PAGE_SIZE >= CARD_SIZE)
            dirty_card_keeping_untraced(vm, address - CARD_SIZE);
    }
}

void minor_collect_held(Vm *vm)
{
    heap_verifier_check(vm);
    bool is_marking = vm->heap.phase == PHASE_MARKING;
    // The collector's thread must see the stores that a card stands for.
    __atomic_thread_fence(__ATOMIC_RELEASE);
    Marker marker = { vm->heap.nursery, vm->heap.nursery->unscanned, 0 };
    page_map_take_dirty_cards(vm, is_marking, scan_cards, &marker);
    roots_visit(vm, scan_roots, &marker);
    drain(vm, marker, is_marking);
    nursery_recycle(vm);
    roots_visit(vm, dirty_cards_of_locals, vm);
    vm->heap.collection_count++;
}

void minor_promote_all_held(Vm *vm)
{
    heap_verifier_check(vm);
    nursery_drop(vm);
    page_map_take_dirty_cards(vm, false, NULL, NULL);
    roots_visit(vm, dirty_cards_of_locals, vm);
    vm->heap.collection_count++; // Optimized code learns from it that cards have been cleaned.
}

static void collect_on_own_thread(Vm *vm, void (*collect)(Vm *vm))
{
    Heap *heap = &vm->heap;
    size_t allocated = heap->nursery->allocated;
    __atomic_store_n(&heap->is_collecting, true, __ATOMIC_RELAXED);
    StackSnapshot snapshot;
    stack_capture(&snapshot);
    visitor_prune(heap->mutator.visitor, snapshot.top, heap->mutator.stack_base);
    const void *outer_top = heap->mutator.stack_top;
    heap->mutator.stack_top = snapshot.top;
    collect(vm);
    heap->mutator.stack_top = outer_top;
    __atomic_store_n(&heap->is_collecting, false, __ATOMIC_RELAXED);

    // Every collection would scan what a deep recursion has left behind.
    if (vm->top_frame) {
        ptrdiff_t in_use = (Value *)vm->top_frame - vm->registers;
        if (vm->high_water - vm->registers > 2 * in_use + MIN_REGISTERS_TO_TRIM)
            vm_request_interrupt(vm, INTERRUPT_STALE_REGISTERS);
    }
    size_t promoted = heap->nursery->promoted;
    heap->nursery->promoted = 0;
    scheduler_note_growth(vm, promoted + allocated / YOUNG_BYTES_PER_BYTE_OF_GROWTH);
}

void minor_collect(Vm *vm)
{
    collect_on_own_thread(vm, minor_collect_held);
}

// While marking, what the cells hold is yet to be traced, and only their cards can say so.
static void promote_all_at_any_time(Vm *vm)
{
    if (vm->heap.phase != PHASE_MARKING) {
        minor_promote_all_held(vm);
        return;
    }
    const Nursery *nursery = vm->heap.nursery;
    for (uint32_t id = 1; id <= nursery->page_count; id++)
        heap_write_barrier_range(vm, nursery->pages[id].start, HEAP_PAGE_SIZE);
    nursery_drop(vm);
}

void minor_promote_all(Vm *vm)
{
    collect_on_own_thread(vm, promote_all_at_any_time);
}
