// Generates the ways out of a statement, through the iterators and finally blocks around it.
#include "frontend/generator/generator.h"

void generator_push_control(
    Generator *generator, Control *control, ControlKind kind, const Node *statement)
{
    *control = (Control) { .outer = generator->control, .kind = kind, .statement = statement };
    generator->control = control;
}

void generate_control_end(Generator *generator, Control *control)
{
    generator->control = control->outer;
    emit_label(generator->out, &control->label);
}

static void leave_through_finally(
    Generator *generator, Control *finally, const Control *target, Operand value)
{
    Emitter *out = generator->out;
    uint32_t index = 0;
    while (index < finally->exits.count && finally->exits.items[index] != target)
        index++;
    if (index == finally->exits.count)
        list_append(out->workspace, &finally->exits, target);
    if (!target)
        emit_move(out, finally->value, value);
    emit_move(out, finally->reason, constant_of_number(out, REASON_FIRST_EXIT + index));
    emit_jump(out, &finally->label);
}

// With no target, returns the value.
static void generate_exit(Generator *generator, const Control *target, Operand value)
{
    Emitter *out = generator->out;
    if (!out->is_reachable)
        return;
    Label *handler = out->handler;
    Control *control = generator->control;
    for (; control != target && control->kind != CONTROL_FINALLY; control = control->outer) {
        if (control->kind == CONTROL_ITERATOR) {
            emitter_set_handler(out, control->outer_handler);
            EMIT(out, OP_iterator_close, control->value);
        }
    }
    if (control != target) {
        leave_through_finally(generator, control, target, value);
    } else if (target) {
        emit_jump(out, &control->label);
    } else {
        emitter_set_handler(out, NULL);
        generate_function_exit(generator, value);
    }
    emitter_set_handler(out, handler);
}

static Control *find_jump_target(const Generator *generator, const Node *node)
{
    const Node *statement = node->target;
    ControlKind kind = node->kind == NODE_CONTINUE ? CONTROL_CONTINUE
        : statement                                ? CONTROL_LABEL
                                                   : CONTROL_BREAK;
    while (kind == CONTROL_CONTINUE && statement && statement->kind == NODE_LABELED)
        statement = statement->body;
    Control *control = generator->control;
    while (control->kind != kind || (statement && control->statement != statement))
        control = control->outer;
    return control;
}

void generate_jump_statement(Generator *generator, const Node *node)
{
    generate_exit(generator, find_jump_target(generator, node), ANY_REGISTER);
}

Label *generator_plain_jump_target(const Generator *generator, const Node *node)
{
    if (node->kind == NODE_BLOCK && node->items && !node->items->next)
        node = node->items;
    if (node->kind != NODE_BREAK && node->kind != NODE_CONTINUE)
        return NULL;
    Control *target = find_jump_target(generator, node);
    for (const Control *control = generator->control; control != target; control = control->outer) {
        if (control->kind >= CONTROL_ITERATOR)
            return NULL;
    }
    return &target->label;
}

void generate_return(Generator *generator, Operand value)
{
    generate_exit(generator, NULL, value);
}

// Built-ins keep their frames, so that a stack trace shows them.
static bool allows_tail_calls(const Generator *generator)
{
    return generator->is_strict && generator->out->workspace->unit->kind != SOURCE_BUILTIN;
}

static void return_directly(Generator *generator, const Node *node);

static void return_logical(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    LogicalExits exits = { node->op, .value = emitter_allocate(out, 1) };
    return_directly(generator, generate_leading_operands(generator, node, &exits));
    emit_label(out, &exits.with_value);
    EMIT(out, OP_return, exits.value);
    if (label_is_used(&exits.with_boolean)) {
        emit_label(out, &exits.with_boolean);
        EMIT(out, OP_return, constant_of_boolean(out, node->op == TOKEN_OR));
    }
}

// For when nothing is left to do after the value: each branch returns by itself.
static void return_directly(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    Register top = out->top;
    generator_check_depth(generator, node);
    for (; node->kind == NODE_CONDITIONAL; node = node->alternate) {
        Label otherwise = { 0 };
        generate_branch(generator, node->test, false, &otherwise);
        return_directly(generator, node->body);
        emit_label(out, &otherwise);
    }
    if (node->kind == NODE_SEQUENCE) {
        return_directly(generator, generate_all_but_last(generator, node));
    } else if (node->kind == NODE_LOGICAL) {
        return_logical(generator, node);
    } else {
        if (allows_tail_calls(generator))
            generator->tail_call = node->kind == NODE_OPTIONAL_CHAIN ? node->operand : node;
        EMIT(out, OP_return, generate_value(generator, node, ANY_REGISTER));
    }
    out->top = top;
}

void generate_return_statement(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    const FunctionInfo *info = generator->info;
    if (node->operand && !out->handler && !generator->coroutine && info->kind <= FUNCTION_METHOD)
        return return_directly(generator, node->operand);
    Operand value = node->operand ? generate_value(generator, node->operand, ANY_REGISTER)
                                  : generator_undefined(generator);
    generator_locate(generator, node);
    if (node->operand && info->is_async && info->is_generator) {
        Register awaited = emitter_allocate(out, 1);
        generate_await(generator, value, awaited);
        value = awaited;
    }
    generate_return(generator, value);
}

static void begin_guard(Generator *generator, Control *control, ControlKind kind, Register value)
{
    generator_push_control(generator, control, kind, NULL);
    control->value = value;
    control->outer_handler = emitter_set_handler(generator->out, &control->handler);
}

static void end_guard(Generator *generator, Control *control)
{
    generator->control = control->outer;
    emitter_set_handler(generator->out, control->outer_handler);
}

void generate_iterator_guard(Generator *generator, Control *control, Register iterator)
{
    begin_guard(generator, control, CONTROL_ITERATOR, iterator);
}

void generate_iterator_guard_end(Generator *generator, Control *control)
{
    Emitter *out = generator->out;
    Register exception = emitter_allocate(out, 1);
    end_guard(generator, control);
    uint32_t start = out->words.count;
    emit_catch(out, &control->handler, exception);
    EMIT(out, WITH_FLAGS(OP_iterator_close, FLAG_QUIET), control->value);
    EMIT(out, OP_throw, exception);
    NOTE(out, mark_since, start, MARK_CLEANUP);
    out->top = exception;
}

void generate_finally_guard(Generator *generator, Control *control)
{
    Register value = emitter_allocate(generator->out, 2);
    emit_move(generator->out, value, generator_undefined(generator));
    begin_guard(generator, control, CONTROL_FINALLY, value);
    control->reason = value + 1;
}

void generate_finally_start(Generator *generator, Control *control)
{
    Emitter *out = generator->out;
    end_guard(generator, control);
    emit_move(out, control->reason, constant_of_number(out, REASON_NORMAL));
    emit_jump(out, &control->label);
    emit_catch(out, &control->handler, control->value);
    emit_move(out, control->reason, constant_of_number(out, REASON_THROW));
    emit_label(out, &control->label);
}

void generate_finally_end(Generator *generator, Control *control)
{
    Emitter *out = generator->out;
    Label done = { 0 };
    emit_jump_if_integer(out, control->reason, REASON_NORMAL, true, &done);
    for (uint32_t i = 0; i < control->exits.count; i++) {
        Label is_other = { 0 };
        emit_jump_if_integer(
            out, control->reason, (int32_t)(REASON_FIRST_EXIT + i), false, &is_other);
        generate_exit(generator, control->exits.items[i], control->value);
        emit_label(out, &is_other);
    }
    EMIT(out, OP_throw, control->value);
    emit_label(out, &done);
}

static void generate_try_catch(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    const Node *catcher = node->catcher;
    Label handler = { 0 }, done = { 0 };
    Label *outer_handler = emitter_set_handler(out, &handler);
    uint32_t start = out->words.count;
    generate_statement(generator, node->body);
    NOTE(out, mark_since, start, MARK_GUARDED);
    emitter_set_handler(out, outer_handler);
    emit_jump(out, &done);

    Register exception = emitter_allocate(out, 1);
    emit_catch(out, &handler, exception);
    NOTE(out, mark_since, handler.target, MARK_CATCH);
    generate_completion_reset(generator);
    generate_scope_entry(generator, catcher->scope);
    if (catcher->target) {
        Binding binding
            = generate_binding_start(generator, catcher->target, BIND_INITIALIZE, catcher->end);
        generate_binding_finish(generator, &binding, exception, NULL);
    }
    generate_statement(generator, catcher->body);
    generate_scope_exit(generator);
    emit_label(out, &done);
    out->top = exception;
}

// A finally block's value counts only if it leaves abruptly.
static void generate_finalizer(Generator *generator, const Node *block)
{
    Emitter *out = generator->out;
    if (!generator->completion)
        return generate_statement(generator, block);
    Register kept = emitter_allocate(out, 1);
    emit_move(out, kept, generator->completion);
    generate_completion_reset(generator);
    generate_statement(generator, block);
    emit_move(out, generator->completion, kept);
}

void generate_try(Generator *generator, const Node *node)
{
    if (!node->finalizer)
        return generate_try_catch(generator, node);
    Control finally;
    generate_finally_guard(generator, &finally);
    if (node->catcher)
        generate_try_catch(generator, node);
    else
        generate_statement(generator, node->body);
    generate_finally_start(generator, &finally);
    generate_finalizer(generator, node->finalizer);
    generate_finally_end(generator, &finally);
}
