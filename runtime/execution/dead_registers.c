// Walks the frames from the top, and empties what each no longer needs.
#include "runtime/execution/dead_registers.h"

#include "runtime/execution/call.h"
#include "runtime/execution/needed_registers.h"

// One that keeps its arguments may have moved above them.
static Value *frame_start(const Frame *frame)
{
    return frame_code(frame)->keeps_arguments ? frame_kept_arguments(frame) - FRAME_FIRST_ARGUMENT
                                              : frame_registers(frame);
}

// For an interpreted, baseline or native frame. Returns the end of what it may still use.
static Value *clear_ordinary_frame(Vm *vm, Frame *frame, const Value *limit)
{
    const Code *code = frame_code(frame);
    if (!code->instructions || !frame->site)
        return frame->values + MAX(frame->count, code->parameter_count);
    Value *registers = frame_registers(frame);
    int32_t count = (int32_t)code->register_count - ACCESSOR_FRAME_SIZE;
    const RegisterSet *needed = vm_keeps_dead_variables(vm)
        ? NULL
        : code_needed_registers(vm, code, instruction_at(code->instructions, (int32_t)frame->site));
    if (needed)
        registers_clear_unless(
            registers, FRAME_FIRST_ARGUMENT, (int32_t)MIN(count, limit - registers), needed);
    return registers + count;
}

void frames_clear_dead_registers(Vm *vm)
{
    // A callee's frame overlaps its caller's, and everything from `limit` up is the callee's.
    Value *limit = vm->high_water;
    FrameCursor cursor = { .frame = vm->top_frame };
    while (cursor.frame) {
        Value *end = vm->optimizer ? vm->tiers.clear_dead_slots(vm, &cursor, limit) : NULL;
        if (!end)
            end = clear_ordinary_frame(vm, cursor.frame, limit);
        if (end < limit)
            memset(end, 0, (size_t)(limit - end) * sizeof(Value));
        limit = MIN(limit, frame_start(cursor.frame));
        cursor.address = cursor.frame->return_address;
        cursor.frame = cursor.frame->caller;
    }
    if (limit > vm->registers)
        memset(vm->registers, 0, (size_t)(limit - vm->registers) * sizeof(Value));
}
