// Finds the variables that a frame can see: in its registers, its scopes and its script's globals.
#include "runtime/builtin_hooks.h"
#include "runtime/debugger/debugger.h"
#include "runtime/errors.h"
#include "runtime/objects/arguments.h"
#include "runtime/operations/conversions.h"

#include <stdlib.h>

typedef struct Listing {
    Vm *vm;
    FrameView *view;
    Object *seen; // Has each name so far as a key.
} Listing;

static bool add_variable(Listing *listing, FrameVariable variable)
{
    Vm *vm = listing->vm;
    PropertyKey key = key_from_cell(variable.name);
    if (variable.role == ROLE_HIDDEN || object_find_own(vm, listing->seen, key))
        return true;
    if (variable.role != ROLE_WITH_OBJECT)
        TRY(object_put_direct(vm, listing->seen, key, VALUE_TRUE, PROPERTY_DEFAULT));
    return heap_vector_push(vm, &listing->view->variables, variable);
}

static int compare_slots(const void *left, const void *right)
{
    uint32_t left_slot = ((const DebugVariable *)left)->index;
    uint32_t right_slot = ((const DebugVariable *)right)->index;
    return (left_slot > right_slot) - (left_slot < right_slot);
}

static Value *find_global(Vm *vm, const Realm *realm, PropertyKey key)
{
    const Property *property = structure_find(realm->lexicals->structure, key);
    if (property)
        return property_location(realm->lexicals, property);
    property = object_find_own(vm, realm->global, key);
    return property && !(property->attributes & PROPERTY_ACCESSOR)
        ? property_location(realm->global, property)
        : NULL;
}

// With no scope, they are the realm's globals. Slots follow the order of the declarations.
static bool add_saved_variables(
    Listing *listing, const EvalSite *saved, Scope *scope, const Realm *realm, VariableScope where)
{
    Vm *vm = listing->vm;
    uint32_t count = saved_scope_variable_count(saved);
    DebugVariable *variables
        = TRY(heap_try_allocate_bytes(vm, (count + 1ull) * sizeof(DebugVariable)));
    for (uint32_t index = 0; index < count; index++)
        variables[index] = saved_scope_variable(saved, index);
    qsort(variables, count, sizeof(DebugVariable), compare_slots);
    for (uint32_t position = 0; position < count; position++) {
        const DebugVariable *variable = &variables[position];
        PropertyKey key = TRY(key_from_text(vm, variable->name));
        const Value *home = scope ? &scope->slots[variable->index] : find_global(vm, realm, key);
        TRY(add_variable(listing,
            (FrameVariable) { key_as_atom(key), home ? *home : VALUE_EMPTY, variable->role,
                saved_scope_is_module(saved) ? IN_MODULE : where, 0 }));
    }
    return true;
}

static bool add_register_variables(
    Listing *listing, const Frame *frame, const FunctionNotes *notes, const DebugScope *scope)
{
    Vm *vm = listing->vm;
    bool is_cleanup = notes->info.marks[frame->site] & MARK_CLEANUP;
    for (uint32_t each = 0; each < scope->variable_count; each++) {
        const DebugVariable *variable = &notes->info.variables[scope->first_variable + each];
        bool is_ready
            = frame->site >= variable->start && frame->site < variable->end && !is_cleanup;
        Value value = is_ready ? frame_registers(frame)[variable->index] : VALUE_EMPTY;
        // The frame goes on without an object, so this one is only a picture.
        if (is_ready && !value && variable->role == ROLE_ARGUMENTS)
            value = TRY(arguments_create_unmapped(vm, frame));
        TRY(add_variable(listing,
            (FrameVariable) { notes->names[scope->first_variable + each], value, variable->role,
                scope->is_module ? IN_MODULE : IN_FUNCTION, variable->index }));
    }
    return true;
}

static bool add_outer_variables(Listing *listing, const Frame *frame)
{
    Vm *vm = listing->vm;
    const Code *code = frame_code(frame);
    Scope *scope = value_as_function(frame->callee)->scope;
    for (const EvalSite *saved = function_outer_scope(code->info); saved;
         saved = saved_scope_parent(saved), scope = scope->parent)
        TRY(add_saved_variables(listing, saved, scope, NULL, IN_CLOSURE));
    const EvalSite *globals = source_unit_globals(code->script->unit);
    return !globals || add_saved_variables(listing, globals, NULL, code->realm, IN_GLOBALS);
}

static Value *scope_register(Frame *frame, const DebugScope *scope)
{
    bool is_open = scope->saved && frame->site >= scope->start && frame->site < scope->end;
    return is_open ? &frame_registers(frame)[scope->scope_register] : NULL;
}

static Scope *create_empty_scope(Vm *vm, const EvalSite *saved, Scope *parent)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < saved_scope_variable_count(saved); index++)
        count = MAX(count, saved_scope_variable(saved, index).index + 1);
    return scope_create(vm, parent, count, 0);
}

// Optimized code drops a scope that it has no more use for. An inner one may still lead to it.
static bool replace_dropped_scopes(Vm *vm, Frame *frame, const DebugInfo *info)
{
    const Scope *inner = NULL;
    for (uint32_t index = info->scope_count; index--;) {
        Value *place = scope_register(frame, &info->scopes[index]);
        if (place && !*place && inner)
            *place = value_from_cell(inner->parent);
        inner = place ? value_as_cell(*place) : inner;
    }
    Scope *outer = value_as_function(frame->callee)->scope;
    for (uint32_t position = 0; position < info->scope_count; position++) {
        const DebugScope *scope = &info->scopes[position];
        Value *place = scope_register(frame, scope);
        if (place && !*place)
            *place = value_from_cell(TRY(create_empty_scope(vm, scope->saved, outer)));
        outer = place ? value_as_cell(*place) : outer;
    }
    return true;
}

bool debugger_view_frame(Vm *vm, Frame *frame, bool lists_outer, FrameView *view)
{
    const FunctionNotes *notes = TRY(debugger_describe_frame(vm, frame));
    if (!notes)
        THROW(RANGE, "There is not enough memory or stack to look into the frame");
    TRY(replace_dropped_scopes(vm, frame, &notes->info));
    *view = (FrameView) { 0 };
    Listing listing = { vm, view, object_create(vm, NULL) };
    for (uint32_t index = notes->info.scope_count; index--;) {
        const DebugScope *scope = &notes->info.scopes[index];
        if (frame->site < scope->start || frame->site >= scope->end)
            continue;
        TRY(add_register_variables(&listing, frame, notes, scope));
        if (!scope->saved)
            continue;
        Scope *object = value_as_cell(frame_registers(frame)[scope->scope_register]);
        TRY(add_saved_variables(&listing, scope->saved, object, NULL, IN_FUNCTION));
        if (!view->saved) {
            view->saved = scope->saved;
            view->scope = object;
        }
    }
    if (!view->saved) {
        view->saved = function_outer_scope(frame_code(frame)->info);
        view->scope = value_as_function(frame->callee)->scope;
    }
    return !lists_outer || add_outer_variables(&listing, frame);
}

Value debugger_read_variable(const FrameVariable *variable)
{
    return variable->role == ROLE_IMPORT && variable->value ? module_binding_read(variable->value)
                                                            : variable->value;
}

Value debugger_read_this(Vm *vm, const Frame *frame, const FrameView *view)
{
    const Code *code = frame_code(frame);
    int32_t hops;
    uint32_t slot;
    ThisPlace place = function_find_this(code->info, view->saved, &hops, &slot);
    if (place != THIS_IN_FRAME)
        return place == THIS_IN_SCOPE ? scope_above(view->scope, hops)->slots[slot]
                                      : VALUE_UNDEFINED;
    // Sloppy code that never mentions `this` has not converted it.
    Value value = frame->this_value;
    if (!value || code->info->is_strict || code->info->kind == FUNCTION_TOP_LEVEL)
        return value;
    return value_from_cell(value_is_nullish(value) ? code->realm->global : to_object(vm, value));
}
