// Lists of cells that have weak references or something to free. A list keeps no cell alive.
#pragma once

#include "runtime/value.h"

// What a cell with weak references, or with something to free, asks of the collector.
typedef struct WeakMethods {
    // For a live cell, while a full collection holds the VM: forget whatever heap_is_marked denies.
    // It may not allocate, lock or call malloc, and its stores need no barriers.
    void (*sweep)(void *cell);
    // At a safe point on the VM's thread after the cell has died, or when the VM does.
    void (*finalize)(Vm *vm, void *resource);
    // The bytes outside the heap that the resource holds, which count toward a memory limit.
    size_t (*size)(void *resource);
    // The resource is the cell itself: its memory, but nothing it points to, lasts until
    // `finalize`.
    bool keeps_resource;
    // `finalize` only frees memory, so the collector's thread may run it while the VM is idle.
    bool is_plain;
    // The cell holds memory that a job lets go of, once a collection has found other cells dead.
    bool awaits_deaths;
} WeakMethods;

typedef struct WeakHolder {
    void *cell; // NULL once dead.
    const WeakMethods *methods;
    void *resource;
} WeakHolder;

// Zeroed, it is empty. With its first cell it joins the heap's chain of lists, so it must last as
// long as the VM: it belongs in the Vm or in a subsystem's state.
typedef struct WeakList {
    WeakHolder *items;
    uint32_t count, capacity;
    struct WeakList *next;
} WeakList;

// It tenures the cell. Any method may be NULL. Throws and returns false when there is no memory.
MUST_USE bool weak_list_add(
    Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource);
// Likewise, but it throws nothing.
MUST_USE bool weak_list_try_add(
    Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource);
// Likewise without tenuring, for a list whose young cells the minor collection knows of.
MUST_USE bool weak_list_try_add_young(
    Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource);

// NULL if the cell has died. Indices stay valid until finalizers next run.
static inline void *weak_list_cell(const WeakList *list, uint32_t index)
{
    return list->items[index].cell;
}

// The rest are for the heap, and each goes through all of a VM's lists.

// At the end of marking: forgets the dead cells, and sweeps the live ones.
void weak_lists_sweep(Vm *vm);
// After all sweeping, so that weak references find these cells dead.
void weak_lists_keep_unfinalized(Vm *vm);
// Treats every cell as dead, for the VM's end.
void weak_lists_clear(Vm *vm);
// Finalizes the dead cells, and drops them from the lists.
void weak_lists_finalize(Vm *vm);
// Only those whose methods are plain, from any thread.
void weak_lists_finalize_plain(Vm *vm);
// Once no collection can see the VM.
void weak_lists_release(Vm *vm);
