// One VM's allocation: free lists, large blocks and finalizers.
#include "runtime/heap/heap.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/reserve.h"
#include "runtime/limits/bulk.h"
#include "runtime/vm.h"
#include "support/os/pages.h"
#include "support/os/threads.h"

enum {
    MIN_DISCARDED_SIZE = 64 << 20, // Smaller blocks are soon reused, and would fault in again.
    MIN_EXTERNAL_BYTES_BETWEEN_COLLECTIONS = 32 << 20,
};

#define MAX_BLOCK_SIZE MIN((uint64_t)1 << 33, SIZE_MAX / 2)

_Static_assert(
    offsetof(Vm, heap) == HEAP_OFFSET_IN_VM, "heap.h reaches the heap without knowing the Vm");

// Calls are refused long before the reserve is gone. Were it gone all the same, a caller that
// cannot fail could only wait for another thread to free memory.
static COLD void draw_on_reserve(Vm *vm)
{
    vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
    if (!reserve_draw(&vm->heap))
        thread_sleep_microseconds(1000);
}

// The first few hundred are under ten allocations apart. Then the gap widens, so that a script
// that allocates by the million still ends.
static COLD void count_toward_forced_collection(Heap *heap)
{
    if (heap->allocations_before_next--)
        return;
    uint32_t count = ++heap->forced_collections;
    heap->allocations_before_next = count % 5 + (1u << MIN(count / 128, 24));
    GC_gcollect();
}

static void *allocate_block(Vm *vm, size_t size, int kind)
{
    if (UNLIKELY(vm->options.force_collections))
        count_toward_forced_collection(&vm->heap);
    return GC_generic_malloc(size, kind) ?: collector_collect_and_allocate(size, kind);
}

static FreeBlock *allocate_list_of_one(Vm *vm, size_t size, int kind)
{
    FreeBlock *block = allocate_block(vm, size, kind);
    if (block)
        block->next = NULL;
    __atomic_signal_fence(__ATOMIC_SEQ_CST); // A collection follows the list once it is stored.
    return block;
}

static bool try_refill(Vm *vm, FreeBlock **list, size_t size, int kind)
{
    if (LIKELY(!vm->options.force_collections))
        GC_generic_malloc_many(size, kind, (void **)list);
    if (!*list)
        *list = allocate_list_of_one(vm, size, kind);
    return *list;
}

static FreeBlock *refill(Vm *vm, FreeBlock **list, size_t size_class, int kind)
{
    size_t size = size_class * HEAP_GRANULE;
    while (!try_refill(vm, list, size, kind))
        draw_on_reserve(vm);
    if (UNLIKELY(vm->heap.quota))
        quota_charge_free_list(vm, *list, size);
    return *list;
}

FreeBlock *heap_refill_cells(Vm *vm, size_t size_class)
{
    return refill(vm, &vm->heap.free_cells[size_class], size_class, collector_cell_kind());
}

FreeBlock *heap_refill_bytes(Vm *vm, size_t size_class)
{
    return refill(vm, &vm->heap.free_bytes[size_class], size_class, GC_I_PTRFREE);
}

void *heap_allocate_bounded(Vm *vm, size_t size)
{
    if (size <= HEAP_MAX_SMALL_SIZE)
        return heap_allocate(vm, size);
    void *block;
    while (!(block = allocate_block(vm, size, collector_cell_kind())))
        draw_on_reserve(vm);
    if (vm->heap.quota)
        quota_charge_block(vm, block);
    return block;
}

bool heap_has_room(Vm *vm, uint64_t size)
{
    return !vm->heap.quota || quota_has_room(vm, size);
}

static void *allocate_large(Vm *vm, uint64_t size, int kind)
{
    if (!heap_has_room(vm, size))
        return NULL;
    void *block = size <= MAX_BLOCK_SIZE ? allocate_block(vm, size, kind) : NULL;
    if (!block)
        throw_out_of_memory(vm);
    else if (vm->heap.quota)
        quota_charge_block(vm, block);
    return block;
}

void *heap_try_allocate(Vm *vm, uint64_t size)
{
    if (LIKELY(size <= HEAP_MAX_SMALL_SIZE))
        return heap_allocate(vm, MAX(size, 1));
    return allocate_large(vm, size, collector_cell_kind());
}

void *heap_try_allocate_bytes(Vm *vm, uint64_t size)
{
    if (LIKELY(size <= HEAP_MAX_SMALL_SIZE))
        return heap_allocate_bytes(vm, MAX(size, 1));
    return allocate_large(vm, size, GC_I_PTRFREE);
}

void *heap_allocate_or_null(Vm *vm, size_t size)
{
    return GC_generic_malloc(size, collector_cell_kind());
}

void *heap_allocate_bytes_or_null(Vm *vm, uint64_t size)
{
    return size <= MAX_BLOCK_SIZE ? GC_generic_malloc(size, GC_I_PTRFREE) : NULL;
}

void heap_discard(void *bytes, size_t size)
{
    if (size < MIN_DISCARDED_SIZE)
        return;
    uintptr_t start = round_up((uintptr_t)bytes, page_size());
    pages_discard((void *)start, ((uintptr_t)bytes + size - start) & -page_size());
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
    if (*capacity && !bulk_move(vm, items, *(void **)items_pointer, *capacity * item_size))
        return false;
    *(void **)items_pointer = items;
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

bool heap_collection_is_near(const Vm *vm)
{
    size_t allocated = GC_get_bytes_since_gc(), heap_size = GC_get_heap_size();
    size_t survivors = heap_size - MIN(GC_get_free_bytes() + allocated, heap_size);
    // Boehm GC's own rule: what survived, over the divisor; if anything it waits longer.
    size_t interval = MAX(GC_get_min_bytes_allocd(), survivors / GC_get_free_space_divisor());
    return allocated >= interval / 2
        || vm->heap.external_bytes
        >= MAX(MIN_EXTERNAL_BYTES_BETWEEN_COLLECTIONS, heap_size / 2) / 2;
}

void heap_report_external(Vm *vm, size_t size)
{
    if (vm->heap.quota)
        quota_charge(vm, size);
    vm->heap.external_bytes += size;
    // In step with the heap, so that a large one is not collected ever more often per byte.
    if (vm->heap.external_bytes > MIN_EXTERNAL_BYTES_BETWEEN_COLLECTIONS
        && vm->heap.external_bytes > GC_get_heap_size() / 2)
        GC_gcollect();
}

void heap_collect(Vm *vm)
{
    vm_clear_dead_registers(vm);
    GC_gcollect();
    weak_lists_finalize(vm);
}

void heap_release(Vm *vm)
{
    weak_lists_clear(vm);
    weak_lists_finalize(vm);
    collector_remove_vm(vm);
    weak_lists_release(vm);
    quota_set(vm, 0);
}

void heap_free_vm(Vm *vm)
{
    reserve_release(&vm->heap);
    GC_free(vm);
}
