// One VM's allocation: the slow paths, large blocks, and the heap's life.
#include "runtime/heap/heap.h"

#include "runtime/heap/collector.h"
#include "runtime/heap/fork.h"
#include "runtime/heap/minor_collection.h"
#include "runtime/heap/monitor.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/old_space.h"
#include "runtime/heap/page_map.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/registry.h"
#include "runtime/heap/reserve.h"
#include "runtime/heap/scheduler.h"
#include "runtime/limits/bulk.h"
#include "support/os/pages.h"

enum {
    MIN_DISCARDED_SIZE = 64 << 20, // Smaller blocks are soon reused, and would fault in again.
    // With less allocated, a minor collection costs more than waiting for the old space.
    MIN_BYTES_TO_COLLECT_INSTEAD = 256 << 10,
    FORCED_COLLECTIONS_PER_FULL = 8,
    MAX_COLLECTIONS_TO_BE_SPARE = 2, // With more, it has touched much of its memory.
};

#define MAX_BLOCK_SIZE MIN((uint64_t)1 << 33, SIZE_MAX / 2)

// One mapping, most of which is never touched.
typedef struct VmMemory {
    union {
        Vm vm;
        char bytes_before_cards[CARDS_OFFSET_IN_VM];
    };
    uint8_t cards[CARD_COUNT];
    PageMap page_map;
    Nursery nursery;
} VmMemory;

_Static_assert(
    offsetof(Vm, heap) == HEAP_OFFSET_IN_VM, "heap.h reaches the heap without knowing the Vm");
_Static_assert(offsetof(VmMemory, cards) == CARDS_OFFSET_IN_VM, "the Vm must end before its cards");

// The first few hundred are under ten allocations apart. Then the gap widens, so that a script
// that allocates by the million still ends.
static COLD void count_toward_forced_collection(Vm *vm)
{
    Heap *heap = &vm->heap;
    if (heap->allocations_before_next-- || vm->deferral_depth)
        return;
    uint32_t count = ++heap->forced_collections;
    heap->allocations_before_next = count % 5 + (1u << MIN(count / 256, 24));
    if (count % FORCED_COLLECTIONS_PER_FULL)
        minor_collect(vm);
    else if (count / FORCED_COLLECTIONS_PER_FULL % 2)
        scheduler_collect_now(vm);
    else
        scheduler_request(vm);
}

static void make_room_in_nursery(Vm *vm)
{
    if (!vm->deferral_depth)
        minor_collect(vm);
    if (nursery_is_crowded(vm->heap.nursery))
        minor_promote_all(vm);
}

// Returns false without memory. Otherwise the pool is likely to have cells.
static bool supply_pool(Vm *vm, size_t pool)
{
    Nursery *nursery = vm->heap.nursery;
    if (nursery_is_crowded(nursery)) {
        make_room_in_nursery(vm);
        return true;
    }
    scheduler_pace(vm, nursery_batch_size(nursery, pool));
    bool can_collect_instead
        = nursery->allocated >= MIN_BYTES_TO_COLLECT_INSTEAD && !vm->deferral_depth;
    if (!can_collect_instead) {
        old_space_enter(vm);
    } else if (!old_space_try_enter(vm)) {
        minor_collect(vm);
        return true;
    }
    bool has_grown = nursery_grow(vm, pool);
    old_space_leave();
    return has_grown;
}

static void collect_if_due(Vm *vm)
{
    const Nursery *nursery = vm->heap.nursery;
    if (vm->options.force_collections)
        count_toward_forced_collection(vm);
    if (nursery->allocated >= nursery->size && !vm->deferral_depth)
        minor_collect(vm);
}

static NEVER_INLINE bool find_run_slowly(Vm *vm, size_t pool)
{
    collect_if_due(vm);
    for (bool has_collected = false; !nursery_take_run(vm, pool);) {
        if (supply_pool(vm, pool))
            continue;
        if (has_collected)
            return false;
        scheduler_collect_now(vm);
        has_collected = true;
    }
    return true;
}

static ALWAYS_INLINE void *refill_or_null(Vm *vm, size_t pool)
{
    const Nursery *nursery = vm->heap.nursery;
    bool is_plain = nursery->allocated < nursery->size && !vm->options.force_collections;
    if (UNLIKELY(!is_plain || !nursery_take_run(vm, pool)) && !find_run_slowly(vm, pool))
        return NULL;
    return vm->heap.runs[pool].top -= pool_cell_size(pool);
}

void *heap_refill(Vm *vm, size_t pool)
{
    char *cell;
    while (UNLIKELY(!(cell = refill_or_null(vm, pool))))
        reserve_draw(vm);
    if (UNLIKELY(vm->heap.quota)) {
        const FreeRun *run = &vm->heap.runs[pool];
        size_t cell_size = pool_cell_size(pool);
        quota_charge_cells(vm, run->bottom, (size_t)(cell - run->bottom) + cell_size, cell_size);
    }
    return cell;
}

static void *try_allocate_old(Vm *vm, size_t size, BlockKind kind)
{
    old_space_enter(vm);
    void *block = old_space_allocate(vm, size, kind);
    if (block && !page_map_add(vm, block, size, size, kind))
        block = NULL;
    old_space_leave();
    return block;
}

static void *allocate_old(Vm *vm, size_t size, BlockKind kind)
{
    scheduler_pace(vm, size);
    void *block = try_allocate_old(vm, size, kind);
    if (block)
        return block;
    scheduler_collect_now(vm);
    return try_allocate_old(vm, size, kind);
}

static void *allocate_large(Vm *vm, size_t size, BlockKind kind)
{
    collect_if_due(vm);
    Nursery *nursery = vm->heap.nursery;
    void *block = nursery_take_spare_block(nursery, size, kind)
        ?: allocate_old(vm, round_up(size, HEAP_PAGE_SIZE), kind);
    // A young one counts as growth when it leaves the nursery.
    if (block && !nursery_add_large_block(nursery, block, size, kind))
        scheduler_note_growth(vm, size);
    return block;
}

// Not yet charged to a quota. NULL without memory.
static void *allocate_any_size(Vm *vm, uint64_t size, BlockKind kind)
{
    if (size > MAX_BLOCK_SIZE)
        return NULL;
    if (size > old_space_largest_cell_size())
        return allocate_large(vm, MAX(size, HEAP_MAX_CELL_SIZE + 1), kind);
    size_t pool = pool_for(MAX(size, 1), kind);
    FreeRun *run = &vm->heap.runs[pool];
    return run->top != run->bottom ? run->top -= pool_cell_size(pool) : refill_or_null(vm, pool);
}

// So that the caller can fill it without barriers. Last, since a collection cleans cards.
static void *dirty_new_block(Vm *vm, void *block, size_t size, BlockKind kind)
{
    if (block && kind == BLOCK_SCANNED)
        heap_write_barrier_range(vm, block, size);
    return block;
}

static void *allocate_beyond_small(Vm *vm, uint64_t size, BlockKind kind)
{
    void *block = allocate_any_size(vm, size, kind);
    if (block && vm->heap.quota) {
        size_t block_size = old_space_block_size(block);
        quota_charge_cells(vm, block, block_size, block_size);
    }
    return dirty_new_block(vm, block, size, kind);
}

void *heap_allocate_bounded(Vm *vm, size_t size)
{
    if (size <= HEAP_MAX_SMALL_SIZE)
        return heap_allocate(vm, size);
    void *block;
    while (!(block = allocate_beyond_small(vm, size, BLOCK_SCANNED)))
        reserve_draw(vm);
    return block;
}

bool heap_has_room(Vm *vm, uint64_t size)
{
    return !vm->heap.quota || quota_has_room(vm, size);
}

static void *allocate_or_throw(Vm *vm, uint64_t size, BlockKind kind)
{
    if (!heap_has_room(vm, size))
        return NULL;
    void *block = allocate_beyond_small(vm, size, kind);
    if (!block)
        throw_out_of_memory(vm);
    return block;
}

void *heap_try_allocate(Vm *vm, uint64_t size)
{
    if (LIKELY(size <= HEAP_MAX_SMALL_SIZE))
        return heap_allocate(vm, MAX(size, 1));
    return allocate_or_throw(vm, size, BLOCK_SCANNED);
}

void *heap_try_allocate_bytes(Vm *vm, uint64_t size)
{
    if (LIKELY(size <= HEAP_MAX_SMALL_SIZE))
        return heap_allocate_bytes(vm, MAX(size, 1));
    return allocate_or_throw(vm, size, BLOCK_BYTES);
}

void *heap_allocate_or_null(Vm *vm, size_t size)
{
    return dirty_new_block(vm, allocate_any_size(vm, size, BLOCK_SCANNED), size, BLOCK_SCANNED);
}

void *heap_allocate_bytes_or_null(Vm *vm, uint64_t size)
{
    return allocate_any_size(vm, size, BLOCK_BYTES);
}

void heap_discard(void *bytes, size_t size)
{
    if (size >= MIN_DISCARDED_SIZE)
        pages_discard_within(bytes, size);
}

bool heap_vector_grow(
    Vm *vm, void *items_pointer, uint32_t *capacity, uint64_t needed, size_t item_size)
{
    uint64_t grown = MAX(needed, MAX((uint64_t)*capacity * 2, 8));
    if (grown > UINT32_MAX)
        return throw_out_of_memory(vm);
    void *items = heap_try_allocate(vm, grown * item_size);
    if (!items)
        return false;
    void **place = items_pointer;
    if (*capacity && !bulk_move_scanned(vm, items, *place, *capacity * item_size))
        return false;
    HEAP_SET(*place, items);
    *capacity = (uint32_t)grown;
    return true;
}

bool heap_try_add_weak_holder(Vm *vm, void *cell, const WeakMethods *methods, void *resource)
{
    return weak_list_try_add(vm, &vm->heap.holders, cell, methods, resource);
}

bool heap_add_weak_holder(Vm *vm, void *cell, const WeakMethods *methods, void *resource)
{
    return weak_list_add(vm, &vm->heap.holders, cell, methods, resource);
}

void heap_report_external(Vm *vm, size_t size)
{
    if (vm->heap.quota)
        quota_charge(vm, size);
    size_t growth = scheduler_weigh_external(size);
    scheduler_pace(vm, growth);
    scheduler_note_growth(vm, growth);
}

void heap_catch_up(Vm *vm)
{
    if (vm->heap.nursery->allocated >= vm->heap.nursery->size / 2)
        minor_collect(vm);
    scheduler_catch_up(vm);
    weak_lists_finalize_plain(vm);
}

void heap_collect(Vm *vm)
{
    vm_clear_dead_registers(vm);
    scheduler_collect_now(vm);
    weak_lists_finalize(vm);
    scheduler_give_back_buffers();
}

static void start_process(void)
{
    monitor_init();
    collector_start();
    fork_handlers_install();
}

// Atomic. Mapping and touching a new one would take as long as all the rest of making a context.
static VmMemory *spare_memory;

static VmMemory *memory_take(void)
{
    return __atomic_exchange_n(&spare_memory, NULL, __ATOMIC_ACQUIRE)
        ?: pages_allocate_sparse(sizeof(VmMemory));
}

// Cards that are left dirty do no harm.
static void memory_give_back(VmMemory *memory)
{
    if (memory->vm.heap.collection_count <= MAX_COLLECTIONS_TO_BE_SPARE) {
        nursery_clear(&memory->vm);
        memset(&memory->vm, 0, sizeof(Vm));
        memory = __atomic_exchange_n(&spare_memory, memory, __ATOMIC_ACQ_REL);
    }
    pages_free(memory, sizeof(VmMemory));
}

Vm *heap_create_vm(void)
{
    VmMemory *memory = memory_take();
    if (!memory)
        return NULL;
    Vm *vm = &memory->vm;
    vm->heap.page_map = &memory->page_map;
    vm->heap.nursery = &memory->nursery;
    if (!mutator_init(vm)) {
        mutator_release(vm);
        pages_free(memory, sizeof(VmMemory));
        return NULL;
    }
    page_map_init(vm->heap.page_map);
    nursery_init(vm);
    static Once once;
    once_run(&once, start_process);
    registry_add(vm);
    scheduler_pace_new_vm(vm);
    return vm;
}

void heap_release(Vm *vm)
{
    weak_lists_clear(vm);
    weak_lists_finalize(vm);
    reserve_release(vm);
    weak_lists_release(vm);
    quota_set(vm, 0);
}

void heap_free_vm(Vm *vm)
{
    size_t garbage = page_map_bytes(vm->heap.page_map);
    bool may_start_thread = vm->options.use_concurrent_gc;
    __atomic_store_n(&vm->heap.has_ended, true, __ATOMIC_RELAXED);
    registry_remove(vm);
    mutator_release(vm);
    memory_give_back((VmMemory *)vm);
    scheduler_note_released(garbage, may_start_thread);
}
