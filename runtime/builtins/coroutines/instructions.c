// The new_coroutine and suspend instructions.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/modules/module.h"

Value coroutine_create(Vm *vm, Frame *frame)
{
    const FunctionInfo *info = frame_code(frame)->info;
    if (!info->is_generator) {
        AsyncCall *call = HEAP_NEW(AsyncCall);
        call->coroutine.object.structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL);
        call->coroutine.state = COROUTINE_RUNNING;
        call->promise = promise_create(vm);
        if (UNLIKELY(info->kind == FUNCTION_TOP_LEVEL) && frame_code(frame)->script->module)
            HEAP_SET(frame_code(frame)->script->module->body, &call->coroutine);
        return value_from_cell(call);
    }
    Structure *structure = TRY(structure_from_constructor(vm, frame->callee,
        info->is_async ? INTRINSIC_async_generator_prototype : INTRINSIC_generator_prototype,
        info->is_async ? &async_generator_class : &generator_class));
    return value_from_cell(object_allocate(vm, structure));
}

Value coroutine_suspend(Vm *vm, Frame *frame, Instruction *pc, Value coroutine_value, Value value)
{
    Coroutine *coroutine = value_as_cell(coroutine_value);
    SuspendKind kind = pc->d;
    TRY(coroutine_save(vm, coroutine, frame, pc));
    if (kind != SUSPEND_AWAIT) {
        coroutine->state = kind;
        return kind == SUSPEND_START ? coroutine_value : value;
    }
    bool is_call = cell_type(coroutine) == CELL_INTERNAL;
    JobFunction resume = is_call ? async_call_continue : async_generator_continue;
    TRY(promise_await(vm, value, job_create(vm, resume, coroutine_value, 0, 0)));
    coroutine->state = kind;
    return is_call ? value_from_cell(((AsyncCall *)coroutine)->promise) : VALUE_UNDEFINED;
}
