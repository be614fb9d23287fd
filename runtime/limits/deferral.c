// Putting off collection and compilation.
#include "runtime/limits/deferral.h"

#include "runtime/heap/collector.h"
#include "support/os/clock.h"

enum { MAX_DEFERRED_COMPILATIONS = 128 };

struct DeferredCompilations {
    uint32_t count;
    struct {
        DeferredCompiler compile;
        void *cell;
    } items[MAX_DEFERRED_COMPILATIONS];
};

void deferral_begin(Vm *vm)
{
    if (!vm->deferral_depth++)
        collector_suspend();
}

void deferral_end(Vm *vm)
{
    if (vm->deferral_depth && !--vm->deferral_depth)
        collector_resume();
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
        list->items[list->count++].cell = cell;
    }
}

static void collect_if_nearly_due(Vm *vm)
{
    if (vm->deferral_depth)
        collector_resume();
    if (heap_collection_is_near(vm))
        heap_collect(vm);
    if (vm->deferral_depth)
        collector_suspend();
}

bool deferral_catch_up(Vm *vm, double deadline)
{
    collect_if_nearly_due(vm);
    DeferredCompilations *list = vm->deferred_compilations;
    while (list && list->count && monotonic_milliseconds() < deadline && vm_poll(vm)) {
        void *cell = list->items[--list->count].cell;
        list->items[list->count].cell = NULL;
        list->items[list->count].compile(vm, cell);
    }
    return list && list->count;
}
