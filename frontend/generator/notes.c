// Collects a DebugInfo while a function is generated.
#include "frontend/generator/notes.h"

typedef struct OpenScope {
    const Scope *scope;
    uint32_t index;
} OpenScope;

// About the variable that now owns a register.
typedef struct Readiness {
    uint32_t start; // Zero until it is ready.
    uint32_t until; // The index of a scope.
} Readiness;

struct Notes {
    LIST(uint8_t) marks;
    LIST(DebugLocation) locations;
    LIST(DebugScope) scopes;
    LIST(DebugVariable) variables;
    LIST(OpenScope) open;
    LIST(Readiness) registers;
};

VariableRole variable_role(Text name, VariableKind kind)
{
    if (text_equals(name, word_text(TOKEN_WITH_OBJECT)))
        return ROLE_WITH_OBJECT;
    if (kind == VARIABLE_HIDDEN || kind >= VARIABLE_PRIVATE_FIELD
        || text_equals(name, word_text(TOKEN_DEFAULT_EXPORT)))
        return ROLE_HIDDEN;
    if (kind == VARIABLE_IMPORT || kind == VARIABLE_ARGUMENTS)
        return kind == VARIABLE_IMPORT ? ROLE_IMPORT : ROLE_ARGUMENTS;
    return kind >= VARIABLE_CONST || kind == VARIABLE_OWN_NAME ? ROLE_CONSTANT : ROLE_PLAIN;
}

void notes_start(Emitter *out)
{
    if (out->workspace->context->debug_info)
        out->notes = memset(workspace_allocate(out->workspace, sizeof(Notes)), 0, sizeof(Notes));
}

void notes_entry(Emitter *out)
{
    __auto_type locations = &out->notes->locations;
    if (locations->count && locations->items[locations->count - 1].word_offset == out->words.count)
        locations->count--;
}

void notes_location(Emitter *out, uint32_t position)
{
    notes_entry(out);
    if (out->is_reachable)
        list_append(
            out->workspace, &out->notes->locations, (DebugLocation) { out->words.count, position });
}

void notes_mark_since(Emitter *out, uint32_t start, uint8_t mark)
{
    Notes *notes = out->notes;
    while (notes->marks.count < out->words.count)
        list_append(out->workspace, &notes->marks, 0);
    for (uint32_t offset = start; offset < out->words.count; offset++)
        notes->marks.items[offset] |= mark;
}

static Readiness *readiness_of(Emitter *out, const Variable *variable)
{
    while (out->notes->registers.count <= (uint32_t)variable->index)
        list_append(out->workspace, &out->notes->registers, (Readiness) { 0 });
    return &out->notes->registers.items[variable->index];
}

static bool is_in_register(const Variable *variable)
{
    return !variable->is_captured && !variable->is_outside && variable->index;
}

void notes_open_scope(Emitter *out, const Scope *scope)
{
    Notes *notes = out->notes;
    list_append(out->workspace, &notes->open, (OpenScope) { scope, notes->scopes.count });
    list_append(out->workspace, &notes->scopes,
        (DebugScope) { out->words.count, .saved = scope->saved,
            .scope_register = scope->scope_register, .is_module = scope->kind == SCOPE_MODULE });
}

void notes_ready(Emitter *out, const Variable *variable, const Scope *until)
{
    const Notes *notes = out->notes;
    if (!is_in_register(variable) || readiness_of(out, variable)->start)
        return;
    for (uint32_t depth = notes->open.count; depth--;) {
        if (notes->open.items[depth].scope != until)
            continue;
        *readiness_of(out, variable)
            = (Readiness) { out->words.count, notes->open.items[depth].index };
        return;
    }
}

void notes_close_scope(Emitter *out, const Scope *scope)
{
    Notes *notes = out->notes;
    if (!notes->open.count || notes->open.items[notes->open.count - 1].scope != scope)
        return;
    DebugScope *closed = &notes->scopes.items[notes->open.items[--notes->open.count].index];
    closed->end = out->words.count;
    closed->first_variable = notes->variables.count;
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (!is_in_register(variable))
            continue;
        Readiness *ready = readiness_of(out, variable);
        Text name = variable->name->text;
        list_append(out->workspace, &notes->variables,
            (DebugVariable) { name, (uint32_t)variable->index, ready->start,
                ready->start ? notes->scopes.items[ready->until].end : 0,
                variable_role(name, variable->kind) });
        *ready = (Readiness) { 0 };
    }
    closed->variable_count = notes->variables.count - closed->first_variable;
}

void notes_close_all_scopes(Emitter *out)
{
    while (out->notes->open.count)
        notes_close_scope(out, out->notes->open.items[out->notes->open.count - 1].scope);
}

void notes_finish(Emitter *out)
{
    Notes *notes = out->notes;
    notes_entry(out);
    notes_mark_since(out, out->words.count, 0);
    for (uint32_t index = 0; index < notes->locations.count; index++)
        notes->marks.items[notes->locations.items[index].word_offset] |= MARK_STATEMENT;
    *out->workspace->context->debug_info = (DebugInfo) { notes->marks.items, notes->locations.items,
        notes->scopes.items, notes->variables.items, out->words.count, notes->locations.count,
        notes->scopes.count, notes->variables.count };
}
