// A VM's life, its register file and its interrupts.
#include "runtime/vm.h"

#include "runtime/caches/cache.h"
#include "runtime/execution/call.h"
#include "runtime/execution/dead_registers.h"
#include "runtime/heap/quota.h"
#include "runtime/heap/reserve.h"
#include "runtime/limits/watchdog.h"
#include "runtime/tool_hooks.h"
#include "support/os/clock.h"
#include "support/os/pages.h"
#include "support/os/stack.h"

enum {
    REGISTER_COUNT = 1 << 20,
    // A callee's frame is on top, and so is visible, just before it has made room for itself.
    REGISTER_SLACK = 256,
    REGISTERS_FOR_HOST = 256,
};

static void release_vm(Vm *vm)
{
    subsystems_stop(vm);
    heap_release(vm);
    code_allocator_release(&vm->code_allocator);
    subsystems_release(vm);
    pages_free(vm->registers, REGISTER_COUNT * sizeof(Value));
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
    vm->registers = vm->high_water = pages_allocate_sparse(REGISTER_COUNT * sizeof(Value));
    if (!vm->registers || !reserve_create(vm)) {
        release_vm(vm);
        return NULL;
    }
    vm->registers_end = vm->registers + REGISTER_COUNT - REGISTER_SLACK - REGISTERS_FOR_HOST;
    vm_reserve_registers(vm, vm->registers + 1);
    vm->stack_limit = vm->heap.mutator.visitor->stack->limit;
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

// In this order, so that a request from another thread is never overwritten.
static void publish_register_limit(Vm *vm)
{
    __atomic_store_n(&vm->register_limit, (uintptr_t)vm->high_water, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&vm->interrupts, __ATOMIC_SEQ_CST))
        __atomic_store_n(&vm->register_limit, 0, __ATOMIC_SEQ_CST);
}

bool vm_grow_registers(Vm *vm, const Value *end)
{
    if (end > vm->registers_end)
        return throw_stack_overflow(vm);
    vm->high_water = (Value *)end + REGISTER_SLACK;
    publish_register_limit(vm);
    return true;
}

bool vm_grow_registers_for_host(Vm *vm, const Value *end)
{
    if (end <= vm->registers_end || end > vm->registers + REGISTER_COUNT)
        return vm_grow_registers(vm, end);
    vm->high_water = (Value *)end; // With no slack, which a script would use.
    publish_register_limit(vm);
    return true;
}

void vm_trim_registers(Vm *vm)
{
    frames_clear_dead_registers(vm);
    vm->resume_value = VALUE_EMPTY;
    Value *in_use = vm->registers;
    for (const Frame *frame = vm->top_frame; frame; frame = frame->caller)
        in_use = MAX(in_use, frame_end(frame));
    vm->high_water = MIN(in_use + REGISTER_SLACK, vm->high_water);
    publish_register_limit(vm);
}

void vm_clear_dead_registers(Vm *vm)
{
    if (vm->is_in_helper)
        return;
    vm_trim_registers(vm);
    stack_clear_deep();
    vm->has_stale_stack = vm->has_stale_loop_frames = true;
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
    publish_register_limit(vm);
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
    publish_register_limit(vm);
    return vm_handle_stops(vm, stops);
}

void vm_clear_exception(Vm *vm)
{
    vm->is_terminating = false;
    vm->exception = VALUE_EMPTY;
}
