// Keeps the captured variables of a scope in the unit, and finds them again for inner functions.
#include "frontend/scopes/scopes.h"

#include <stdlib.h>

// Lengths come first because they settle most comparisons.
static int compare_names(const void *left_pointer, const void *right_pointer)
{
    const Text *left = left_pointer, *right = right_pointer;
    if (left->length != right->length)
        return left->length < right->length ? -1 : 1;
    return text_compare(*left, *right);
}

_Static_assert(offsetof(SavedVariable, name) == 0, "compare_names reads a variable as its name");

static void save_variables(Scopes *scopes, Scope *scope, SavedScope *saved, bool has_dead_zone)
{
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (!variable->is_captured || variable->has_dead_zone != has_dead_zone)
            continue;
        variable->index = (int32_t)saved->slot_count;
        saved->variables[saved->variable_count++] = (SavedVariable) {
            .name = workspace_keep_text(scopes->workspace, variable->name->text),
            .slot = saved->slot_count,
            .initialized_position
            = scope->kind == SCOPE_SWITCH ? NO_POSITION : variable->initialized_position,
            .kind = variable->kind,
            .has_dead_zone = has_dead_zone,
            .is_set_once = variable->is_set_once,
        };
        saved->slot_count += variable->kind >= VARIABLE_PRIVATE_METHOD ? PRIVATE_METHOD_SLOTS : 1;
    }
}

void saved_scope_sort(SavedScope *saved)
{
    qsort(saved->variables, saved->variable_count, sizeof(SavedVariable), compare_names);
}

SavedScope *scopes_save(Scopes *scopes, Scope *scope, SyntaxContext context)
{
    size_t count = 0;
    for (const Variable *variable = scope->variables; variable; variable = variable->next)
        count += variable->is_captured;
    SavedScope *saved = workspace_allocate_in_unit(
        scopes->workspace, sizeof(SavedScope) + count * sizeof(SavedVariable));
    saved->start = scope->start;
    saved->kind = scope->kind;
    saved->context = context;
    saved->is_dynamic = scope->object != NULL;
    save_variables(scopes, scope, saved, false);
    saved->undefined_slot_count = saved->slot_count;
    save_variables(scopes, scope, saved, true);
    saved_scope_sort(saved);
    return saved;
}

const SavedScope *scopes_save_globals(Scopes *scopes, Scope *scope)
{
    for (Variable *variable = scope->variables; variable; variable = variable->next)
        variable->is_captured = true;
    const SavedScope *saved = scopes_save(scopes, scope, 0);
    for (Variable *variable = scope->variables; variable; variable = variable->next)
        variable->is_captured = false;
    return saved;
}

const SavedScope *scopes_saved_for_current(const Scopes *scopes)
{
    const SavedScope *saved = scopes->next_saved;
    const Scope *scope = scopes->current;
    return saved && saved->start == scope->start && saved->kind == scope->kind ? saved : NULL;
}

const SavedVariable *saved_scope_find(const SavedScope *saved, Text name)
{
    return bsearch(
        &name, saved->variables, saved->variable_count, sizeof(SavedVariable), compare_names);
}

// Moves `function` out to the one directly inside the scope's owner, or to NULL across an eval.
static uint32_t find_closure_position(const SavedScope *saved, const FunctionRecord **function)
{
    while (*function && (*function)->parent != saved->function)
        *function = (*function)->parent;
    const FunctionRecord *child = *function;
    if (!child || (child->syntax == SYNTAX_DECLARATION && child->outer_scope == saved))
        return 0;
    return child->parse_start;
}

void scopes_restore_outer(Scopes *scopes, const SavedScope *saved, const FunctionRecord *function)
{
    Scope **link = &scopes->outer;
    for (uint32_t hops = 0; saved; saved = saved->parent, hops++) {
        Scope *scope = *link = SCRATCH_NEW(scopes->workspace, Scope);
        scope->saved = saved;
        scope->kind = saved->kind;
        scope->is_outer = true;
        scope->hops = hops;
        scope->closure_position = find_closure_position(saved, &function);
        if (saved->is_dynamic) {
            TokenKind word = saved->kind == SCOPE_WITH ? TOKEN_WITH_OBJECT : TOKEN_EVAL_VARIABLES;
            scope->object = scopes_find_in_outer(scopes, scope, name_of_word(scopes->names, word));
            scopes->has_dynamic_scope = scopes->uses_outer_scope = true;
        }
        link = &scope->parent;
    }
    scopes->current = scopes->outer;
}

Variable *scopes_find_in_outer(Scopes *scopes, Scope *scope, Name *name)
{
    const SavedVariable *saved = saved_scope_find(scope->saved, name->text);
    if (!saved)
        return NULL;
    Variable *variable = SCRATCH_NEW(scopes->workspace, Variable);
    variable->name = name;
    variable->scope = scope;
    variable->kind = saved->kind;
    variable->is_set_once = saved->is_set_once;
    variable->index = (int32_t)saved->slot;
    variable->is_captured = true;
    variable->has_dead_zone
        = saved->has_dead_zone && scope->closure_position < saved->initialized_position;
    return variable;
}

Variable *scopes_find_from_outer(Scopes *scopes, Scope *scope, Name *name)
{
    for (; scope; scope = scope->parent) {
        Variable *variable = scopes_find_in_outer(scopes, scope, name);
        if (variable)
            return variable;
    }
    return NULL;
}

Scope *scopes_eval_var_scope(const Scopes *scopes)
{
    Scope *scope = scopes->outer;
    while (scope && (!scope->object || scope->kind == SCOPE_WITH))
        scope = scope->parent;
    return scope;
}
