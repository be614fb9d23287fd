// Generates blocks, declarations and the simple statements.
#include "frontend/generator/generator.h"

void generate_completion_reset(Generator *generator)
{
    if (generator->completion)
        emit_move(generator->out, generator->completion, generator_undefined(generator));
}

static void generate_declarator(Generator *generator, const Node *declarator, BindingMode mode)
{
    Emitter *out = generator->out;
    const Node *target = declarator->target, *source = declarator->value;
    Binding binding = generate_binding_start(generator, target, mode, declarator->end);
    Operand value
        = source ? generate_value(generator, source, binding.home) : generator_undefined(generator);
    // A pattern comes before its value in the text, but runs after it.
    if (node_is_pattern(target) && emitter_is_live(out, value) && source->kind != NODE_HIDDEN
        && (source->kind != NODE_IDENTIFIER
            || scopes_may_assign(
                generator->scopes, source->use.variable, target->start, target->end))) {
        Register copy = emitter_allocate(out, 1);
        emit_move(out, copy, value);
        value = copy;
    }
    generate_binding_finish(generator, &binding, value, source);
    // A var that no code can read any earlier is not set on entry to its function.
    const Variable *variable = target->kind == NODE_IDENTIFIER ? target->use.variable : NULL;
    if (variable && variable->initialized_position > declarator->start
        && variable->initialized_position <= declarator->end)
        NOTE(out, ready, variable, variable->initialized_scope);
}

static void generate_using(
    Generator *generator, const Node *declarator, Resources *resources, bool is_async)
{
    Operand value = generate_value(generator, declarator->value, ANY_REGISTER);
    generator_quote(generator, declarator->start, declarator->value);
    generate_resource(generator, resources, value, is_async);
    generate_variable_initialization(generator, declarator->target->use.variable, value);
}

void generate_declaration(Generator *generator, const Node *node, Resources *resources)
{
    for (const Node *declarator = node->items; declarator; declarator = declarator->next) {
        Register top = generator->out->top;
        if (node->op >= DECLARE_USING) {
            generate_using(generator, declarator, resources, node->op == DECLARE_AWAIT_USING);
            continue;
        }
        if (node->op != DECLARE_VAR || declarator->value)
            generate_declarator(
                generator, declarator, node->op == DECLARE_VAR ? BIND_ASSIGN : BIND_INITIALIZE);
        generator->out->top = top;
    }
}

// After a super() call at the top of the constructor's body, `this` needs no more checks.
static void note_super_call(Generator *generator, const Node *statement)
{
    if (statement->kind == NODE_EXPRESSION_STATEMENT && statement->operand->kind == NODE_SUPER_CALL
        && generator->info->kind == FUNCTION_DERIVED_CONSTRUCTOR
        && generator->scope == generator->tree->body_scope && !generator->control)
        generator_mark_initialized(generator, generator->tree->this_variable);
}

void generate_statement_list(Generator *generator, const Node *statement)
{
    Resources resources = { 0 };
    for (; statement; statement = statement->next) {
        if (statement->kind == NODE_DECLARATION) {
            NOTE(generator->out, location, statement->start);
            generate_declaration(generator, statement, &resources);
        } else {
            generate_statement(generator, statement);
        }
        note_super_call(generator, statement);
    }
    generate_disposal(generator, &resources);
}

static void generate_block(Generator *generator, const Node *node)
{
    generate_scope_entry(generator, node->scope);
    generate_hoisted_declarations(generator, node->scope);
    generate_statement_list(generator, node->items);
    generate_scope_exit(generator);
}

static void generate_if(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    Label done = { 0 };
    for (; node && node->kind == NODE_IF; node = node->alternate) {
        NOTE(out, location, node->start);
        Label *target = node->alternate || generator->is_debuggable
            ? NULL
            : generator_plain_jump_target(generator, node->body);
        if (target) {
            generate_branch(generator, node->test, true, target);
            continue;
        }
        Label otherwise = { 0 };
        generate_branch(generator, node->test, false, &otherwise);
        generate_statement(generator, node->body);
        if (node->alternate)
            emit_jump(out, &done);
        emit_label(out, &otherwise);
    }
    if (node)
        generate_statement(generator, node);
    emit_label(out, &done);
}

static void generate_with(Generator *generator, const Node *node)
{
    Register object = emitter_allocate(generator->out, 1);
    generate_into(generator, node->object, object);
    generator_quote(generator, node->point, node->object);
    EMIT_RUNTIME(generator->out, to_object, object, object);
    generate_scope_entry(generator, node->scope);
    generate_variable_write(generator, node->scope->object, object);
    generate_statement(generator, node->body);
    generate_scope_exit(generator);
}

static void generate_labeled(Generator *generator, const Node *node)
{
    Control control;
    generator_push_control(generator, &control, CONTROL_LABEL, node);
    generate_statement(generator, node->body);
    generate_control_end(generator, &control);
}

static void generate_throw(Generator *generator, const Node *node)
{
    Operand value = generate_value(generator, node->operand, ANY_REGISTER);
    generator_locate(generator, node);
    uint32_t start = generator->out->words.count;
    EMIT(generator->out, OP_throw, value);
    NOTE(generator->out, mark_since, start, MARK_THROW);
}

// Each of these has a completion value of undefined unless its body gives another.
static void generate_compound_statement(Generator *generator, const Node *node)
{
    generate_completion_reset(generator);
    switch (node->kind) {
    case NODE_IF:
        return generate_if(generator, node);
    case NODE_DO_WHILE:
        return generate_do_while(generator, node);
    case NODE_FOR:
        return generate_for(generator, node);
    case NODE_SWITCH:
        return generate_switch(generator, node);
    case NODE_TRY:
        return generate_try(generator, node);
    case NODE_WITH:
        return generate_with(generator, node);
    default:
        return generate_iteration(generator, node);
    }
}

static void dispatch_statement(Generator *generator, const Node *node)
{
    switch (node->kind) {
    case NODE_EMPTY:
        return;
    case NODE_DEBUGGER:
        return EMIT(generator->out, OP_debugger);
    case NODE_EXPRESSION_STATEMENT:
        if (generator->completion)
            return generate_into(generator, node->operand, generator->completion);
        return generate_effect(generator, node->operand);
    case NODE_DECLARATION:
        return generate_declaration(generator, node, NULL);
    case NODE_FUNCTION_DECLARATION:
        return generate_block_function_copy(generator, node);
    case NODE_BLOCK:
        return generate_block(generator, node);
    case NODE_LABELED:
        return generate_labeled(generator, node);
    case NODE_BREAK:
    case NODE_CONTINUE:
        return generate_jump_statement(generator, node);
    case NODE_RETURN:
        return generate_return_statement(generator, node);
    case NODE_THROW:
        return generate_throw(generator, node);
    default:
        return generate_compound_statement(generator, node);
    }
}

// The others only hold statements, or note their own clauses.
static bool starts_with_own_code(const Node *node)
{
    switch (node->kind) {
    case NODE_EMPTY:
    case NODE_FUNCTION_DECLARATION:
    case NODE_BLOCK:
    case NODE_LABELED:
    case NODE_TRY:
    case NODE_IF:
    case NODE_DO_WHILE:
        return false;
    case NODE_FOR:
        return node->initial;
    default:
        return true;
    }
}

void generate_statement(Generator *generator, const Node *node)
{
    Register top = generator->out->top;
    generator_check_depth(generator, node);
    generator_locate(generator, node);
    if (generator->out->notes && starts_with_own_code(node))
        notes_location(generator->out, node->start);
    dispatch_statement(generator, node);
    generator->out->top = top;
}
