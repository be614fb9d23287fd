// Parking, and the handshake by which the collector gets hold of a VM.
#include "runtime/heap/mutator.h"

#include "runtime/heap/entry.h"
#include "runtime/heap/monitor.h"
#include "support/os/clock.h"

#include <stdlib.h>

// Unlocking a VM tells nobody, so the collector looks again this often.
#define RETRY_MILLISECONDS 0.2

bool mutator_init(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    owned_lock_init(&mutator->lock);
    visitor_init(&mutator->stray, &unknown_stack);
    mutator->visitor = &mutator->stray;
    vm_lock(vm, __builtin_frame_address(0));
    return mutator->visitor != &mutator->stray;
}

void mutator_release(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    visitors_release(&mutator->visitors);
    visitor_release(&mutator->stray);
    owned_lock_destroy(&mutator->lock);
}

void mutator_change_stack(Vm *vm, const void *caller)
{
    Mutator *mutator = &vm->heap.mutator;
    Visitor *former = mutator->visitor, *visitor = &mutator->stray;
    HostStack *stack = host_stack_find(__builtin_frame_address(0));
    if (stack != &unknown_stack)
        visitor = stack ? visitors_find_or_add(&mutator->visitors, stack, former) : NULL;
    mutator->lacks_visitor = !visitor;
    mutator->visitor = visitor ?: &mutator->stray;
    mutator->stack_base = mutator->visitor->stack->base ?: caller;
    if (mutator->visitor != former)
        call_chain_switch(vm, former, mutator->visitor);
}

void mutator_suspend(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    __atomic_store_n(&mutator->state, MUTATOR_PARKED, __ATOMIC_RELEASE);
    if (UNLIKELY(__atomic_load_n(&mutator->is_wanted, __ATOMIC_RELAXED))) {
        monitor_lock();
        monitor_notify();
        monitor_unlock();
    }
}

static bool change_state(Mutator *mutator, MutatorState from, MutatorState to)
{
    return __atomic_compare_exchange_n(
        &mutator->state, &from, to, false, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
}

// Also while it is wanted, if the caller has nothing that the collector waits for.
static COLD void wait_and_resume(Vm *vm, bool waits_while_wanted)
{
    Mutator *mutator = &vm->heap.mutator;
    double start = monotonic_milliseconds();
    monitor_lock();
    while ((waits_while_wanted && __atomic_load_n(&mutator->is_wanted, __ATOMIC_RELAXED))
        || !change_state(mutator, MUTATOR_PARKED, MUTATOR_RUNNING))
        monitor_wait();
    monitor_unlock();
    vm->heap.excused_milliseconds += monotonic_milliseconds() - start;
}

void mutator_resume(Vm *vm)
{
    if (UNLIKELY(!change_state(&vm->heap.mutator, MUTATOR_PARKED, MUTATOR_RUNNING)))
        wait_and_resume(vm, false);
}

void mutator_park_at(Vm *vm, Parking *parking)
{
    Mutator *mutator = &vm->heap.mutator;
    parking->outer_top = mutator->stack_top;
    mutator->stack_top = parking->snapshot.top;
    mutator_suspend(vm);
}

void mutator_unpark(Vm *vm, const Parking *parking)
{
    mutator_resume(vm);
    vm->heap.mutator.stack_top = parking->outer_top;
}

void mutator_yield(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    if (!__atomic_load_n(&mutator->is_wanted, __ATOMIC_RELAXED))
        return;
    __atomic_store_n(&vm->heap.is_collecting, true, __ATOMIC_RELAXED);
    Parking parking;
    stack_capture(&parking.snapshot);
    visitor_prune(mutator->visitor, parking.snapshot.top, mutator->stack_base);
    mutator_park_at(vm, &parking);
    wait_and_resume(vm, true);
    mutator->stack_top = parking.outer_top;
    __atomic_store_n(&vm->heap.is_collecting, false, __ATOMIC_RELAXED);
}

void mutator_summon(Vm *vm)
{
    __atomic_store_n(&vm->heap.mutator.is_wanted, true, __ATOMIC_SEQ_CST);
    vm_request_interrupt(vm, INTERRUPT_HANDSHAKE);
}

void mutator_await(Vm *vm)
{
    monitor_lock();
    if (__atomic_load_n(&vm->heap.mutator.state, __ATOMIC_RELAXED) != MUTATOR_PARKED)
        monitor_wait_until(monotonic_milliseconds() + RETRY_MILLISECONDS);
    monitor_unlock();
}

bool mutator_try_hold(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    if (change_state(mutator, MUTATOR_PARKED, MUTATOR_HELD))
        return true;
    if (!owned_lock_try_take(&mutator->lock, thread_current()))
        return false;
    mutator->is_held_by_lock = true;
    return true;
}

void mutator_let_go(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    monitor_lock();
    __atomic_store_n(&mutator->is_wanted, false, __ATOMIC_RELAXED);
    if (mutator->is_held_by_lock) {
        mutator->is_held_by_lock = false;
        owned_lock_release(&mutator->lock);
    } else {
        __atomic_store_n(&mutator->state, MUTATOR_PARKED, __ATOMIC_RELEASE);
        monitor_notify();
    }
    monitor_unlock();
}

bool mutator_after_fork(Vm *vm)
{
    Mutator *mutator = &vm->heap.mutator;
    ThreadId owner = owned_lock_owner(&mutator->lock);
    if (owner && owner != thread_current())
        return false;
    owned_lock_forget_waiters(&mutator->lock);
    for (uint32_t index = 0; index < mutator->visitors.count; index++)
        host_stack_after_fork(mutator->visitors.items[index]->stack);
    return true;
}
