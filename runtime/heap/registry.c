// The list of VMs.
#include "runtime/heap/registry.h"

#include "runtime/heap/freed_pages.h"
#include "runtime/heap/monitor.h"
#include "runtime/vm.h"

// Under the monitor.
static struct {
    Vm *first;
    HeapPhase phase_of_new;
    bool is_frozen;
} registry;

void registry_wait_until_thawed(void)
{
    while (registry.is_frozen)
        monitor_wait();
}

void registry_add(Vm *vm)
{
    monitor_lock();
    registry_wait_until_thawed();
    vm->heap.phase = registry.phase_of_new;
    vm->heap.mutator.next = registry.first;
    if (registry.first)
        registry.first->heap.mutator.previous = vm;
    registry.first = vm;
    monitor_unlock();
}

static void unlink_vm(Vm *vm)
{
    const Mutator *mutator = &vm->heap.mutator;
    *(mutator->previous ? &mutator->previous->heap.mutator.next : &registry.first) = mutator->next;
    if (mutator->next)
        mutator->next->heap.mutator.previous = mutator->previous;
}

void registry_remove(Vm *vm)
{
    Parking parking;
    mutator_park(vm, &parking);
    monitor_lock();
    while (registry.is_frozen || vm->heap.mutator.pin_count)
        monitor_wait();
    unlink_vm(vm);
    freed_pages_adopt(page_map_release(vm->heap.page_map));
    monitor_unlock();
    mutator_unpark(vm, &parking);
}

Vm *registry_next(Vm *previous)
{
    monitor_lock();
    Vm *next = previous ? previous->heap.mutator.next : registry.first;
    if (next)
        next->heap.mutator.pin_count++;
    if (previous && !--previous->heap.mutator.pin_count
        && __atomic_load_n(&previous->heap.has_ended, __ATOMIC_RELAXED))
        monitor_notify();
    monitor_unlock();
    return next;
}

static void set_frozen(bool is_frozen)
{
    monitor_lock();
    registry.is_frozen = is_frozen;
    monitor_notify();
    monitor_unlock();
}

Vm *registry_freeze(void)
{
    set_frozen(true);
    return registry.first;
}

void registry_thaw(void)
{
    set_frozen(false);
}

void registry_set_phase_of_new(HeapPhase phase)
{
    monitor_lock();
    registry.phase_of_new = phase;
    monitor_unlock();
}

void registry_end_phases(void)
{
    monitor_lock();
    registry.phase_of_new = PHASE_IDLE;
    for (Vm *vm = registry.first; vm; vm = vm->heap.mutator.next)
        __atomic_store_n(&vm->heap.phase, PHASE_IDLE, __ATOMIC_RELEASE);
    monitor_unlock();
}

void registry_after_fork(void)
{
    for (Vm *vm = registry.first; vm; vm = vm->heap.mutator.next) {
        if (!mutator_after_fork(vm))
            unlink_vm(vm);
    }
}
