// Moves a coroutine's frame between the register file and the heap.
#include "runtime/execution/saved_frame.h"

#include "runtime/execution/dead_registers.h"
#include "runtime/execution/needed_registers.h"
#include "runtime/tool_hooks.h"

bool coroutine_save(Vm *vm, Coroutine *coroutine, const Frame *frame, const Instruction *pc)
{
    const Code *code = frame_code(frame);
    uint32_t argument_count = code->keeps_arguments ? frame->count : 0;
    uint32_t register_count = (uint32_t)pc->a + 2;
    uint32_t count = argument_count + register_count;
    if (count > coroutine->capacity) {
        // Later suspensions tend to hold a few more temporaries than the first.
        uint32_t capacity = MIN(count + count / 2, argument_count + code->register_count);
        HEAP_SET(coroutine->saved, TRY(heap_try_allocate(vm, (uint64_t)capacity * sizeof(Value))));
        coroutine->capacity = capacity;
    }
    memcpy(coroutine->saved, frame_registers(frame) - argument_count, count * sizeof(Value));
    heap_write_barrier_range(vm, coroutine->saved, count * sizeof(Value));
    Value *registers = coroutine->saved + argument_count;
    ((Frame *)registers)->site = code_offset_of(code, pc);
    const RegisterSet *needed
        = vm_keeps_dead_variables(vm) ? NULL : code_needed_registers(vm, code, pc);
    if (needed)
        registers_clear_unless(registers, FRAME_FIRST_ARGUMENT, (int32_t)register_count, needed);
    coroutine->argument_count = argument_count;
    coroutine->register_count = register_count;
    return true;
}

static Frame *restore_frame(Vm *vm, const Coroutine *coroutine)
{
    const Code *code = frame_code((Frame *)(coroutine->saved + coroutine->argument_count));
    Value *start = vm_free_registers(vm) + (code->keeps_arguments ? FRAME_FIRST_ARGUMENT : 0);
    Value *registers = start + coroutine->argument_count;
    TRY(vm_check_stack(vm));
    TRY(vm_reserve_registers(vm, registers + code->register_count));
    // The copy would keep each variable's old value alive for as long as the frame ran.
    size_t size = (coroutine->argument_count + coroutine->register_count) * sizeof(Value);
    memcpy(start, coroutine->saved, size);
    memset(coroutine->saved, 0, size);
    Frame *frame = (Frame *)registers;
    frame->caller = vm->top_frame;
    frame->return_address = vm->interpreter_return;
    return frame;
}

Value coroutine_run(Vm *vm, Coroutine *coroutine, ResumeMode mode)
{
    Instruction *pc = coroutine_suspend_instruction(coroutine);
    Frame *frame = TRY(restore_frame(vm, coroutine));
    frame_registers(frame)[pc->a + 1] = value_from_int32(mode);
    if (mode == RESUME_THROW && coroutine->state == SUSPEND_AWAIT)
        throw_value(vm, frame_registers(frame)[pc->a]);
    coroutine->state = COROUTINE_RUNNING;
    if (UNLIKELY(vm->call_tracer))
        vm->tools->trace_resume(vm->call_tracer, frame);
    Value result = vm->tiers.run(vm, frame, instruction_at(pc, OP_LENGTH_suspend));
    if (coroutine->state == COROUTINE_RUNNING)
        coroutine_finish(coroutine);
    return result;
}
