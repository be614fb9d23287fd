// Calling JavaScript values from C.
#pragma once

#include "runtime/objects/function.h"
#include "runtime/vm.h"

enum { FEW_ARGUMENTS = 32 }; // So many can be gathered on the C stack.

// Both throw a TypeError if the callee is of the wrong kind.
Value call_function(Vm *vm, Value callee, Value this_value, uint32_t count, const Value *arguments);
Value construct(Vm *vm, Value callee, Value new_target, uint32_t count, const Value *arguments);

#define VALUE_ARRAY(...) \
    COUNT_OF(((Value[]) { 0, ##__VA_ARGS__ })) - 1, (Value[]) { 0, ##__VA_ARGS__ } + 1
#define CALL(callee, this_value, ...) \
    call_function(vm, callee, this_value, VALUE_ARRAY(__VA_ARGS__))
#define CONSTRUCT(callee, ...) construct(vm, callee, callee, VALUE_ARRAY(__VA_ARGS__))

// ECMA-262 #sec-invoke
Value invoke(Vm *vm, Value base, PropertyKey key, uint32_t count, const Value *arguments);

// A native function's tail call, which uses no C stack: `return call_forward(...)`. The frame
// becomes the callee's, and the arguments may be a tail of its own. Not for use under `new`.
Value call_forward(Vm *vm, const Arguments *args, Value callee, Value this_value, uint32_t count,
    const Value *arguments);
#define VALUE_FORWARDED ((Value)4)

// For built-ins that a script could make forward to one another without end. It keeps the frame if
// the callee may forward in turn, so that such a loop runs out of stack.
Value call_forward_once(Vm *vm, const Arguments *args, Value callee, Value this_value,
    uint32_t count, const Value *arguments);

static ALWAYS_INLINE Code *frame_code(const Frame *frame)
{
    return value_as_function(frame->callee)->code;
}

// The first register that the frame does not use.
static inline Value *frame_end(const Frame *frame)
{
    const Code *code = frame_code(frame);
    // A frame that has not yet moved above its arguments may have more of those than registers.
    return frame_registers(frame)
        + MAX(code->register_count + code->spill_count, FRAME_FIRST_ARGUMENT + frame->count);
}

// The step of a walk down the stack. Optimized code leaves the headers of its frames unwritten, so
// through Frame.caller itself only the callee can be read.
static inline Frame *frame_caller(Vm *vm, const Frame *frame)
{
    if (vm->optimizer && frame->return_address != vm->interpreter_return)
        vm->tiers.describe_callers(vm, frame);
    return frame->caller;
}

static inline Value *vm_free_registers(const Vm *vm)
{
    return frame_end(vm->top_frame);
}

// Runs a frame from an entry of compiled code. Its caller is the top frame.
static ALWAYS_INLINE Value frame_call_compiled(
    Vm *vm, const void *entry, Frame *frame, Frame *caller)
{
    Value result = vm->tiers.call_compiled(vm, entry, frame, caller);
    return LIKELY(vm->top_frame == caller) ? result : vm->tiers.finish_call(vm, caller, result);
}

// Runs a native function's frame. VALUE_FORWARDED means that it is now a script function's.
Value frame_call_native(Vm *vm, Frame *frame);

// What `this` starts as under `new`, which is empty for a derived constructor. Can throw.
Value construct_this(Vm *vm, const Code *code, Value new_target);

// Finds the pending exception's handler and makes its frame the top one. With none between `frame`
// and `boundary`, it returns NULL and the boundary is on top. See also RESUME_WITH_RETURN.
Instruction *frame_unwind(Vm *vm, Frame *frame, Frame *boundary);
// The same, unseen by any debugger.
Instruction *frame_find_handler(Vm *vm, Frame *frame, Frame *boundary);

// The script of the nearest frame that has one and is not a built-in, or NULL.
Script *vm_running_script(Vm *vm);

// A host calls into the VM only between these, which nest. They make the realm the running one,
// and need the lock and a known stack.
typedef struct VmEntry {
    Frame *outer_frame;
} VmEntry;

MUST_USE bool vm_enter(Vm *vm, Realm *realm, VmEntry *entry);
void vm_leave(Vm *vm, const VmEntry *entry);
