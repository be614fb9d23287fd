// Allocation on the collected heap.
//
// Objects never move. The collector is conservative: any pointer on a C stack or in the register
// file keeps its object alive, even one into the middle; from the heap, only a pointer to the start
// does. It does not look in malloc memory or in `bytes` blocks. Another thread's collection can
// happen at any instruction.
#pragma once

#include "runtime/heap/weak_list.h"

enum {
    HEAP_GRANULE = 2 * sizeof(void *),
    HEAP_MAX_SMALL_SIZE = 512,
    HEAP_SIZE_CLASS_COUNT = HEAP_MAX_SMALL_SIZE / HEAP_GRANULE + 1,
};

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct Quota Quota;

typedef struct Heap {
    FreeBlock *free_cells[HEAP_SIZE_CLASS_COUNT];
    FreeBlock *free_bytes[HEAP_SIZE_CLASS_COUNT];
    WeakList holders; // Those that nobody enumerates. The VM's other lists are chained to it.
    WeakList ephemeron_tables;
    size_t external_bytes; // Reported since the last collection.
    uint32_t forced_collections, allocations_before_next; // For Options.force_collections.
    void *first_reserve, *last_reserve; // See reserve.h.
    bool has_drawn_on_reserve;
    Quota *quota; // NULL without a memory limit.
    Vm *next_vm;
} Heap;

enum { HEAP_OFFSET_IN_VM = 64 };

static ALWAYS_INLINE Heap *heap_of(Vm *vm)
{
    return (Heap *)((char *)vm + HEAP_OFFSET_IN_VM);
}

static ALWAYS_INLINE size_t heap_size_class(size_t size)
{
    return (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
}

FreeBlock *heap_refill_cells(Vm *vm, size_t size_class);
FreeBlock *heap_refill_bytes(Vm *vm, size_t size_class);

// These two take 1 to HEAP_MAX_SMALL_SIZE bytes and never fail: when memory runs out they draw on a
// reserve and request termination. Cells are zeroed and scanned; bytes are neither.
static ALWAYS_INLINE void *heap_allocate(Vm *vm, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    FreeBlock **list = &heap_of(vm)->free_cells[heap_size_class(size)];
    FreeBlock *block = LIKELY(*list) ? *list : heap_refill_cells(vm, heap_size_class(size));
    *list = block->next;
    __atomic_signal_fence(__ATOMIC_SEQ_CST); // A collection must find the rest of the list.
    block->next = NULL;
    return block;
}

static ALWAYS_INLINE void *heap_allocate_bytes(Vm *vm, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    FreeBlock **list = &heap_of(vm)->free_bytes[heap_size_class(size)];
    FreeBlock *block = LIKELY(*list) ? *list : heap_refill_bytes(vm, heap_size_class(size));
    *list = block->next;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return block;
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
        && ((vector)->items[(vector)->count] = (item), ++(vector)->count))

typedef HEAP_VECTOR(Value) ValueList;

// As weak_list_add, for a cell that nothing will look for.
MUST_USE bool heap_add_weak_holder(Vm *vm, void *cell, const WeakMethods *methods, void *resource);
// Likewise, but it throws nothing.
MUST_USE bool heap_try_add_weak_holder(
    Vm *vm, void *cell, const WeakMethods *methods, void *resource);

// For `sweep` methods. Takes the start of a heap object, or a static cell, which is always marked.
bool heap_is_marked(const void *cell);

// No collection starts between these, so data that a `sweep` method reads can be rearranged. Heap
// allocation in between would deadlock.
void heap_lock(void);
void heap_unlock(void);

// Memory outside the heap that only a collection will free.
void heap_report_external(Vm *vm, size_t size);

// Ask before taking memory from malloc, if a script chooses how much. Past the VM's limit it stops
// the script and returns false.
bool heap_has_room(Vm *vm, uint64_t size);

// Whether allocation is at least half way to starting a collection.
bool heap_collection_is_near(const Vm *vm);

// Collects now, and runs this VM's finalizers.
void heap_collect(Vm *vm);

// For the VM's end: heap_release runs every finalizer, and heap_free_vm frees the Vm.
void heap_release(Vm *vm);
void heap_free_vm(Vm *vm);
