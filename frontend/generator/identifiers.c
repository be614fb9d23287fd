// Reads, assigns and deletes what an identifier names: a variable, a global or a dynamic binding.
#include "frontend/generator/generator.h"

// The next scope, from this one outward, whose object could hide the variable.
static const Scope *find_dynamic_scope(const Scope *scope, const Variable *variable)
{
    for (; scope; scope = scope->parent) {
        bool is_home = variable && variable->scope == scope;
        if (scope->object && (!is_home || variable->kind == VARIABLE_OWN_NAME))
            return scope;
        if (is_home)
            break;
    }
    return NULL;
}

bool generator_is_dynamic(const Generator *generator, const Use *use)
{
    return generator->scopes->has_dynamic_scope
        && find_dynamic_scope(generator->scope, use->variable);
}

void generate_dynamic_lookup(
    Generator *generator, const Node *node, Register object, Register receiver)
{
    Emitter *out = generator->out;
    const Variable *variable = node->use.variable;
    Register top = out->top, is_found = emitter_allocate(out, 1);
    Label done = { 0 };
    generator_locate(generator, node);
    for (const Scope *scope = generator->scope; (scope = find_dynamic_scope(scope, variable));
         scope = scope->parent) {
        generate_slot_read(generator, scope->object, 0, object);
        if (receiver)
            emit_move(
                out, receiver, scope->kind == SCOPE_WITH ? object : generator_undefined(generator));
        EMIT_RUNTIME(
            out, has_with_binding, is_found, object, constant_of_name(out, node->use.name));
        emit_jump_instruction(out, OP_jump_if_true, &done, is_found, 0);
        if (variable && variable->scope == scope)
            break;
    }
    emit_move(out, object, generator_undefined(generator));
    if (receiver)
        emit_move(out, receiver, object);
    emit_label(out, &done);
    out->top = top;
}

static Operand read_static(Generator *generator, const Node *node, Register hint, bool is_quiet)
{
    Emitter *out = generator->out;
    if (node->use.variable)
        return generate_variable_read(generator, node->use.variable, hint);
    Register value = emitter_choose(out, hint);
    EMIT(out, WITH_FLAGS(OP_get_global, is_quiet ? FLAG_QUIET : 0), value,
        emitter_add_site(out, constant_of_name(out, node->use.name)));
    return value;
}

Operand generate_binding_read(
    Generator *generator, const Node *node, Register object, Register hint, bool is_quiet)
{
    Emitter *out = generator->out;
    generator_locate(generator, node);
    if (!object)
        return read_static(generator, node, hint, is_quiet);
    Register value = emitter_choose(out, hint), top = out->top;
    Label is_static = { 0 }, done = { 0 };
    emit_jump_if_type(out, object, TEST_UNDEFINED, true, &is_static);
    EMIT_RUNTIME(out, get_with_binding, value, object, constant_of_name(out, node->use.name),
        constant_of_boolean(out, generator->is_strict));
    emit_jump(out, &done);
    emit_label(out, &is_static);
    emit_move(out, value, read_static(generator, node, value, is_quiet));
    emit_label(out, &done);
    out->top = top;
    return value;
}

static void write_static(Generator *generator, const Node *node, Operand value)
{
    Emitter *out = generator->out;
    const Variable *variable = node->use.variable;
    if (!variable)
        return EMIT(out, generator_strict_code(generator, OP_put_global), value,
            emitter_add_site(out, constant_of_name(out, node->use.name)));
    if (!generate_assignment_check(generator, variable))
        return;
    bool is_own_name = variable->kind == VARIABLE_OWN_NAME;
    if (variable->kind >= VARIABLE_CONST || (is_own_name && generator->is_strict))
        emit_throw_error_about(
            out, RUNTIME_throw_type_error, "Assignment to the constant '%s'", variable->name->text);
    else if (!is_own_name)
        generate_variable_write(generator, variable, value);
}

void generate_binding_write(Generator *generator, const Node *node, Register object, Operand value)
{
    Emitter *out = generator->out;
    Label is_static = { 0 }, done = { 0 };
    generator_locate(generator, node);
    if (object) {
        emit_jump_if_type(out, object, TEST_UNDEFINED, true, &is_static);
        EMIT_RUNTIME(out, put_with_binding, ANY_REGISTER, object,
            constant_of_name(out, node->use.name), value,
            constant_of_boolean(out, generator->is_strict));
        emit_jump(out, &done);
        emit_label(out, &is_static);
    }
    write_static(generator, node, value);
    emit_label(out, &done);
}

Operand generate_identifier(Generator *generator, const Node *node, Register hint, bool is_quiet)
{
    Emitter *out = generator->out;
    if (node->kind != NODE_IDENTIFIER || !generator_is_dynamic(generator, &node->use))
        return generate_binding_read(generator, node, ANY_REGISTER, hint, is_quiet);
    Register value = emitter_choose(out, hint), object = emitter_allocate(out, 1);
    generate_dynamic_lookup(generator, node, object, ANY_REGISTER);
    generate_binding_read(generator, node, object, value, is_quiet);
    out->top = object;
    return value;
}

void generate_identifier_deletion(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Operand name = constant_of_name(out, node->use.name);
    Label is_static = { 0 }, done = { 0 };
    if (generator_is_dynamic(generator, &node->use)) {
        Register object = emitter_allocate(out, 1);
        generate_dynamic_lookup(generator, node, object, ANY_REGISTER);
        emit_jump_if_type(out, object, TEST_UNDEFINED, true, &is_static);
        EMIT(out, OP_delete, destination, object, name, emitter_add_site(out, SITE_HAS_NO_NAME));
        emit_jump(out, &done);
        emit_label(out, &is_static);
    }
    if (node->use.variable)
        emit_move(out, destination, constant_of_boolean(out, false));
    else
        EMIT_RUNTIME(out, delete_global, destination, name);
    emit_label(out, &done);
}

Register generator_plain_register(const Generator *generator, const Node *node)
{
    const Variable *variable = node->kind == NODE_IDENTIFIER ? node->use.variable : NULL;
    if (!variable || variable->is_captured || variable->kind >= VARIABLE_CONST
        || variable->kind == VARIABLE_OWN_NAME || !generator_is_initialized(variable)
        || generator_is_dynamic(generator, &node->use))
        return ANY_REGISTER;
    return variable->index;
}
