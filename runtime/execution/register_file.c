// Makes, grows and trims the register files of a VM's call chains.
#include "runtime/execution/call.h"
#include "runtime/execution/dead_registers.h"
#include "support/os/pages.h"
#include "support/os/stack.h"

enum {
    REGISTER_COUNT = 1 << 20,
    // With 32-bit pointers there is address space for only a few hundred of that size.
    FIBER_REGISTER_COUNT = sizeof(void *) == 8 ? REGISTER_COUNT : 1 << 16,
    // A callee's frame is on top, and so is visible, just before it has made room for itself.
    REGISTER_SLACK = 256,
    REGISTERS_FOR_HOST = 256,
    MAX_TOUCHED_TO_HAND_ON = 4096,
};

// Atomic. A short-lived VM's, zeroed: mapping a new one is a fifth of the cost of making a VM.
static Value *handed_on;

static Value *allocate_registers(size_t count)
{
    Value *registers
        = count == REGISTER_COUNT ? __atomic_exchange_n(&handed_on, NULL, __ATOMIC_ACQUIRE) : NULL;
    return registers ?: pages_allocate_sparse(count * sizeof(Value));
}

// In this order, so that a request from another thread is never overwritten.
static void publish_register_limit(Vm *vm)
{
    __atomic_store_n(&vm->register_limit, (uintptr_t)vm->high_water, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&vm->interrupts, __ATOMIC_SEQ_CST))
        __atomic_store_n(&vm->register_limit, 0, __ATOMIC_SEQ_CST);
}

void register_file_update_limits(Vm *vm)
{
    size_t kept_count = REGISTER_SLACK + REGISTERS_FOR_HOST + vm->held_back_register_count;
    vm->registers_end = vm->registers ? vm->registers + (vm->register_count - kept_count) : NULL;
    publish_register_limit(vm);
}

static void exchange_with_spare(Vm *vm)
{
    Value *spare = vm->spare_registers;
    size_t spare_count = vm->spare_register_count;
    vm->spare_registers = vm->registers;
    vm->spare_register_count = vm->register_count;
    vm->registers = vm->high_water = spare;
    vm->register_count = spare_count;
}

bool register_file_take(Vm *vm)
{
    if (vm->registers)
        return true;
    size_t count
        = vm->heap.mutator.visitor->stack->is_fiber ? FIBER_REGISTER_COUNT : REGISTER_COUNT;
    Value *fresh = NULL;
    if (vm->spare_register_count < count && !(fresh = allocate_registers(count)))
        return false;
    vm_hold_samples(vm, true);
    if (fresh) {
        vm->registers = fresh;
        vm->register_count = count;
    } else {
        exchange_with_spare(vm);
    }
    vm->high_water = vm->registers + REGISTER_SLACK;
    register_file_update_limits(vm);
    vm_hold_samples(vm, false);
    return true;
}

void register_file_put_away(Vm *vm)
{
    if (vm->register_count > vm->spare_register_count) {
        frames_clear_dead_registers(vm);
        exchange_with_spare(vm);
    }
    register_file_free(vm->registers, vm->register_count);
    vm->registers = vm->high_water = NULL;
    vm->register_count = 0;
    vm->last_frame_to_interpret = NULL;
    register_file_update_limits(vm);
}

void register_file_free(Value *registers, size_t count)
{
    pages_free(registers, count * sizeof(Value));
}

void register_files_release(Vm *vm)
{
    Value *registers = vm->registers;
    // Until the first collection nothing has lowered the high-water mark.
    if (vm->register_count == REGISTER_COUNT && !vm->heap.collection_count
        && vm->high_water - registers <= MAX_TOUCHED_TO_HAND_ON) {
        memset(registers, 0, (size_t)(vm->high_water - registers) * sizeof(Value));
        registers = __atomic_exchange_n(&handed_on, registers, __ATOMIC_ACQ_REL);
    }
    register_file_free(registers, vm->register_count);
    register_file_free(vm->spare_registers, vm->spare_register_count);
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
    if (end <= vm->registers_end || end > vm->registers + vm->register_count)
        return vm_grow_registers(vm, end);
    vm->high_water = (Value *)end; // With no slack, which a script would use.
    publish_register_limit(vm);
    return true;
}

void vm_trim_registers(Vm *vm)
{
    vm->resume_value = VALUE_EMPTY;
    if (!vm->registers)
        return;
    frames_clear_dead_registers(vm);
    Value *in_use = vm->registers;
    for (const Frame *frame = vm->top_frame; frame; frame = frame_caller(vm, frame))
        in_use = MAX(in_use, frame_end(frame));
    vm->high_water = MIN(in_use + REGISTER_SLACK, vm->high_water);
    publish_register_limit(vm);
}

void vm_clear_dead_registers(Vm *vm)
{
    if (vm->is_in_helper)
        return;
    vm_trim_registers(vm);
    call_chains_trim_suspended(vm);
    stack_clear_deep();
    vm->has_stale_stack = vm->has_stale_loop_frames = true;
}
