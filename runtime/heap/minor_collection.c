// Finds the young cells that the roots and the dirty cards lead to, and makes them older.
#include "runtime/heap/minor_collection.h"

#include "runtime/heap/ephemeron_table.h"
#include "runtime/heap/heap_verifier.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/roots.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"
#include "support/prefetch.h"

enum {
    // So much young garbage counts as a byte of growth: it too should lead to a full collection.
    YOUNG_BYTES_PER_BYTE_OF_GROWTH = 64,
    MIN_REGISTERS_TO_TRIM = 4096,
    IS_PROMOTED = 1,
    FETCHED_RANGE_COUNT = 8,
};

typedef struct Marker {
    Vm *vm;
    Nursery *nursery;
    uintptr_t lowest, span; // The nursery's, which no store can be taken to change.
    uint32_t *unscanned; // The end of the queue. An entry is a PageId, an offset and IS_PROMOTED.
    uintptr_t ages; // All ones if new survivors stay young.
    size_t survived, survived_again, scanned_old;
} Marker;

typedef enum Source { FROM_YOUNG, FROM_OLD, FROM_STACK } Source;

// At the end of marking, no later minor collection would make the card untraced again.
static ALWAYS_INLINE void dirty_card_keeping_untraced(Vm *vm, const void *address)
{
    *heap_card(vm, address) |= CARD_DIRTY;
}

static ALWAYS_INLINE NO_ADDRESS_SANITIZER void scan_words(
    Marker *marker, const void *start, const void *end, Source source)
{
    Nursery *nursery = marker->nursery;
    for (const uintptr_t *word = start; word < (const uintptr_t *)end; word++) {
        uintptr_t address = *word;
        PageId id = address - marker->lowest < marker->span ? nursery_find(nursery, address) : 0;
        if (!id)
            continue;
        NurseryPage *page = &nursery->pages[id];
        uint32_t cell_size = page->cell_size,
                 index = page_cell_index(page, address % HEAP_PAGE_SIZE);
        uintptr_t bit = (uintptr_t)1 << index % WORD_BITS;
        uintptr_t *young = &page->young[index / WORD_BITS], *aged = &page->aged[index / WORD_BITS];
        uintptr_t stays_young = *aged & bit;
        if (*young & bit) {
            uint32_t offset = index * cell_size;
            if (source != FROM_STACK && offset != address % HEAP_PAGE_SIZE)
                continue;
            *young ^= bit;
            marker->survived += cell_size;
            marker->survived_again += stays_young ? cell_size : 0;
            uintptr_t change = stays_young | (bit & marker->ages);
            *aged ^= change;
            stays_young ^= change;
            __builtin_prefetch((void *)address);
            // Of the pools of bytes only the first, for large blocks, leads to other cells.
            *marker->unscanned = (id * HEAP_PAGE_SIZE + offset) | (stays_young ? 0 : IS_PROMOTED);
            marker->unscanned += page->pool <= HEAP_FIRST_BYTES_POOL;
        }
        if (source == FROM_OLD && stays_young)
            dirty_card_keeping_untraced(marker->vm, word);
    }
}

static NO_ADDRESS_SANITIZER void scan_roots(
    void *context, const void *start, const void *end, RootKind kind)
{
    scan_words(context, start, end, kind == ROOTS_EXACT ? FROM_YOUNG : FROM_STACK);
}

// Old cells are seldom in the cache, so each range of them waits its turn while it is fetched.
typedef struct CardScan {
    Marker *marker;
    size_t range_count;
    struct {
        const char *start, *end;
    } fetched[FETCHED_RANGE_COUNT];
} CardScan;

static NO_ADDRESS_SANITIZER void scan_once_fetched(
    CardScan *scan, const char *start, const char *end)
{
    prefetch_range(start, end);
    __auto_type oldest = &scan->fetched[scan->range_count++ % FETCHED_RANGE_COUNT];
    Marker marker = *scan->marker;
    marker.scanned_old += (size_t)(oldest->end - oldest->start);
    scan_words(&marker, oldest->start, oldest->end, FROM_OLD);
    *scan->marker = marker;
    oldest->start = start;
    oldest->end = end;
}

// Stores to young cells dirty cards too, but those cells may be dead.
static void scan_old_cells(CardScan *scan, const NurseryPage *page, uint32_t from, uint32_t to)
{
    uint32_t end = MIN(page_cell_index(page, to - 1) + 1, page->cell_count);
    for (uint32_t index = page_cell_index(page, from); index < end;) {
        uint32_t left_in_word = WORD_BITS - index % WORD_BITS;
        uintptr_t young = page->young[index / WORD_BITS] >> index % WORD_BITS;
        // The run of cells of the same age that starts here.
        uintptr_t others = young & 1 ? ~young : young;
        uint32_t count = others ? (uint32_t)__builtin_ctzl(others) : left_in_word;
        const char *first = page->start + (size_t)index * page->cell_size;
        index = MIN(index + count, end);
        if (!(young & 1))
            scan_once_fetched(scan, first, page->start + (size_t)index * page->cell_size);
    }
}

static void scan_cards(void *context, const char *start, const char *end)
{
    CardScan *scan = context;
    const Nursery *nursery = scan->marker->nursery;
    PageId id = nursery_find(nursery, (uintptr_t)start);
    const NurseryPage *page = &nursery->pages[id];
    if (id)
        scan_old_cells(scan, page, (uint32_t)(start - page->start), (uint32_t)(end - page->start));
    else
        scan_once_fetched(scan, start, end);
}

static void scan_dirty_cards(Vm *vm, Marker *marker, bool is_marking)
{
    CardScan scan = { .marker = marker };
    mutex_lock(&vm->heap.page_map->mutex);
    page_map_take_dirty_cards(vm, is_marking, scan_cards, &scan);
    for (int left = FETCHED_RANGE_COUNT; left; left--)
        scan_once_fetched(&scan, NULL, NULL);
    mutex_unlock(&vm->heap.page_map->mutex);
}

// A full collection under way takes the survivors for marked, and has yet to see what they hold.
static Marker drain(Marker marker, bool is_marking)
{
    Nursery *nursery = marker.nursery;
    // In the order in which they were found, so that each has been fetched by its turn.
    for (const uint32_t *next = nursery->unscanned; next != marker.unscanned; next++) {
        const NurseryPage *page = &nursery->pages[*next / HEAP_PAGE_SIZE];
        const char *cell = page->start + (*next & ~IS_PROMOTED) % HEAP_PAGE_SIZE;
        const char *end = cell + page->cell_size;
        if (UNLIKELY(page_is_of_large_block(page))) {
            const char *neighbours[]
                = { page->continues ? end : NULL, page[-1].continues ? page[-1].start : NULL };
            scan_words(&marker, neighbours, neighbours + COUNT_OF(neighbours), FROM_YOUNG);
            if (pool_kind(page->pool) == BLOCK_BYTES)
                continue;
        }
        if (!(*next & IS_PROMOTED)) {
            scan_words(&marker, cell, end, FROM_YOUNG);
            continue;
        }
        scan_words(&marker, cell, end, FROM_OLD);
        for (const char *part = cell; is_marking && part < end; part += CARD_SIZE)
            *heap_card(marker.vm, part) |= CARD_UNTRACED;
        if (is_marking)
            *heap_card(marker.vm, end - 1) |= CARD_UNTRACED;
    }
    return marker;
}

static bool is_unreached(const Nursery *nursery, const void *cell)
{
    PageId id = nursery_find(nursery, (uintptr_t)cell);
    const NurseryPage *page = &nursery->pages[id];
    return id && page_cell_is_young(page, page_cell_index(page, (uintptr_t)cell % HEAP_PAGE_SIZE));
}

// A young table that survives keeps all its entries, which may lead to other tables. After a few
// passes all count as surviving, so that a long chain of them takes linear time.
static Marker trace_young_ephemerons(Marker marker, bool is_marking)
{
    enum { LAST_PASS = 4 };
    Heap *heap = &marker.vm->heap;
    const WeakList *tables = &heap->ephemeron_tables;
    uint32_t first = ephemeron_tables_first_young(heap);
    for (int pass = 0; pass <= LAST_PASS; pass++) {
        marker.unscanned = marker.nursery->unscanned;
        size_t survived = marker.survived;
        for (uint32_t index = first; index < tables->count; index++) {
            EphemeronTable *table = weak_list_cell(tables, index);
            if (table->age != EPHEMERONS_YOUNG
                || (pass < LAST_PASS && is_unreached(marker.nursery, table)))
                continue;
            table->age = EPHEMERONS_SURVIVING;
            scan_words(&marker, &table, &table + 1, FROM_YOUNG);
            if (table->capacity)
                scan_words(&marker, table->entries, table->entries + table->capacity, FROM_YOUNG);
        }
        if (marker.survived == survived)
            break;
        marker = drain(marker, is_marking);
    }
    ephemeron_tables_forget_dead_young(heap);
    return marker;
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

static Survival trace_survivors(Vm *vm, bool ages, bool is_marking)
{
    Nursery *nursery = vm->heap.nursery;
    Marker marker = { .vm = vm,
        .nursery = nursery,
        .lowest = nursery->lowest,
        .span = nursery->span,
        .unscanned = nursery->unscanned,
        .ages = -(uintptr_t)ages };
    scan_dirty_cards(vm, &marker, is_marking);
    roots_visit(vm, scan_roots, &marker);
    marker = trace_young_ephemerons(drain(marker, is_marking), is_marking);
    nursery->promoted += ages ? marker.survived_again : marker.survived;
    return (Survival) { nursery->allocated, marker.survived - marker.survived_again,
        marker.survived_again, marker.scanned_old };
}

static void collect(Vm *vm, SurvivorTreatment treatment, bool is_held)
{
    heap_verifier_check(vm);
    bool is_marking = vm->heap.phase == PHASE_MARKING;
    // The collector's thread must see the stores that a card stands for.
    __atomic_thread_fence(__ATOMIC_RELEASE);
    Survival survival = { 0 };
    if (treatment == ALL_PROMOTED) {
        // Nothing reads the cards before the next collection that traces.
        if (is_held || is_marking || !vm->heap.nursery->policy.untraced_left)
            page_map_take_dirty_cards(vm, is_marking, NULL, NULL);
        nursery_promote_used_pages(vm, is_marking);
    } else {
        survival = trace_survivors(vm, treatment == SURVIVORS_AGE, is_marking);
    }
    nursery_policy_learn(&vm->heap.nursery->policy, vm, treatment, survival);
    nursery_recycle(vm);
    ephemeron_tables_tenure(vm);
    roots_visit(vm, dirty_cards_of_locals, vm);
    vm->heap.collection_count++;
}

static void collect_as_planned(Vm *vm)
{
    collect(vm, nursery_policy_next_treatment(&vm->heap.nursery->policy), false);
}

void minor_collect_held(Vm *vm)
{
    collect(vm, vm->heap.nursery->policy.untraced_left ? ALL_PROMOTED : SURVIVORS_PROMOTED, true);
}

void minor_promote_all_held(Vm *vm)
{
    heap_verifier_check(vm);
    nursery_drop(vm);
    ephemeron_tables_tenure(vm);
    page_map_take_dirty_cards(vm, false, NULL, NULL);
    roots_visit(vm, dirty_cards_of_locals, vm);
    vm->heap.collection_count++; // Optimized code learns from it that cards have been cleaned.
}

static void collect_on_own_thread(Vm *vm, void (*work)(Vm *vm))
{
    Heap *heap = &vm->heap;
    size_t allocated = heap->nursery->allocated;
    __atomic_store_n(&heap->is_collecting, true, __ATOMIC_RELAXED);
    StackSnapshot snapshot;
    stack_capture(&snapshot);
    visitor_prune(heap->mutator.visitor, snapshot.top, heap->mutator.stack_base);
    const void *outer_top = heap->mutator.stack_top;
    heap->mutator.stack_top = snapshot.top;
    work(vm);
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
    collect_on_own_thread(vm, collect_as_planned);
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
