// Lists a VM's roots.
#include "runtime/heap/roots.h"

#include "runtime/vm.h"

void roots_visit_own(Vm *vm, RootVisitor *visit, void *context)
{
    visit(context, vm, &vm->heap, ROOTS_EXACT);
    visit(context, &vm->heap + 1, vm + 1, ROOTS_EXACT);
    if (vm->host_data)
        visit(context, vm->host_data, (char *)vm->host_data + vm->host_data_size, ROOTS_EXACT);
    // What is sampled during the visit comes from the register file, which is visited too.
    if (vm->sampler)
        visit(context, vm->samples_start, __atomic_load_n(&vm->samples_end, __ATOMIC_ACQUIRE),
            ROOTS_EXACT);
    visit(context, vm->registers, vm->high_water, ROOTS_REGISTERS);
}

void roots_visit(Vm *vm, RootVisitor *visit, void *context)
{
    roots_visit_own(vm, visit, context);
    const Heap *heap = &vm->heap;
    visit(context, heap->reserve_blocks, &heap->reserve_blocks + 1, ROOTS_EXACT);
    const Mutator *mutator = &heap->mutator;
    if (mutator->stack_top)
        visit(context, mutator->stack_top, mutator->stack_base, ROOTS_STACK);
    for (const Visitor *each = mutator->visitors; each; each = each->next) {
        if (host_stack_is_gone(each->stack))
            continue;
        visit(context, each->handles, each->next_handle, ROOTS_EXACT);
        bool is_running = each == mutator->visitor && mutator->stack_top;
        if (each->suspended_top && !is_running)
            visit(context, each->suspended_top, each->stack->base, ROOTS_STACK);
    }
}
