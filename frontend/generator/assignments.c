// Generates assignments, increments and decrements.
#include "frontend/generator/generator.h"

// Strict code may not assign a global that was missing before the value was evaluated. One that
// the script itself declares cannot be, and a constant or a variable cannot create one.
static bool needs_early_global_check(Generator *generator, const Node *node)
{
    const Use *use = &node->target->use;
    if (!generator->is_strict || node->target->kind != NODE_IDENTIFIER || use->variable
        || node->value->kind <= NODE_KEYWORD_VALUE || node->value->kind == NODE_FUNCTION
        || generator_is_dynamic(generator, use))
        return false;
    const SavedScope *globals = generator->out->workspace->unit->globals;
    return !globals || !saved_scope_find(globals, use->name->text);
}

static Operand assign_undeclared_global(Generator *generator, const Node *node, Register hint)
{
    Emitter *out = generator->out;
    Name *name = node->target->use.name;
    Register existed = emitter_allocate(out, 1);
    Label store = { 0 };
    generator_locate(generator, node->target);
    EMIT_RUNTIME(out, has_global, existed, constant_of_name(out, name));
    Operand value = generate_value(generator, node->value, hint);
    emit_jump_instruction(out, OP_jump_if_true, &store, existed, 0);
    generator_locate(generator, node->target);
    emit_throw_error_about(out, RUNTIME_throw_reference_error, "%s is not defined", name->text);
    emit_label(out, &store);
    generate_binding_write(generator, node->target, ANY_REGISTER, value);
    return value;
}

static Operand assign_plainly(Generator *generator, const Node *node, Register hint)
{
    Register home = generator_plain_register(generator, node->target);
    if (home) {
        generate_into(generator, node->value, home);
        return home;
    }
    if (node_is_pattern(node->target)) {
        Register value = emitter_choose(generator->out, hint);
        generate_into(generator, node->value, value);
        generate_pattern(generator, node->target, BIND_ASSIGN, value, node->value);
        return value;
    }
    if (needs_early_global_check(generator, node))
        return assign_undeclared_global(generator, node, hint);
    Reference reference = generate_reference(generator, node->target, ANY_REGISTER, node->end);
    Operand value = generate_value(generator, node->value, hint);
    generate_reference_write(generator, &reference, value);
    return value;
}

static Operand assign_logically(Generator *generator, const Node *node, Register hint)
{
    Emitter *out = generator->out;
    Register result
        = generator_plain_register(generator, node->target) ?: emitter_choose(out, hint);
    Label done = { 0 };
    Reference reference = generate_reference(generator, node->target, ANY_REGISTER, node->end);
    generate_key_conversion(generator, &reference);
    emit_move(out, result, generate_reference_read(generator, &reference, result));
    generate_short_circuit(generator, node->op, result, &done);
    generate_into(generator, node->value, result);
    generate_reference_write(generator, &reference, result);
    emit_label(out, &done);
    return result;
}

static Operand assign_arithmetically(Generator *generator, const Node *node, Register hint)
{
    Emitter *out = generator->out;
    Register home = generator_plain_register(generator, node->target);
    Register result = home ? home : emitter_choose(out, hint);
    Reference reference = generate_reference(generator, node->target, ANY_REGISTER, node->end);
    generate_key_conversion(generator, &reference);
    Operand left = result;
    if (home)
        left = generate_operand(generator, node->target, ANY_REGISTER, node->end);
    else
        emit_move(out, result, generate_reference_read(generator, &reference, result));
    Operand right = generate_value(generator, node->value, ANY_REGISTER);
    generator_locate(generator, node);
    EMIT(out, arithmetic_opcode(node->op), result, left, right);
    generate_reference_write(generator, &reference, result);
    return result;
}

// Frees the temporaries from `top` up, but for the result.
static Operand keep_result(Emitter *out, Register top, Operand result)
{
    out->top = MAX(top, result + 1);
    return result;
}

Operand generate_assignment(Generator *generator, const Node *node, Register hint)
{
    Emitter *out = generator->out;
    Register top = out->top, scratch = emitter_as_scratch(out, hint);
    return keep_result(out, top,
        !node->op                        ? assign_plainly(generator, node, scratch)
            : token_is_logical(node->op) ? assign_logically(generator, node, scratch)
                                         : assign_arithmetically(generator, node, scratch));
}

Operand generate_update(Generator *generator, const Node *node, Register hint, bool wants_old_value)
{
    Emitter *out = generator->out;
    Register top = out->top;
    Register home = generator_plain_register(generator, node->target);
    Register result
        = home && !wants_old_value ? home : emitter_choose(out, emitter_as_scratch(out, hint));
    Reference reference = generate_reference(generator, node->target, ANY_REGISTER, node->end);
    generate_key_conversion(generator, &reference);
    Operand value = generate_reference_read(generator, &reference, result);
    Register updated = result;
    generator_locate(generator, node);
    if (wants_old_value) {
        EMIT(out, OP_to_numeric, result, value);
        value = result;
        updated = emitter_choose(out, home);
    }
    EMIT(out, node->op == TOKEN_PLUS_PLUS ? OP_increment : OP_decrement, updated, value);
    generate_reference_write(generator, &reference, updated);
    return keep_result(out, top, result);
}
