// Moves call chains into the Vm and out of it.
#include "runtime/heap/call_chain.h"

#include "runtime/limits/watchdog.h"
#include "runtime/vm.h"

static Visitor *visitor_of(const CallChain *chain)
{
    return CONTAINER_OF(chain, Visitor, chain);
}

static bool is_on_thread(const CallChain *chain)
{
    return chain && !visitor_of(chain)->stack->is_fiber;
}

// Its thread has exited inside a callback, or was left behind by a fork.
static bool is_orphaned(const CallChain *chain)
{
    return host_stack_is_gone(visitor_of(chain)->stack);
}

static void link_chain(Vm *vm, CallChain *chain)
{
    CallChain **link = &vm->suspended_chains;
    while (is_on_thread(*link))
        link = &(*link)->next;
    chain->link = link;
    chain->next = *link;
    if (chain->next)
        chain->next->link = &chain->next;
    *link = chain;
}

static void unlink_and_clear(CallChain *chain)
{
    *chain->link = chain->next;
    if (chain->next)
        chain->next->link = chain->link;
    *chain = (CallChain) { 0 };
}

static void exchange(Vm *vm, CallChain *chain)
{
#define AS_EXCHANGE(Type, name) \
    Type running_##name = vm->name; \
    vm->name = chain->name; \
    chain->name = running_##name;
    FOR_EACH_CHAIN_FIELD(AS_EXCHANGE)
    register_file_update_limits(vm);
}

static uint32_t take_stop_requests(Vm *vm)
{
    return __atomic_fetch_and(&vm->interrupts, ~INTERRUPTS_THAT_STOP, __ATOMIC_SEQ_CST)
        & INTERRUPTS_THAT_STOP;
}

static void suspend(Vm *vm, CallChain *chain)
{
    chain->stop_requests = take_stop_requests(vm);
    exchange(vm, chain);
    link_chain(vm, chain);
}

static void resume(Vm *vm, CallChain *chain)
{
    take_stop_requests(vm);
    exchange(vm, chain);
    uint32_t requests = chain->stop_requests;
    unlink_and_clear(chain);
    if (vm->calls.first_termination_count
        != __atomic_load_n(&vm->termination_count, __ATOMIC_SEQ_CST))
        requests |= INTERRUPT_TERMINATE;
    if (requests)
        vm_request_interrupt(vm, requests);
}

void call_chain_switch(Vm *vm, Visitor *from, Visitor *to)
{
    vm_hold_samples(vm, true);
    if (vm->top_frame || vm->calls.depth)
        suspend(vm, &from->chain);
    else
        register_file_put_away(vm);
    if (call_chain_is_suspended(&to->chain))
        resume(vm, &to->chain);
    vm->stack_limit = to->stack->limit;
    vm_hold_samples(vm, false);
    watchdog_follow_chain(vm);
}

void call_chain_drop(Vm *vm, Visitor *visitor)
{
    CallChain *chain = &visitor->chain;
    visitor->suspended_top = NULL;
    vm_tell_tools_of_drop(vm, chain);
    register_file_free(chain->registers, chain->register_count);
    unlink_and_clear(chain);
}

static void drop_orphans(Vm *vm)
{
    for (CallChain *each = vm->suspended_chains, *next; is_on_thread(each); each = next) {
        next = each->next;
        if (is_orphaned(each))
            call_chain_drop(vm, visitor_of(each));
    }
}

bool call_chain_is_nested(const Vm *vm)
{
    for (const CallChain *each = vm->suspended_chains; is_on_thread(each); each = each->next) {
        if (each->calls.first_host_epoch < vm->calls.first_host_epoch && !is_orphaned(each))
            return true;
    }
    return vm->calls.depth > 1;
}

bool call_chains_are_in_progress(Vm *vm)
{
    drop_orphans(vm);
    return vm->calls.depth || vm->suspended_chains;
}

static void exchange_between_samples(Vm *vm, CallChain *chain)
{
    vm_hold_samples(vm, true);
    exchange(vm, chain);
    vm_hold_samples(vm, false);
}

// Meanwhile the running chain is in the other's place, so a collection still finds both.
static void work_on(Vm *vm, CallChain *chain, void (*work)(Vm *vm))
{
    exchange_between_samples(vm, chain);
    work(vm);
    exchange_between_samples(vm, chain);
}

void call_chains_interpret_frames(Vm *vm)
{
    if (!vm->tiers.interpret_frames)
        return;
    vm->tiers.interpret_frames(vm);
    for (CallChain *each = vm->suspended_chains; each; each = each->next) {
        if (!is_orphaned(each))
            work_on(vm, each, vm->tiers.interpret_frames);
    }
}

void call_chains_trim_suspended(Vm *vm)
{
    drop_orphans(vm);
    for (CallChain *each = vm->suspended_chains; each; each = each->next) {
        if (!each->is_trimmed)
            work_on(vm, each, vm_trim_registers);
        each->is_trimmed = true;
    }
}

size_t call_chains_register_size(const Vm *vm)
{
    size_t count = (size_t)(vm->high_water - vm->registers);
    for (const CallChain *each = vm->suspended_chains; each; each = each->next)
        count += (size_t)(each->high_water - each->registers);
    return count * sizeof(Value);
}
