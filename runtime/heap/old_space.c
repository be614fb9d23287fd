// The gate, which works as a readers-writer lock, and allocation behind it.
#include "runtime/heap/old_space.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/monitor.h"
#include "runtime/heap/page_map.h"
#include "runtime/vm.h"
#include "support/os/clock.h"

enum { MAX_ATTEMPTS_AT_SIZE = 8, GROWTH_DIVISOR = 4, MAX_GROWTH = 8 << 20 };

static int scanned_kind;
static size_t largest_cell_size;

// Under the monitor.
static struct {
    bool is_closed;
    bool is_closing; // So that leaving wakes the collector only when it waits.
    uint32_t inside;
    uint32_t waiting; // Atomic.
    uint32_t opening_count;
} gate;

void old_space_init(void)
{
    // Unlike Boehm GC's own kind, it is scanned to its last word whatever the host has set.
    scanned_kind = (int)GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, 1, 1);
    // With interior pointers it adds a byte to half a page, and takes that for a large block.
    largest_cell_size
        = GC_get_all_interior_pointers() ? HEAP_PAGE_SIZE / 3 & -HEAP_GRANULE : HEAP_MAX_CELL_SIZE;
}

size_t old_space_largest_cell_size(void)
{
    return largest_cell_size;
}

// Opening counts the waiters in at once, so the collector cannot close again ahead of them.
static bool wait_for_opening(Vm *vm, bool is_patient)
{
    uint32_t seen = gate.opening_count;
    double start = monotonic_milliseconds();
    __atomic_store_n(&gate.waiting, gate.waiting + 1, __ATOMIC_RELAXED);
    if (!is_patient)
        monitor_spin();
    while (is_patient && gate.opening_count == seen)
        monitor_wait();
    vm->heap.excused_milliseconds += monotonic_milliseconds() - start;
    if (gate.opening_count != seen)
        return true;
    __atomic_store_n(&gate.waiting, gate.waiting - 1, __ATOMIC_RELAXED);
    return false;
}

static bool enter(Vm *vm, bool is_patient)
{
    Parking parking;
    mutator_park(vm, &parking);
    monitor_lock();
    bool has_entered = true;
    if (gate.is_closed)
        has_entered = wait_for_opening(vm, is_patient);
    else
        gate.inside++;
    monitor_unlock();
    // This also waits out a collection that the host, or another copy of the engine, has started.
    if (has_entered)
        GC_disable();
    mutator_unpark(vm, &parking);
    return has_entered;
}

void old_space_enter(Vm *vm)
{
    enter(vm, true);
}

bool old_space_try_enter(Vm *vm)
{
    return enter(vm, false);
}

bool old_space_enter_if_freeing(Vm *vm)
{
    bool may_be_freed = __atomic_load_n(&vm->heap.phase, __ATOMIC_ACQUIRE) == PHASE_MARKED;
    if (may_be_freed)
        old_space_enter(vm);
    return may_be_freed;
}

void old_space_leave(void)
{
    GC_enable();
    monitor_lock();
    if (!--gate.inside && gate.is_closing)
        monitor_notify();
    monitor_unlock();
}

void old_space_close(void)
{
    monitor_lock();
    gate.is_closed = gate.is_closing = true;
    while (gate.inside)
        monitor_wait();
    gate.is_closing = false;
    monitor_unlock();
}

void old_space_open(void)
{
    monitor_lock();
    gate.is_closed = false;
    if (gate.waiting) {
        gate.inside += gate.waiting;
        gate.opening_count++;
        __atomic_store_n(&gate.waiting, 0, __ATOMIC_RELAXED);
        monitor_notify();
    }
    monitor_unlock();
}

bool old_space_is_awaited(void)
{
    return __atomic_load_n(&gate.waiting, __ATOMIC_RELAXED);
}

void old_space_forget_waiters(void)
{
    gate.waiting = 0;
}

static int boehm_kind(BlockKind kind)
{
    return kind == BLOCK_SCANNED ? scanned_kind : GC_I_PTRFREE;
}

// The collection under way has taken the VM's roots already, and must not free what is new.
static bool allocates_marked(const Vm *vm)
{
    return __atomic_load_n(&vm->heap.phase, __ATOMIC_RELAXED) != PHASE_IDLE;
}

void *old_space_allocate(Vm *vm, size_t size, BlockKind kind)
{
    void *block = GC_generic_malloc(size, boehm_kind(kind));
    if (block && allocates_marked(vm)) {
        GC_alloc_lock();
        GC_set_mark_bit(block);
        GC_alloc_unlock();
    }
    return block;
}

// With no free page Boehm GC makes an ordinary allocation instead, which may grow the heap, and may
// give a cell of a larger size. A nursery could not use that.
static FreeCell *allocate_cells_of_exact_size(size_t size, BlockKind kind)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS_AT_SIZE; attempt++) {
        FreeCell *list = NULL;
        GC_generic_malloc_many(size, boehm_kind(kind), (void **)&list);
        if (!list || GC_size(list) == size)
            return list;
        if (attempt && !GC_expand_hp(MIN(GC_get_heap_size() / GROWTH_DIVISOR, MAX_GROWTH)))
            GC_expand_hp(HEAP_PAGE_SIZE);
    }
    return NULL;
}

FreeCell *old_space_allocate_cells(Vm *vm, size_t size, BlockKind kind)
{
    FreeCell *list = allocate_cells_of_exact_size(size, kind);
    if (allocates_marked(vm)) {
        GC_alloc_lock();
        for (FreeCell *cell = list; cell; cell = cell->next)
            GC_set_mark_bit(cell);
        GC_alloc_unlock();
    }
    return list;
}

size_t old_space_block_size(const void *block)
{
    return GC_size(block);
}

void *old_space_scanned_block_around(void *address)
{
    void *block = GC_base(address);
    return block && GC_get_kind_and_size(block, NULL) == scanned_kind ? block : NULL;
}

bool old_space_has_block(Vm *vm, const void *address, size_t size)
{
    size_t block_size;
    return page_map_has(vm->heap.page_map, address) && GC_base((void *)address) == address
        && GC_get_kind_and_size(address, &block_size) == scanned_kind && block_size >= size;
}
