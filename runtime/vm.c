// A VM's life and its interrupts.
#include "runtime/vm.h"

#include "runtime/caches/cache.h"
#include "runtime/execution/call.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/reserve.h"
#include "runtime/limits/watchdog.h"
#include "runtime/tool_hooks.h"
#include "support/os/clock.h"

static void release_vm(Vm *vm)
{
    subsystems_stop(vm);
    heap_release(vm);
    code_allocator_release(&vm->code_allocator);
    subsystems_release(vm);
    register_files_release(vm);
    heap_free_vm(vm);
}

static bool supervisor_should_stop(void *vm)
{
    return !vm_handle_interrupts(vm);
}

static bool supervisor_has_room(void *vm, uint64_t size)
{
    return heap_has_room(vm, size);
}

Vm *vm_create(const Options *options)
{
    Vm *vm = heap_create_vm();
    if (!vm)
        return NULL;
    vm->options = *options;
    if (!register_file_take(vm) || !reserve_create(vm)) {
        release_vm(vm);
        return NULL;
    }
    vm->supervisor
        = (Supervisor) { &vm->interrupts, supervisor_should_stop, vm, supervisor_has_room };
    vm->creation_time = monotonic_milliseconds();
    atoms_initialize(vm);
    megamorphic_cache_clear(vm);
    return vm;
}

void vm_destroy(Vm *vm)
{
    release_vm(vm);
}

void vm_request_interrupt(Vm *vm, uint32_t interrupts)
{
    __atomic_fetch_or(&vm->interrupts, interrupts, __ATOMIC_SEQ_CST);
    __atomic_store_n(&vm->register_limit, 0, __ATOMIC_SEQ_CST);
}

void vm_request_termination(Vm *vm)
{
    __atomic_fetch_add(&vm->termination_count, 1, __ATOMIC_SEQ_CST);
    vm_request_interrupt(vm, INTERRUPT_TERMINATE);
}

void vm_hold_samples(Vm *vm, bool holds)
{
    if (vm->sampler)
        vm->tools->hold_samples(vm, holds);
}

void vm_tell_tools_of_drop(Vm *vm, const CallChain *chain)
{
    if (vm->debugger)
        vm->tools->debug_drop(vm, chain);
    if (vm->call_tracer)
        vm->tools->trace_drop(vm->call_tracer, chain);
}

bool vm_stop(Vm *vm, StopReason reason)
{
    if (!vm->is_terminating)
        vm->stop_reason = reason;
    vm->is_terminating = true;
    vm->exception = VALUE_UNDEFINED;
    return false;
}

bool vm_handle_stops(Vm *vm, uint32_t interrupts)
{
    if (interrupts & INTERRUPT_OUT_OF_MEMORY)
        return vm_stop(vm, STOP_MEMORY);
    if (interrupts & INTERRUPT_TERMINATE)
        return vm_stop(vm, STOP_INTERRUPT);
    if (interrupts & INTERRUPT_DEADLINE && !vm->is_terminating && watchdog_has_expired(vm))
        return vm_stop(vm, STOP_TIME);
    return !vm->is_terminating;
}

static void keep_house(Vm *vm, uint32_t interrupts)
{
    register_file_update_limits(vm);
    if (interrupts & (INTERRUPT_COLLECTED | INTERRUPT_STALE_REGISTERS))
        vm_clear_dead_registers(vm);
    if (interrupts & INTERRUPT_HANDSHAKE)
        mutator_yield(vm);
    if (interrupts & INTERRUPT_COLLECTED) {
        megamorphic_cache_clear(vm);
        vm->last_throw.code = NULL;
        weak_lists_finalize(vm);
        subsystems_after_collection(vm);
    }
    if (interrupts & INTERRUPT_CENSUS && vm->heap.quota)
        quota_review(vm);
    if (interrupts & INTERRUPT_SAMPLES && vm->sampler)
        vm->tools->drain_samples(vm);
}

void vm_tidy_while_idle(Vm *vm)
{
    if (vm->megamorphic_fills)
        megamorphic_cache_clear(vm);
    weak_lists_finalize_plain(vm);
}

bool vm_handle_housekeeping(Vm *vm)
{
    keep_house(vm, __atomic_fetch_and(&vm->interrupts, INTERRUPTS_THAT_STOP, __ATOMIC_SEQ_CST));
    return !vm_has_stop_request(vm);
}

bool vm_handle_interrupts(Vm *vm)
{
    if (vm_handle_housekeeping(vm))
        return !vm->is_terminating;
    uint32_t stops = __atomic_fetch_and(&vm->interrupts, ~INTERRUPTS_THAT_STOP, __ATOMIC_SEQ_CST);
    register_file_update_limits(vm);
    return vm_handle_stops(vm, stops);
}

void vm_clear_exception(Vm *vm)
{
    vm->is_terminating = false;
    vm->exception = VALUE_EMPTY;
}
