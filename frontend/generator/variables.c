// Gives variables their registers and slots, and reads and writes them.
#include "frontend/generator/generator.h"

Register generator_scope_register(const Generator *generator, const Scope *scope)
{
    return !scope || scope->is_outer ? generator->outer_scope : scope->scope_register;
}

static bool may_be_read_unassigned(const Generator *generator, const Variable *variable)
{
    if (variable->first_use == NO_POSITION)
        return false;
    return !variable->initialized_scope || generator->scopes->has_dynamic_scope
        || variable->first_use < variable->initialized_position
        || variable->last_use >= variable->initialized_scope->end;
}

static void allocate_register(Generator *generator, Variable *variable)
{
    Emitter *out = generator->out;
    variable->index = emitter_allocate(out, 1);
    if (variable->kind == VARIABLE_VAR || variable->kind == VARIABLE_HOISTED_BLOCK_FUNCTION) {
        if (generator->is_debuggable || may_be_read_unassigned(generator, variable)) {
            emit_move(out, variable->index, generator_undefined(generator));
            NOTE(out, ready, variable, variable->scope);
        }
        emitter_make_live(out, variable->index);
    } else if (variable->has_dead_zone && variable->scope->kind == SCOPE_SWITCH) {
        emit_move(out, variable->index, constant_of_kind(out, CONSTANT_EMPTY));
        NOTE(out, ready, variable, variable->scope);
        emitter_make_live(out, variable->index);
    }
}

void generate_scope_entry(Generator *generator, Scope *scope)
{
    Emitter *out = generator->out;
    Register parent = generator_scope_register(generator, generator->scope);
    ASSERT(scope->parent == generator->scope);
    generator->scope = scope;
    scope->epoch = ++generator->epoch;
    scope->scope_register = parent;
    if (scope->saved && scope->kind != SCOPE_MODULE) {
        scope->scope_register = emitter_allocate(out, 1);
        EMIT(out, OP_new_scope, scope->scope_register, parent, (int32_t)scope->saved->slot_count,
            (int32_t)scope->saved->undefined_slot_count);
    }
    NOTE(out, open_scope, scope);
    // A function's parameters and hidden variables already have their places in the frame.
    bool keeps_places = scope->kind <= SCOPE_PARAMETERS;
    for (Variable *variable = scope->variables; variable; variable = variable->next) {
        if (!variable->is_captured && !variable->is_outside && !(keeps_places && variable->index))
            allocate_register(generator, variable);
    }
}

void generate_scope_exit(Generator *generator)
{
    NOTE(generator->out, close_scope, generator->scope);
    generator->scope = generator->scope->parent;
}

Variable *generator_find_outer(Generator *generator, Scope *scope, TokenKind word)
{
    return scopes_find_from_outer(
        generator->scopes, scope, name_of_word(generator->scopes->names, word));
}

void generate_slot_read(
    Generator *generator, const Variable *variable, int32_t offset, Register destination)
{
    EMIT(generator->out, WITH_FLAGS(OP_get_scoped, variable->is_set_once ? FLAG_SET_ONCE : 0),
        destination, generator_scope_register(generator, variable->scope),
        (int32_t)variable->scope->hops, variable->index + offset);
}

void generate_slot_write(
    Generator *generator, const Variable *variable, int32_t offset, Operand value)
{
    EMIT(generator->out, OP_put_scoped, value, generator_scope_register(generator, variable->scope),
        (int32_t)variable->scope->hops, variable->index + offset);
}

bool generator_is_initialized(const Variable *variable)
{
    return !variable->has_dead_zone
        || (!variable->scope->is_outer && variable->initialized_epoch == variable->scope->epoch);
}

// Code is generated in the order in which it first runs, except across a switch's clauses.
static bool is_surely_uninitialized(const Variable *variable)
{
    return !generator_is_initialized(variable) && !variable->scope->is_outer
        && variable->scope->kind != SCOPE_SWITCH && variable->kind != VARIABLE_HIDDEN;
}

static void check_defined(Generator *generator, const Variable *variable, Operand value)
{
    EMIT(generator->out, OP_check_defined, value, constant_of_name(generator->out, variable->name));
}

Operand generate_variable_read(Generator *generator, const Variable *variable, Register hint)
{
    Emitter *out = generator->out;
    if (is_surely_uninitialized(variable)) {
        check_defined(generator, variable, constant_of_kind(out, CONSTANT_EMPTY));
        return generator_undefined(generator);
    }
    bool is_import = variable->kind == VARIABLE_IMPORT;
    bool needs_check = is_import || !generator_is_initialized(variable);
    Register value = variable->index;
    if (variable->is_captured) {
        value = emitter_choose(out, needs_check ? emitter_as_scratch(out, hint) : hint);
        generate_slot_read(generator, variable, 0, value);
    }
    if (is_import)
        EMIT(out, OP_get_import, value, value);
    if (needs_check)
        check_defined(generator, variable, value);
    return value;
}

bool generate_assignment_check(Generator *generator, const Variable *variable)
{
    Register top = generator->out->top;
    if (!generator_is_initialized(variable))
        generate_variable_read(generator, variable, ANY_REGISTER);
    generator->out->top = top;
    return !is_surely_uninitialized(variable);
}

void generate_variable_write(Generator *generator, const Variable *variable, Operand value)
{
    if (variable->is_captured)
        generate_slot_write(generator, variable, 0, value);
    else
        emit_move(generator->out, variable->index, value);
}

void generator_mark_initialized(Generator *generator, Variable *variable)
{
    variable->initialized_epoch = variable->scope->epoch;
    NOTE(generator->out, ready, variable, variable->scope);
    if (!variable->is_captured)
        emitter_make_live(generator->out, variable->index);
}

void generate_variable_initialization(Generator *generator, Variable *variable, Operand value)
{
    generate_variable_write(generator, variable, value);
    generator_mark_initialized(generator, variable);
}
