// Allocation on the collected heap. docs/heap.md describes how the parts fit together.
//
// Objects never move. The collector is conservative: any pointer on a C stack or in the register
// file keeps its object alive, even one into the middle; from the heap, only a pointer to the start
// does. It does not look in malloc memory, static data or `bytes` blocks. A VM's blocks can be
// freed only while it allocates, polls or has called its host. Stores need barriers: see barrier.h.
#pragma once

#include "runtime/heap/barrier.h"
#include "runtime/heap/mutator.h"
#include "runtime/heap/weak_list.h"

enum {
    HEAP_GRANULE = 2 * sizeof(void *),
    HEAP_PAGE_SIZE = 4096, // Boehm GC's block. All cells in one have the same size.
    HEAP_MAX_SMALL_SIZE = CARD_SIZE,
    HEAP_MAX_CELL_SIZE = HEAP_PAGE_SIZE / 2, // Larger blocks have pages of their own.
    // A small size class is a count of granules. The rest are one for each number of cells that
    // fit in a page.
    HEAP_SMALL_CLASS_COUNT = HEAP_MAX_SMALL_SIZE / HEAP_GRANULE + 1,
    HEAP_SIZE_CLASS_COUNT = HEAP_SMALL_CLASS_COUNT + HEAP_PAGE_SIZE / HEAP_MAX_SMALL_SIZE - 2,
    // Each size class has a pool of scanned cells, with the class's number, and one of bytes.
    HEAP_FIRST_BYTES_POOL = HEAP_SIZE_CLASS_COUNT,
    HEAP_POOL_COUNT = 2 * HEAP_SIZE_CLASS_COUNT,
};

// Adjacent free cells. They are handed out from the top down, until `top` reaches `bottom`.
typedef struct FreeRun {
    char *top, *bottom;
} FreeRun;

// A VM's part in the full collection that is under way.
typedef enum HeapPhase {
    PHASE_IDLE,
    PHASE_MARKING, // Its roots have been taken. New blocks are born marked.
    PHASE_MARKED, // All that it can reach is marked, and so still are new blocks.
} HeapPhase;

typedef struct Nursery Nursery;
typedef struct PageMap PageMap;
typedef struct Quota Quota;

typedef struct Heap {
    FreeRun runs[HEAP_POOL_COUNT];
    Mutator mutator;
    Nursery *nursery;
    PageMap *page_map;
    HeapPhase phase; // Atomic.
    WeakList holders; // Those that nobody enumerates. The VM's other lists are chained to it.
    WeakList ephemeron_tables;
    uint64_t collection_count; // Of either kind. After one, an address may mean another block.
    size_t growth; // See scheduler.h. Since its roots were last taken.
    uint64_t marked_host_epoch; // Vm.host_epoch at that time.
    bool was_in_use; // Since the time before.
    size_t deferred_growth; // What the scheduler has not been told of, since the VM defers work.
    double excused_milliseconds; // All the time that it has waited for others' sake.
    uint32_t forced_collections, allocations_before_next; // For Options.force_collections.
    void *reserve_blocks[2]; // See reserve.h.
    bool has_drawn_on_reserve;
    bool is_collecting; // Atomic. Its own thread is at a collection's work, or waits for one.
    bool has_ended; // It needs nothing on the heap any more.
    Quota *quota; // NULL without a memory limit.
} Heap;

enum { HEAP_OFFSET_IN_VM = 64 };

static ALWAYS_INLINE Heap *heap_of(Vm *vm)
{
    return (Heap *)((char *)vm + HEAP_OFFSET_IN_VM);
}

// For a small size.
static ALWAYS_INLINE size_t heap_size_class(size_t size)
{
    return (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
}

// Allocates from a pool whose run is used up.
__attribute__((returns_nonnull)) void *heap_refill(Vm *vm, size_t pool);

static ALWAYS_INLINE void *heap_allocate_from(Vm *vm, size_t pool, size_t cell_size)
{
    FreeRun *run = &heap_of(vm)->runs[pool];
    return LIKELY(run->top != run->bottom) ? run->top -= cell_size : heap_refill(vm, pool);
}

// These two take 1 to HEAP_MAX_SMALL_SIZE bytes and never fail: when memory runs out they draw on a
// reserve and request termination. Cells are zeroed and scanned; bytes are neither.
static ALWAYS_INLINE void *heap_allocate(Vm *vm, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    size_t size_class = heap_size_class(size);
    return heap_allocate_from(vm, size_class, size_class * HEAP_GRANULE);
}

static ALWAYS_INLINE void *heap_allocate_bytes(Vm *vm, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    size_t size_class = heap_size_class(size);
    return heap_allocate_from(vm, HEAP_FIRST_BYTES_POOL + size_class, size_class * HEAP_GRANULE);
}

#define HEAP_NEW(Type) ((Type *)heap_allocate(vm, sizeof(Type)))

// Like heap_allocate, for the few kilobytes that the engine's own limits allow.
void *heap_allocate_bounded(Vm *vm, size_t size);

// For any size. They throw and return NULL when there is no memory.
void *heap_try_allocate(Vm *vm, uint64_t size);
void *heap_try_allocate_bytes(Vm *vm, uint64_t size);

// For outgrown storage that nothing will read. The collector would keep a huge block's pages, and
// could not use them for the next, larger one.
void heap_discard(void *bytes, size_t size);

// For tools, which must not change what a script sees: they throw and stop nothing.
void *heap_allocate_or_null(Vm *vm, size_t size);
void *heap_allocate_bytes_or_null(Vm *vm, uint64_t size);

// A growable array that the collector scans. Zeroed, it is empty; it needs no release.
#define HEAP_VECTOR(Type) \
    struct { \
        Type *items; \
        uint32_t count; \
        uint32_t capacity; \
    }

bool heap_vector_grow(
    Vm *vm, void *items_pointer, uint32_t *capacity, uint64_t needed, size_t item_size);

// Both throw and return false when there is no memory.
#define heap_vector_reserve(vm, vector, needed) \
    (LIKELY((needed) <= (vector)->capacity) \
        || heap_vector_grow( \
            vm, &(vector)->items, &(vector)->capacity, (needed), sizeof(*(vector)->items)))
#define heap_vector_push(vm, vector, item) \
    (heap_vector_reserve(vm, vector, (uint64_t)(vector)->count + 1) \
        && (HEAP_SET_IN(vm, (vector)->items[(vector)->count], item), ++(vector)->count))

typedef HEAP_VECTOR(Value) ValueList;

// As weak_list_add, for a cell that nothing will look for.
MUST_USE bool heap_add_weak_holder(Vm *vm, void *cell, const WeakMethods *methods, void *resource);
// Likewise, but it throws nothing.
MUST_USE bool heap_try_add_weak_holder(
    Vm *vm, void *cell, const WeakMethods *methods, void *resource);

// For `sweep` methods. Takes the start of a heap object, or a static cell, which is always marked.
bool heap_is_marked(const void *cell);
// Likewise, for an address anywhere inside a heap object.
bool heap_is_marked_inside(const void *address);

// Memory outside the heap that only a collection will free.
void heap_report_external(Vm *vm, size_t size);

// Ask before taking memory from malloc, if a script chooses how much. Past the VM's limit it stops
// the script and returns false.
bool heap_has_room(Vm *vm, uint64_t size);

// For a moment when the host has time to spare: does what allocation would soon have caused.
void heap_catch_up(Vm *vm);

typedef struct HeapStatistics {
    size_t size; // Free blocks included.
    uint64_t full_collection_count;
} HeapStatistics;

// Of the whole process.
HeapStatistics heap_statistics(void);

// Collects the whole heap now, and runs this VM's finalizers.
void heap_collect(Vm *vm);

// A zeroed Vm with a heap and nothing else, which this thread has locked. NULL without memory.
Vm *heap_create_vm(void);

// For the VM's end: heap_release runs every finalizer, and heap_free_vm frees the Vm. Its blocks
// stay readable in between, provided that nothing allocates.
void heap_release(Vm *vm);
void heap_free_vm(Vm *vm);
