// A call's frame in the register file.
#pragma once

#include "frontend/bytecode.h"
#include "runtime/value.h"

// By size, since some 32-bit ABIs align a Value to only four bytes.
#define VALUE_ALIGNED _Alignas(sizeof(Value))

// A function that keeps its arguments moves its frame to just above them on entry.
struct Frame {
    VALUE_ALIGNED Frame *caller;
    VALUE_ALIGNED const void *return_address; // Vm.interpreter_return, or in compiled code.
    VALUE_ALIGNED uint32_t count; // Of the arguments passed.
    uint32_t site; // The word offset of the instruction that is calling or throwing.
    Value new_target; // Undefined in a plain call.
    Value callee;
    Value this_value;
    Value values[]; // The arguments, then the other registers.
};

_Static_assert(
    offsetof(Frame, return_address) == FRAME_RETURN_ADDRESS * sizeof(Value), "frame layout");
_Static_assert(offsetof(Frame, count) == FRAME_COUNT_AND_SITE * sizeof(Value), "frame layout");
_Static_assert(offsetof(Frame, new_target) == FRAME_NEW_TARGET * sizeof(Value), "frame layout");
_Static_assert(offsetof(Frame, callee) == FRAME_CALLEE * sizeof(Value), "frame layout");
_Static_assert(offsetof(Frame, this_value) == FRAME_THIS * sizeof(Value), "frame layout");
_Static_assert(offsetof(Frame, values) == FRAME_FIRST_ARGUMENT * sizeof(Value), "frame layout");

// A native function reads its arguments straight from its frame.
typedef Frame Arguments;

static ALWAYS_INLINE Value argument(const Arguments *args, uint32_t index)
{
    return index < args->count ? args->values[index] : VALUE_UNDEFINED;
}

static ALWAYS_INLINE Value *frame_registers(const Frame *frame)
{
    return (Value *)frame;
}

// All `count` arguments as they were passed, for a function that keeps them.
static ALWAYS_INLINE Value *frame_kept_arguments(const Frame *frame)
{
    return frame_registers(frame) - frame->count;
}
