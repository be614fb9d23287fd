// Describes functions and saved scopes to a debugger.
#include "frontend/debug_info.h"

#include "frontend/generator/notes.h"

// A top level cannot be parsed alone, so the text is loaded into a twin of the unit.
static bool describe_top_level(CompileContext *context, SourceUnit *unit, DebugInfo *info)
{
    const FunctionRecord *record = unit->top_level;
    SourceOptions options = { unit->kind, .is_strict = record->info.is_strict,
        .may_await = record->info.is_async, .eval_site = record->outer_scope };
    Bytecode bytecode;
    context->is_for_debugger = record->is_debuggable;
    SourceUnit *twin = source_unit_load(context, unit->text, &options, &bytecode);
    if (!twin)
        return false;
    // The twin is about to go, so its links are free to point at the scopes that stay.
    const SavedScope *original = record->first_scope;
    for (const SavedScope *copy = twin->top_level->first_scope; copy; copy = copy->next) {
        ((SavedScope *)copy)->parent = original;
        original = original->next;
    }
    for (uint32_t index = 0; index < info->scope_count; index++) {
        DebugScope *scope = &info->scopes[index];
        scope->saved = scope->saved ? scope->saved->parent : NULL;
    }
    source_unit_release(twin);
    return true;
}

bool source_unit_describe(
    CompileContext *context, SourceUnit *unit, FunctionInfo *function, DebugInfo *info)
{
    Bytecode bytecode;
    context->debug_info = info;
    return function->kind == FUNCTION_TOP_LEVEL
        ? describe_top_level(context, unit, info)
        : source_unit_compile(context, unit, function, &bytecode);
}

static bool overlaps(const FunctionRecord *record, uint32_t start, uint32_t end)
{
    if (record->syntax == SYNTAX_TOP_LEVEL)
        return true;
    if (record->syntax != SYNTAX_INITIALIZER)
        return record->parse_start < end && record->parse_end > start;
    for (const FunctionRecord *piece = record->next_piece; piece; piece = piece->next_piece) {
        if (overlaps(piece, start, end))
            return true;
    }
    return false;
}

void source_unit_visit_functions(
    SourceUnit *unit, uint32_t start, const uint32_t *end, FunctionVisitor visit, void *data)
{
    bool is_climbing = false;
    for (FunctionRecord *record = unit->top_level; record;) {
        bool is_wanted = overlaps(record, start, *end);
        if (is_wanted && !is_climbing && record->first_child) {
            record = record->first_child;
            continue;
        }
        if (is_wanted && record->syntax < SYNTAX_FIELD)
            visit(&record->info, data);
        is_climbing = !record->next_sibling;
        record = is_climbing ? record->parent : record->next_sibling;
    }
}

const EvalSite *function_outer_scope(const FunctionInfo *function)
{
    return ((const FunctionRecord *)function)->outer_scope;
}

const EvalSite *source_unit_globals(const SourceUnit *unit)
{
    return unit->globals;
}

const EvalSite *saved_scope_parent(const EvalSite *scope)
{
    return scope->parent;
}

bool saved_scope_is_module(const EvalSite *scope)
{
    return scope->kind == SCOPE_MODULE;
}

uint32_t saved_scope_variable_count(const EvalSite *scope)
{
    return scope->variable_count;
}

DebugVariable saved_scope_variable(const EvalSite *scope, uint32_t index)
{
    const SavedVariable *variable = &scope->variables[index];
    return (DebugVariable) { variable->name, variable->slot,
        .role = variable_role(variable->name, variable->kind) };
}

// The function that gives this one its `this` and `super`.
static const FunctionRecord *find_owner(const FunctionInfo *function)
{
    const FunctionRecord *record = (const FunctionRecord *)function;
    while (record->syntax == SYNTAX_ARROW)
        record = record->parent;
    return record;
}

ThisPlace function_find_this(
    const FunctionInfo *function, const EvalSite *innermost, int32_t *hops, uint32_t *slot)
{
    const FunctionRecord *owner = find_owner(function);
    bool is_direct_eval = owner->syntax == SYNTAX_TOP_LEVEL && owner->outer_scope;
    *hops = 0;
    for (const SavedScope *scope = innermost; scope; scope = scope->parent, ++*hops) {
        const SavedVariable *variable = saved_scope_find(scope, word_text(TOKEN_THIS));
        if (variable && (is_direct_eval || scope->function == owner)) {
            *slot = variable->slot;
            return THIS_IN_SCOPE;
        }
    }
    return &owner->info == function ? THIS_IN_FRAME : THIS_NOT_KEPT;
}

// A method has a home object only if it uses `super`, and the next one out would be the wrong one.
static SyntaxContext context_of_pause(const FunctionInfo *function)
{
    const FunctionRecord *owner = find_owner(function);
    const SavedScope *around = owner->outer_scope;
    bool has_home = around && around->kind == SCOPE_METHOD && around->function == owner->parent;
    bool has_new_target = &owner->info == function && function->kind != FUNCTION_TOP_LEVEL;
    return (has_home ? CONTEXT_SUPER_PROPERTY : 0) | (has_new_target ? CONTEXT_NEW_TARGET : 0);
}

const SavedScope *scopes_save_paused(
    Scopes *scopes, const PausedFunction *paused, const SavedScope *parent)
{
    uint32_t count = PAUSED_FIRST_COPY_SLOT + paused->copy_count;
    SavedScope *saved = workspace_allocate_in_unit(
        scopes->workspace, sizeof(SavedScope) + count * sizeof(SavedVariable));
    saved->parent = parent;
    saved->kind = SCOPE_BLOCK;
    saved->context = context_of_pause(paused->function);
    saved->variable_count = saved->slot_count = count;
    for (uint32_t slot = 0; slot < count; slot++) {
        SavedVariable *variable = &saved->variables[slot];
        *variable
            = (SavedVariable) { word_text(slot == PAUSED_THIS_SLOT ? TOKEN_THIS : TOKEN_NEW_TARGET),
                  slot, NO_POSITION, VARIABLE_HIDDEN, .has_dead_zone = true };
        if (slot < PAUSED_FIRST_COPY_SLOT)
            continue;
        const DebugVariable *copy = &paused->copies[slot - PAUSED_FIRST_COPY_SLOT];
        variable->name = workspace_keep_text(scopes->workspace, copy->name);
        variable->kind = copy->role == ROLE_CONSTANT ? VARIABLE_CONST : VARIABLE_VAR;
    }
    saved_scope_sort(saved);
    return saved;
}
