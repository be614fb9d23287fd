// Adds cells to weak lists, and sweeps and finalizes them.
#include "runtime/heap/weak_list.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"
#include "support/vector.h"

// Heap.holders heads the chain, so a host's finalizers run before any script or code is freed.
static void join_chain(Vm *vm, WeakList *list)
{
    Heap *heap = &vm->heap;
    if (list == &heap->holders)
        return;
    HEAP_SET(list->next, heap->holders.next);
    heap->holders.next = list;
}

bool weak_list_try_add_young(
    Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource)
{
    bool is_new = !list->capacity;
    bool has_room = list->count < list->capacity
        || vector_grow(&list->items, &list->capacity, (size_t)list->count + 1, sizeof(WeakHolder));
    if (has_room)
        list->items[list->count++] = (WeakHolder) { cell, methods, resource };
    if (has_room && is_new)
        join_chain(vm, list);
    if (UNLIKELY(vm->heap.quota))
        quota_charge(vm, sizeof(WeakHolder));
    return has_room;
}

bool weak_list_try_add(
    Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource)
{
    heap_tenure(vm, cell);
    return weak_list_try_add_young(vm, list, cell, methods, resource);
}

bool weak_list_add(Vm *vm, WeakList *list, void *cell, const WeakMethods *methods, void *resource)
{
    return weak_list_try_add(vm, list, cell, methods, resource) || throw_out_of_memory(vm);
}

void weak_lists_sweep(Vm *vm)
{
    for (WeakList *list = &vm->heap.holders; list; list = list->next) {
        for (uint32_t index = 0; index < list->count; index++) {
            WeakHolder *holder = &list->items[index];
            if (!holder->cell)
                continue;
            if (!heap_is_marked(holder->cell))
                holder->cell = NULL;
            else if (holder->methods->sweep)
                holder->methods->sweep(holder->cell);
        }
    }
}

void weak_lists_keep_unfinalized(Vm *vm)
{
    for (const WeakList *list = &vm->heap.holders; list; list = list->next) {
        for (uint32_t index = 0; index < list->count; index++) {
            const WeakHolder *holder = &list->items[index];
            if (holder->cell || !holder->methods || !holder->methods->keeps_resource)
                continue;
            GC_set_mark_bit(holder->resource);
            scheduler_note_doomed(GC_size(holder->resource));
        }
    }
}

void weak_lists_clear(Vm *vm)
{
    for (WeakList *list = &vm->heap.holders; list; list = list->next) {
        for (uint32_t index = 0; index < list->count; index++)
            list->items[index].cell = NULL;
    }
}

static void finalize_dead_cells(Vm *vm, WeakList *list, bool is_own_thread)
{
    for (uint32_t index = 0; index < list->count; index++) {
        WeakHolder holder = list->items[index];
        if (holder.cell || !holder.methods || !(is_own_thread || holder.methods->is_plain))
            continue;
        list->items[index].methods = NULL;
        if (holder.methods->finalize)
            holder.methods->finalize(vm, holder.resource);
    }
}

static void drop_finalized_cells(WeakList *list)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index].methods)
            list->items[kept++] = list->items[index];
    }
    list->count = kept;
}

void weak_lists_finalize(Vm *vm)
{
    for (WeakList *list = &vm->heap.holders; list; list = list->next)
        finalize_dead_cells(vm, list, true);
    for (WeakList *list = &vm->heap.holders; list; list = list->next)
        drop_finalized_cells(list);
}

void weak_lists_finalize_plain(Vm *vm)
{
    for (WeakList *list = &vm->heap.holders; list; list = list->next)
        finalize_dead_cells(vm, list, false);
}

void weak_lists_release(Vm *vm)
{
    for (WeakList *list = &vm->heap.holders; list; list = list->next)
        free(list->items);
}
