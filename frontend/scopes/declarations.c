// Opens scopes and declares variables in them, with the early errors for clashes.
#include "frontend/scopes/scopes.h"

ScopeMark scopes_mark(const Scopes *scopes, uint32_t position)
{
    return (ScopeMark) { position, scopes->uses.count, scopes->links.count, scopes->saved.count };
}

Scope *scopes_open(Scopes *scopes, ScopeKind kind, uint32_t start)
{
    Scope *scope = SCRATCH_NEW(scopes->workspace, Scope);
    scope->parent = scopes->current;
    scope->var_scope = kind <= SCOPE_FUNCTION_BODY ? scope : scope->parent->var_scope;
    scope->kind = kind;
    scope->start = start;
    scope->first_link = scopes->links.count;
    scope->first_block_function = scopes->block_functions.count;
    return scopes->current = scope;
}

// `link` is the place in the name's chain of shadowing variables where this one belongs.
static Variable *variable_add(
    Scopes *scopes, Scope *scope, Variable **link, Name *name, VariableKind kind)
{
    Variable *variable = SCRATCH_NEW(scopes->workspace, Variable);
    variable->name = name;
    variable->scope = scope;
    variable->kind = kind;
    variable->has_dead_zone = kind == VARIABLE_LET || kind == VARIABLE_CONST;
    variable->initialized_position = variable->first_use = NO_POSITION;
    variable->shadowed = *link;
    *link = variable;
    *(scope->variables ? &scope->last_variable->next : &scope->variables) = variable;
    return scope->last_variable = variable;
}

static _Noreturn void fail_redeclared(Scopes *scopes, const Name *name, uint32_t position)
{
    workspace_fail_about(scopes->workspace, position, "'%s' has already been declared", name->text);
}

static bool clashes_with_lexical(const Variable *existing, const Scope *scope)
{
    if (existing->scope == scope)
        return true;
    if (existing->scope == scope->parent
        && (scope->kind == SCOPE_CATCH_BODY || scope->kind == SCOPE_FUNCTION_BODY))
        return true;
    // A var that was hoisted through this scope.
    return existing->scope == scope->var_scope && existing->declared_position >= scope->start;
}

Variable *scopes_declare(Scopes *scopes, Name *name, VariableKind kind, uint32_t position)
{
    Scope *scope = scopes->current;
    Variable *existing = name->variable;
    if (existing && existing->scope == scope && kind == VARIABLE_BLOCK_FUNCTION
        && existing->kind == kind)
        return existing;
    // A var may lie under the catch parameters that it was hoisted past.
    while (existing && existing->kind == VARIABLE_CATCH_PARAMETER
        && !clashes_with_lexical(existing, scope))
        existing = existing->shadowed;
    if (existing && clashes_with_lexical(existing, scope))
        fail_redeclared(scopes, name, position);
    Variable *variable = variable_add(scopes, scope, &name->variable, name, kind);
    variable->declared_position = position;
    return variable;
}

Variable *scopes_declare_var(Scopes *scopes, Name *name, VariableKind kind, uint32_t position)
{
    Scope *scope = scopes->current->var_scope;
    Variable **link = &name->variable;
    for (; *link && (*link)->scope->var_scope == scope; link = &(*link)->shadowed) {
        if ((*link)->kind >= VARIABLE_LET)
            fail_redeclared(scopes, name, position);
        if ((*link)->scope == scope)
            break;
    }
    Variable *variable = *link;
    if (!variable || variable->scope != scope) {
        variable = variable_add(scopes, scope, link, name, kind);
    } else {
        variable->is_reassigned = true;
        variable->use_flags |= kind == VARIABLE_VAR ? 0 : USE_ASSIGNS;
    }
    if (kind == VARIABLE_FUNCTION && variable->kind == VARIABLE_VAR)
        variable->kind = kind;
    variable->declared_position = position;
    return variable;
}

Variable *scopes_declare_if_used(
    Scopes *scopes, Name *name, VariableKind kind, bool is_visible_to_eval)
{
    if (scopes_declared_here(scopes, name) || !(is_visible_to_eval || scopes_is_used(scopes, name)))
        return NULL;
    return variable_add(scopes, scopes->current, &name->variable, name, kind);
}

// Whether a sloppy eval's var would be hoisted past a binding that forbids it.
static bool clashes_around_eval(Scopes *scopes, const Name *name)
{
    const Scope *var_scope = scopes_eval_var_scope(scopes);
    for (const Scope *scope = scopes->outer; scope; scope = scope->parent) {
        const SavedVariable *found = saved_scope_find(scope->saved, name->text);
        if (found
            && (found->kind >= VARIABLE_LET
                || (scope->kind == SCOPE_PARAMETERS && found->kind != VARIABLE_OWN_NAME)))
            return true;
        if (scope == var_scope)
            break;
    }
    return false;
}

void scopes_check_eval_variables(Scopes *scopes)
{
    for (Variable *variable = scopes->current->variables; variable; variable = variable->next) {
        if (variable->is_outside && clashes_around_eval(scopes, variable->name))
            fail_redeclared(scopes, variable->name, variable->declared_position);
    }
}

static bool prevents_hoisting(Scopes *scopes, const BlockFunction *function)
{
    const Scope *scope = scopes->current;
    const Variable *existing = function->name->variable;
    if (function->scope == scope)
        return false;
    if (existing && existing->scope == scope && existing->kind >= VARIABLE_LET)
        return true;
    if (scope->kind == SCOPE_EVAL)
        return clashes_around_eval(scopes, function->name);
    if (scope->kind != SCOPE_FUNCTION && scope->kind != SCOPE_FUNCTION_BODY)
        return false;
    const Scope *parameters = scope->kind == SCOPE_FUNCTION ? scope : scope->parent;
    if (existing && existing->scope != parameters)
        existing = existing->scope == scope ? existing->shadowed : NULL;
    return function->name->word == TOKEN_ARGUMENTS
        || (existing && existing->scope == parameters && existing->kind == VARIABLE_PARAMETER);
}

// ECMA-262 #sec-block-level-function-declarations-web-legacy-compatibility-semantics
void scopes_hoist_block_functions(Scopes *scopes)
{
    Scope *scope = scopes->current;
    uint32_t kept = scope->first_block_function;
    for (uint32_t i = kept; i < scopes->block_functions.count; i++) {
        BlockFunction function = scopes->block_functions.items[i];
        if (prevents_hoisting(scopes, &function))
            continue;
        if (scope != scope->var_scope) {
            scopes->block_functions.items[kept++] = function;
            continue;
        }
        *function.hoisted = scopes_declare_var(
            scopes, function.name, VARIABLE_HOISTED_BLOCK_FUNCTION, function.scope->start);
        (*function.hoisted)->initialized_scope = NULL;
    }
    scopes->block_functions.count = kept;
}
