// Evaluates text in a paused frame. Variables in registers are copied into a scope, and back.
#include "runtime/debugger/debugger.h"
#include "runtime/execution/runtime_calls.h"

typedef struct Copies {
    HEAP_VECTOR(DebugVariable) variables;
    ValueList values; // As they were before.
} Copies;

// The copies' scope is the innermost, so it must leave out what a `with` object hides.
static bool is_hidden_by_object(Vm *vm, const ValueList *objects, String *name)
{
    for (uint32_t index = 0; index < objects->count; index++) {
        const Value arguments[] = { objects->items[index], value_from_cell(name) };
        if (TRY(runtime_has_with_binding(vm, arguments, COUNT_OF(arguments))) == VALUE_TRUE)
            return true;
    }
    return false;
}

static bool choose_copies(Vm *vm, const FrameView *view, Copies *copies)
{
    ValueList objects = { 0 };
    for (uint32_t index = 0; index < view->variables.count; index++) {
        const FrameVariable *variable = &view->variables.items[index];
        if (variable->role == ROLE_WITH_OBJECT && variable->value)
            TRY(heap_vector_push(vm, &objects, variable->value));
        if (!variable->frame_register || TRY(is_hidden_by_object(vm, &objects, variable->name)))
            continue;
        DebugVariable copy
            = { string_text(variable->name), variable->frame_register, .role = variable->role };
        TRY(heap_vector_push(vm, &copies->variables, copy));
        TRY(heap_vector_push(vm, &copies->values, variable->value));
    }
    return true;
}

static Value evaluate(Vm *vm, Frame *frame, String *source)
{
    const Code *paused_code = frame_code(frame);
    FrameView view;
    Copies copies = { 0 };
    TRY(debugger_view_frame(vm, frame, false, &view));
    TRY(choose_copies(vm, &view, &copies));
    PausedFunction paused = { paused_code->info, copies.variables.items, copies.variables.count };
    SourceOptions options = { SOURCE_EVAL, .is_strict = paused_code->info->is_strict,
        .eval_site = view.saved, .paused = &paused };
    Code *code = TRY(script_load(vm, source, NULL, paused_code->script, &options));

    Scope *scope = TRY(scope_create(vm, view.scope, PAUSED_FIRST_COPY_SLOT + paused.copy_count, 0));
    HEAP_SET(scope->slots[PAUSED_THIS_SLOT], TRY(debugger_read_this(vm, frame, &view)));
    HEAP_SET(scope->slots[PAUSED_NEW_TARGET_SLOT], frame->new_target);
    Value *slots = scope->slots + PAUSED_FIRST_COPY_SLOT;
    for (uint32_t index = 0; index < paused.copy_count; index++)
        HEAP_SET(slots[index], copies.values.items[index]);
    Value result = CALL(value_from_cell(closure_create(vm, code, scope)), VALUE_UNDEFINED);
    // Even if it threw. A slot that was empty could not be assigned.
    for (uint32_t index = 0; index < paused.copy_count; index++) {
        if (slots[index] != copies.values.items[index])
            frame_registers(frame)[paused.copies[index].index] = slots[index];
    }
    return result;
}

Value debugger_evaluate(Vm *vm, Frame *frame, String *source)
{
    VmEntry entry;
    if (!vm_enter(vm, frame_code(frame)->realm, &entry))
        return VALUE_THROWN;
    Value result = evaluate(vm, frame, source);
    vm_leave(vm, &entry);
    return result;
}
