// Calls from C, and the parts of calling that every tier shares.
#include "runtime/execution/call.h"

#include "runtime/errors.h"
#include "runtime/execution/saved_frame.h"
#include "runtime/limits/bulk.h"
#include "runtime/tool_hooks.h"

Value frame_call_native(Vm *vm, Frame *frame)
{
    Value result;
    vm->top_frame = frame;
    do
        result = UNLIKELY(vm->call_tracer)
            ? vm->tools->trace_native_call(vm, frame)
            : ((NativeFunction *)value_as_cell(frame->callee))->call(vm, frame);
    while (UNLIKELY(result == VALUE_FORWARDED) && !frame_code(frame)->info);
    vm->top_frame = frame->caller;
    return result;
}

static ALWAYS_INLINE Value call_with_new_frame(Vm *vm, Value callee, Value new_target,
    Value this_value, uint32_t count, const Value *arguments)
{
    Frame *frame = (Frame *)vm_free_registers(vm);
    if (!vm_check_stack(vm) || !vm_reserve_registers(vm, frame->values + count))
        return VALUE_THROWN;
    frame->caller = vm->top_frame;
    frame->return_address = vm->interpreter_return;
    frame->count = count;
    frame->new_target = new_target;
    frame->callee = callee;
    frame->this_value = this_value;
    for (uint32_t index = 0; index < count; index++)
        frame->values[index] = arguments[index];
    const Code *code = value_as_function(callee)->code;
    if (code->compiled)
        return frame_call_compiled(vm, code->entry, frame, frame->caller);
    Value result = code->info ? VALUE_FORWARDED : frame_call_native(vm, frame);
    return result == VALUE_FORWARDED ? vm->tiers.run(vm, frame) : result;
}

Value call_function(Vm *vm, Value callee, Value this_value, uint32_t count, const Value *arguments)
{
    if (UNLIKELY(!value_is_callable(callee)))
        THROW(TYPE, "%V is not a function", callee);
    TRY(bulk_poll(vm)); // A native function does not poll on entry.
    return call_with_new_frame(vm, callee, VALUE_UNDEFINED, this_value, count, arguments);
}

Value construct_this(Vm *vm, const Code *code, Value new_target)
{
    if (code->construct_kind != CONSTRUCT_BASE)
        return code->construct_kind == CONSTRUCT_DERIVED ? VALUE_EMPTY : VALUE_UNDEFINED;
    const Function *target = value_as_function(new_target);
    bool has_prototype_slot = target->code->info && target->object.overflow;
    Value prototype
        = has_prototype_slot ? target->object.overflow->slots[FUNCTION_PROTOTYPE_SLOT] : VALUE_NULL;
    Structure *structure = value_is_object(prototype)
        ? structure_for_instance(vm, value_as_object(prototype))
        : TRY(structure_from_constructor(
            vm, new_target, INTRINSIC_object_prototype, &ordinary_class));
    return value_from_cell(object_allocate(vm, structure));
}

Value construct(Vm *vm, Value callee, Value new_target, uint32_t count, const Value *arguments)
{
    if (UNLIKELY(!value_is_constructor(callee)))
        THROW(TYPE, "%V is not a constructor", callee);
    Value this_value = TRY(construct_this(vm, value_as_function(callee)->code, new_target));
    Value result = TRY(call_with_new_frame(vm, callee, new_target, this_value, count, arguments));
    return value_is_object(result) ? result : this_value;
}

Value invoke(Vm *vm, Value base, PropertyKey key, uint32_t count, const Value *arguments)
{
    Value method = TRY(value_get(vm, base, key));
    if (!value_is_callable(method))
        THROW(TYPE, "Property '%K' is %V, which is not a function", key, method);
    return call_function(vm, method, base, count, arguments);
}

Value call_forward(Vm *vm, const Arguments *args, Value callee, Value this_value, uint32_t count,
    const Value *arguments)
{
    Frame *frame = (Frame *)args;
    if (UNLIKELY(!value_is_callable(callee)))
        THROW(TYPE, "%V is not a function", callee);
    TRY(vm_reserve_registers(vm, frame->values + count));
    // Not memmove, whose wide loads would wait for the stores that have just written these.
    for (uint32_t index = 0; index < count; index++)
        frame->values[index] = arguments[index];
    frame->count = count;
    frame->site = 0;
    frame->callee = callee;
    frame->this_value = this_value;
    return VALUE_FORWARDED;
}

static bool may_forward(Value callee)
{
    if (!value_is_callable(callee) || value_as_function(callee)->code->info)
        return false;
    const NativeFunction *native = value_as_cell(callee);
    return native->forwards || cell_type(native) == CELL_PROXY;
}

Value call_forward_once(Vm *vm, const Arguments *args, Value callee, Value this_value,
    uint32_t count, const Value *arguments)
{
    return may_forward(callee) ? call_function(vm, callee, this_value, count, arguments)
                               : call_forward(vm, args, callee, this_value, count, arguments);
}

static void unwind_to(Vm *vm, Frame *frame)
{
    vm->top_frame = frame;
    if (UNLIKELY(vm->call_tracer))
        vm->tools->trace_return_to(vm->call_tracer, frame, CALL_END_THROW);
}

static bool is_stepping_iterator(const Frame *frame)
{
    const Instruction *start = frame_code(frame)->instructions;
    return start && instruction_at(start, (int32_t)frame->site)->opcode == OP_iterator_next;
}

Instruction *frame_find_handler(Vm *vm, Frame *frame, Frame *boundary)
{
    for (; frame != boundary && !vm->is_terminating; frame = frame->caller) {
        const Code *code = frame_code(frame);
        const Handler *handler = code->instructions ? code_find_handler(code, frame->site) : NULL;
        if (handler) {
            unwind_to(vm, frame);
            return instruction_at(code->instructions, (int32_t)handler->target);
        }
        if (vm->optimizer && frame->return_address != vm->interpreter_return
            && vm->tiers.throw_to_callers(vm, frame)) {
            vm->resume_address = frame->return_address;
            unwind_to(vm, frame->caller);
            return RESUME_WITH_RETURN;
        }
        if (code->info && code->info->is_generator && frame->caller != boundary
            && is_stepping_iterator(frame->caller))
            inlined_generator_end_step(frame->caller, VALUE_THROWN);
    }
    unwind_to(vm, boundary);
    return NULL;
}

Instruction *frame_unwind(Vm *vm, Frame *frame, Frame *boundary)
{
    return UNLIKELY(vm->debugger) ? vm->tools->debug_unwind(vm, frame, boundary)
                                  : frame_find_handler(vm, frame, boundary);
}

Script *vm_running_script(Vm *vm)
{
    for (const Frame *frame = vm->top_frame; frame; frame = frame_caller(vm, frame)) {
        Script *script = frame_code(frame)->script;
        if (script && script->kind != SOURCE_BUILTIN)
            return script;
    }
    return NULL;
}

bool vm_enter(Vm *vm, Realm *realm, VmEntry *entry)
{
    entry->outer_frame = vm->top_frame;
    if (UNLIKELY(!vm->registers) && !register_file_take(vm))
        return vm_stop(vm, STOP_MEMORY);
    Frame *frame = (Frame *)(vm->top_frame ? vm_free_registers(vm) : vm->registers);
    if (UNLIKELY(frame->values > vm->high_water) && !vm_grow_registers_for_host(vm, frame->values))
        return false;
    *frame = (Frame) {
        .caller = vm->top_frame,
        .new_target = VALUE_UNDEFINED,
        .callee = value_from_cell(realm->host_function),
        .this_value = VALUE_UNDEFINED,
    };
    vm->top_frame = frame;
    return true;
}

void vm_leave(Vm *vm, const VmEntry *entry)
{
    vm->top_frame = entry->outer_frame;
}
