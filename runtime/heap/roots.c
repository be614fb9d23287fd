// Lists a VM's roots.
#include "runtime/heap/roots.h"

#include "runtime/heap/page_map.h"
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
    for (const CallChain *each = vm->suspended_chains; each; each = each->next) {
        visit(context, &each->exception, &each->exception + 1, ROOTS_EXACT);
        visit(context, each->registers, each->high_water, ROOTS_REGISTERS);
    }
}

// A stale word that led to another VM's block would keep all of a released group alive.
static NO_ADDRESS_SANITIZER void visit_stack(
    const Vm *vm, const void *top, const void *base, RootVisitor *visit, void *context)
{
    for (void *const *word = top; word < (void *const *)base; word++) {
        if (page_map_has(vm->heap.page_map, *word))
            visit(context, word, word + 1, ROOTS_STACK);
    }
}

static void visit_visitor(const Vm *vm, const Visitor *visitor, RootVisitor *visit, void *context)
{
    if (host_stack_is_gone(visitor->stack))
        return;
    visit(context, visitor->handles, visitor->next_handle, ROOTS_EXACT);
    const Mutator *mutator = &vm->heap.mutator;
    bool is_running = visitor == mutator->visitor && mutator->stack_top;
    if (visitor->suspended_top && !is_running)
        visit_stack(vm, visitor->suspended_top, visitor->stack->base, visit, context);
}

void roots_visit(Vm *vm, RootVisitor *visit, void *context)
{
    roots_visit_own(vm, visit, context);
    const Heap *heap = &vm->heap;
    visit(context, heap->reserve_blocks, &heap->reserve_blocks + 1, ROOTS_EXACT);
    const Mutator *mutator = &heap->mutator;
    if (mutator->stack_top)
        visit_stack(vm, mutator->stack_top, mutator->stack_base, visit, context);
    visit_visitor(vm, &mutator->stray, visit, context);
    for (uint32_t index = 0; index < mutator->visitors.count; index++)
        visit_visitor(vm, mutator->visitors.items[index], visit, context);
}
