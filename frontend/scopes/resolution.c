// Closes scopes, binding the uses inside them and finding which variables are captured.
#include "frontend/scopes/scopes.h"

typedef struct InnerUse {
    struct InnerUse *previous;
    uint32_t position;
    bool reassigns;
} InnerUse;

enum { LONGEST_ASSIGNMENT_SEARCH = 64 };

bool scopes_is_used_by_closure(const Scopes *scopes, const Name *name)
{
    if (scopes->is_loading)
        return name->inner_uses && name->inner_uses->position >= scopes->current->start;
    const SavedScope *saved = scopes_saved_for_current(scopes);
    return saved && saved_scope_find(saved, name->text);
}

bool scopes_is_used(const Scopes *scopes, const Name *name)
{
    return (name->uses && name->uses->position >= scopes->current->start)
        || scopes_is_used_by_closure(scopes, name);
}

// A var's declaration has USE_ASSIGNS alone.
static bool use_reassigns(const Use *use)
{
    return (use->flags & USE_ASSIGNS) && use->flags != USE_ASSIGNS;
}

static void bind_uses(Scopes *scopes, Variable *variable)
{
    Name *name = variable->name;
    uint32_t start = variable->scope->start;
    Use *use = name->uses;
    for (; use && use->position >= start; use = use->previous) {
        use->variable = variable;
        variable->use_flags |= use->flags;
        variable->is_reassigned |= use_reassigns(use);
        variable->last_use = MAX(variable->last_use, use->position);
        // The name in a var's own declaration is not a read.
        if (use->flags != USE_ASSIGNS)
            variable->first_use = use->position;
    }
    name->uses = use;
    while (name->inner_uses && name->inner_uses->position >= start) {
        InnerUse *inner = name->inner_uses;
        name->inner_uses = inner->previous;
        inner->previous = scopes->free_inner_uses;
        scopes->free_inner_uses = inner;
        variable->is_captured = true;
        variable->is_reassigned |= inner->reassigns;
    }
}

static void find_variables_set_once(Scope *scope)
{
    // An arguments object sets parameters, and a body's var may start as a copy of one.
    uint32_t kinds = ~(1u << VARIABLE_HOISTED_BLOCK_FUNCTION | 1u << VARIABLE_ARGUMENTS
        | 1u << VARIABLE_HIDDEN | 1u << VARIABLE_CATCH_PARAMETER | 1u << VARIABLE_BLOCK_FUNCTION);
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->name->word == TOKEN_ARGUMENTS)
            kinds &= ~(1u << VARIABLE_PARAMETER | 1u << variable->kind);
    }
    if (scope->kind == SCOPE_FUNCTION_BODY)
        kinds &= ~(1u << VARIABLE_VAR | 1u << VARIABLE_FUNCTION);
    for (Variable *variable = scope->variables; variable; variable = variable->next)
        variable->is_set_once = !variable->is_reassigned && kinds >> variable->kind & 1;
}

static void save_if_needed(Scopes *scopes, Scope *scope, SyntaxContext context)
{
    bool contains_eval = scopes->eval_end > scope->start;
    // An eval learns what syntax is allowed from a saved scope, so one is kept where that changes.
    bool is_needed = scope->kind == SCOPE_MODULE
        || (contains_eval && (scope->kind <= SCOPE_PARAMETERS || scope->kind == SCOPE_CLASS));
    bool keeps_all = contains_eval || scopes_keep_everything(scopes);
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        variable->is_captured |= keeps_all && !variable->is_outside;
        is_needed |= variable->is_captured;
    }
    if (!is_needed)
        return;
    if (!keeps_all)
        find_variables_set_once(scope);
    SavedScope *saved = scopes_save(scopes, scope, context);
    while (scopes->links.count > scope->first_link)
        *scopes->links.items[--scopes->links.count] = saved;
    list_append(scopes->workspace, &scopes->links, &saved->parent);
    list_append(scopes->workspace, &scopes->saved, saved);
    scope->saved = saved;
}

static void recall_captures(Scopes *scopes, Scope *scope)
{
    scope->saved = scopes_saved_for_current(scopes);
    if (!scope->saved)
        return;
    scopes->next_saved = scope->saved->next;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        const SavedVariable *saved = saved_scope_find(scope->saved, variable->name->text);
        if (saved) {
            variable->is_captured = true;
            variable->is_set_once = saved->is_set_once;
            variable->index = (int32_t)saved->slot;
        }
    }
}

void scopes_close(Scopes *scopes, uint32_t end, SyntaxContext context)
{
    Scope *scope = scopes->current;
    if (scopes->block_functions.count > scope->first_block_function)
        scopes_hoist_block_functions(scopes);
    scope->end = end;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        variable->name->variable = variable->shadowed;
        if (!variable->is_outside)
            bind_uses(scopes, variable);
    }
    scopes->has_dynamic_scope |= scope->object != NULL;
    if (scopes->is_loading)
        save_if_needed(scopes, scope, context);
    else
        recall_captures(scopes, scope);
    scopes->current = scope->parent;
}

static void add_inner_use(Scopes *scopes, const Use *use, uint32_t function_start)
{
    Name *name = use->name;
    if (name->inner_uses && name->inner_uses->position >= function_start) {
        name->inner_uses->reassigns |= use_reassigns(use);
        return;
    }
    InnerUse *inner = scopes->free_inner_uses;
    if (inner)
        scopes->free_inner_uses = inner->previous;
    else
        inner = workspace_allocate(scopes->workspace, sizeof(InnerUse));
    *inner = (InnerUse) { name->inner_uses, use->position, use_reassigns(use) };
    name->inner_uses = inner;
}

void scopes_end_function(Scopes *scopes, FunctionRecord *function, ScopeMark mark)
{
    while (scopes->saved.count > mark.saved_count) {
        SavedScope *saved = scopes->saved.items[--scopes->saved.count];
        saved->function = function;
        saved->next = function->first_scope;
        function->first_scope = saved;
    }
    list_append(scopes->workspace, &scopes->links, &function->outer_scope);
    if (function->syntax == SYNTAX_TOP_LEVEL) {
        while (scopes->links.count)
            *scopes->links.items[--scopes->links.count]
                = scopes->outer ? scopes->outer->saved : NULL;
        return;
    }
    while (scopes->uses.count > mark.use_count) {
        const Use *use = scopes->uses.items[--scopes->uses.count];
        if (!use->variable) {
            use->name->uses = use->previous;
            add_inner_use(scopes, use, mark.position);
        }
    }
}

static void check_private_names(Scopes *scopes)
{
    const Name *earliest = NULL;
    uint32_t earliest_position = NO_POSITION;
    for (uint32_t i = 0; i < scopes->names->capacity; i++) {
        Name *name = scopes->names->entries[i].name;
        if (!name || !(name->uses || name->inner_uses) || text_at(name->text, 0) != '#')
            continue;
        uint32_t position = name->uses ? name->uses->position : name->inner_uses->position;
        if (position < earliest_position && !scopes_find_from_outer(scopes, scopes->outer, name)) {
            earliest = name;
            earliest_position = position;
        }
    }
    if (earliest)
        workspace_fail_about(scopes->workspace, earliest_position,
            "The private name '%s' is not declared in an enclosing class", earliest->text);
}

void scopes_resolve_remaining(Scopes *scopes)
{
    if (scopes->is_loading)
        check_private_names(scopes);
    if (!scopes->outer)
        return;
    for (uint32_t i = 0; i < scopes->uses.count; i++) {
        Name *name = scopes->uses.items[i]->name;
        if (!name->uses)
            continue;
        Variable *variable = scopes_find_from_outer(scopes, scopes->outer, name);
        scopes->uses_outer_scope |= variable != NULL;
        for (; name->uses; name->uses = name->uses->previous)
            name->uses->variable = variable;
    }
}

bool scopes_may_assign(const Scopes *scopes, const Variable *variable, uint32_t start, uint32_t end)
{
    if (!(variable->use_flags & USE_ASSIGNS) || start >= end)
        return false;
    Use *const *uses = scopes->uses.items;
    uint32_t low = 0, high = scopes->uses.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (uses[middle]->position < start)
            low = middle + 1;
        else
            high = middle;
    }
    for (uint32_t i = low; i < scopes->uses.count && uses[i]->position < end; i++) {
        if (i - low == LONGEST_ASSIGNMENT_SEARCH
            || (uses[i]->variable == variable && uses[i]->flags & USE_ASSIGNS))
            return true;
    }
    return false;
}
