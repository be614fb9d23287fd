// Putting off collection and compilation.
#include "runtime/limits/deferral.h"

#include "support/os/clock.h"

enum { MAX_DEFERRED_COMPILATIONS = 128 };

struct DeferredCompilations {
    uint32_t count;
    struct {
        DeferredCompiler compile;
        void *cell;
    } items[MAX_DEFERRED_COMPILATIONS];
};

// The collector's thread reads the depth.
void deferral_begin(Vm *vm)
{
    __atomic_store_n(&vm->deferral_depth, vm->deferral_depth + 1, __ATOMIC_RELAXED);
}

void deferral_end(Vm *vm)
{
    if (vm->deferral_depth)
        __atomic_store_n(&vm->deferral_depth, vm->deferral_depth - 1, __ATOMIC_RELAXED);
}

void deferral_add_compilation(Vm *vm, DeferredCompiler compile, void *cell)
{
    DeferredCompilations *list = SUBSYSTEM_STATE(deferred_compilations, NULL);
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index].cell == cell && list->items[index].compile == compile)
            return;
    }
    if (list->count < MAX_DEFERRED_COMPILATIONS) {
        list->items[list->count].compile = compile;
        HEAP_SET(list->items[list->count++].cell, cell);
    }
}

bool deferral_catch_up(Vm *vm, double deadline)
{
    heap_catch_up(vm);
    DeferredCompilations *list = vm->deferred_compilations;
    while (list && list->count && monotonic_milliseconds() < deadline && vm_poll(vm)) {
        void *cell = list->items[--list->count].cell;
        list->items[list->count].cell = NULL;
        list->items[list->count].compile(vm, cell);
    }
    return list && list->count;
}
