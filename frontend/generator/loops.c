// Generates loops.
#include "frontend/generator/generator.h"

// In code units of source.
enum { LONGEST_REPEATED_TEST = 120 };

static void generate_loop_body(Generator *generator, const Node *loop)
{
    Control next;
    generator_push_control(generator, &next, CONTROL_CONTINUE, loop);
    generate_statement(generator, loop->body);
    generate_control_end(generator, &next);
}

void generate_do_while(Generator *generator, const Node *node)
{
    Control exit;
    Label loop = { 0 };
    generator_push_control(generator, &exit, CONTROL_BREAK, node);
    emit_loop_label(generator->out, &loop);
    generate_loop_body(generator, node);
    NOTE(generator->out, location, node->test->start);
    generate_branch(generator, node->test, true, &loop);
    generate_control_end(generator, &exit);
}

// Each iteration has its own `let` variables, which shows only if a closure captures them.
static void copy_loop_scope(Generator *generator, const Node *node)
{
    const Scope *scope = node->scope;
    if (scope && scope->saved && node->initial->op == DECLARE_LET)
        EMIT(generator->out, OP_clone_scope, scope->scope_register, scope->scope_register,
            (int32_t)scope->saved->slot_count);
}

// The test is made once before the loop and again at its bottom, unless it is too big to repeat.
static void generate_counting_loop(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    const Node *test = node->test;
    bool is_rotated = test && !(test->flags & NODE_HAS_IDENTITY)
        && test->end - test->start <= LONGEST_REPEATED_TEST;
    Control exit;
    Label loop = { 0 };
    generator_push_control(generator, &exit, CONTROL_BREAK, node);
    // A debugger stops once on the way in and once for each iteration.
    if (is_rotated && !node->initial)
        NOTE(out, location, test->start);
    if (is_rotated)
        generate_branch(generator, test, false, &exit.label);
    generator_locate(generator, node);
    emit_loop_label(out, &loop);
    if (test && !is_rotated) {
        NOTE(out, location, test->start);
        generate_branch(generator, test, false, &exit.label);
    }
    generate_loop_body(generator, node);
    copy_loop_scope(generator, node);
    if (node->update || is_rotated)
        NOTE(out, location, (node->update ?: test)->start);
    if (node->update)
        generate_effect(generator, node->update);
    if (is_rotated)
        generate_branch(generator, test, true, &loop);
    else
        emit_jump(out, &loop);
    generate_control_end(generator, &exit);
}

void generate_for(Generator *generator, const Node *node)
{
    Resources resources = { 0 };
    if (node->scope)
        generate_scope_entry(generator, node->scope);
    if (node->initial && node->initial->kind == NODE_DECLARATION) {
        generate_declaration(generator, node->initial, &resources);
        if (node->initial->flags & NODE_HAS_IDENTITY)
            copy_loop_scope(generator, node);
    } else if (node->initial) {
        generate_effect(generator, node->initial);
    }
    generate_counting_loop(generator, node);
    generate_disposal(generator, &resources);
    if (node->scope)
        generate_scope_exit(generator);
}

static const Node *target_of(const Node *loop)
{
    return loop->initial->kind == NODE_DECLARATION ? loop->initial->items->target : loop->initial;
}

// Enters the iteration's scope, and returns the register that its value should be put in.
static Register begin_iteration(Generator *generator, const Node *loop)
{
    const Node *target = target_of(loop);
    if (!loop->scope)
        return emitter_choose(generator->out, generator_plain_register(generator, target));
    // A scope that has to be allocated waits until it is known that there is a value.
    if (loop->scope->saved)
        return emitter_allocate(generator->out, 1);
    generate_scope_entry(generator, loop->scope);
    return target->kind == NODE_IDENTIFIER ? target->use.variable->index
                                           : emitter_allocate(generator->out, 1);
}

static void finish_iteration(Generator *generator, const Node *loop, Register value, Label *start)
{
    Resources resources = { 0 };
    if (loop->scope && loop->scope->saved)
        generate_scope_entry(generator, loop->scope);
    if (loop->scope && loop->initial->op >= DECLARE_USING)
        generate_resource(generator, &resources, value, loop->initial->op == DECLARE_AWAIT_USING);
    Binding binding = generate_binding_start(generator, target_of(loop),
        loop->scope ? BIND_INITIALIZE : BIND_ASSIGN, loop->initial->end);
    generate_binding_finish(generator, &binding, value, NULL);
    generate_loop_body(generator, loop);
    generate_disposal(generator, &resources);
    if (loop->scope)
        generate_scope_exit(generator);
    NOTE(generator->out, location, loop->initial->start);
    emit_jump(generator->out, start);
}

static void generate_for_in(Generator *generator, const Node *node, Operand object, Label *exit)
{
    Emitter *out = generator->out;
    Register keys = emitter_allocate(out, 3);
    Label loop = { 0 };
    EMIT(out, OP_for_in_open, keys, object);
    emit_loop_label(out, &loop);
    Register key = begin_iteration(generator, node);
    emit_jump_instruction(out, OP_for_in_next, exit, keys, key);
    finish_iteration(generator, node, key, &loop);
}

// A script's own `next` gets an ordinary call and property reads, which the compilers can inline.
static void generate_step(Generator *generator, Register record, Register value, Label *exit)
{
    Emitter *out = generator->out;
    Register result = emitter_allocate(out, 2), is_done = result + 1;
    Label is_built_in = { 0 }, has_value = { 0 };
    emit_jump_instruction(out, OP_jump_unless_closure, &is_built_in, record + 1, 0);
    generate_invocation(generator, result, record + 1, record, ANY_REGISTER);
    generate_iterator_result_check(generator, result);
    generate_named_read(generator, is_done, result, "done");
    emit_jump_instruction(out, OP_jump_if_true, exit, is_done, 0);
    generate_named_read(generator, value, result, "value");
    emit_jump(out, &has_value);
    emit_label(out, &is_built_in);
    emit_long_jump_instruction(
        out, OP_iterator_next, exit, record, value, emitter_add_site(out, SITE_HAS_NO_NAME));
    emit_label(out, &has_value);
    out->top = result;
}

static void generate_for_of(Generator *generator, const Node *node, Operand iterable, Label *exit)
{
    Emitter *out = generator->out;
    Register iterator = emitter_allocate(out, 2);
    Control guard;
    Label loop = { 0 };
    EMIT(out, OP_iterator_open, iterator, iterable);
    emit_loop_label(out, &loop);
    Register value = begin_iteration(generator, node);
    generate_step(generator, iterator, value, exit);
    generate_iterator_guard(generator, &guard, iterator);
    finish_iteration(generator, node, value, &loop);
    generate_iterator_guard_end(generator, &guard);
}

// ECMA-262 #sec-asynciteratorclose: an exception that is already on its way wins.
static void close_async_iterator(Generator *generator, Register iterator, const Control *finally)
{
    Emitter *out = generator->out;
    Register error = emitter_allocate(out, 1);
    Label failed = { 0 }, done = { 0 };
    Label *outer_handler = emitter_set_handler(out, &failed);
    generate_iterator_return(generator, iterator);
    emitter_set_handler(out, outer_handler);
    emit_jump(out, &done);
    emit_catch(out, &failed, error);
    emit_jump_if_integer(out, finally->reason, REASON_THROW, true, &done);
    EMIT(out, OP_throw, error);
    emit_label(out, &done);
}

static void generate_for_await(
    Generator *generator, const Node *node, Operand iterable, Label *exit)
{
    Emitter *out = generator->out;
    Register iterator = emitter_allocate(out, 4);
    Register next = iterator + 1, result = iterator + 2, is_done = iterator + 3;
    Control finally;
    Label loop = { 0 };
    EMIT_RUNTIME(out, get_async_iterator, iterator, iterable);
    generator_locate(generator, node);
    generate_named_read(generator, next, iterator, "next");
    generate_finally_guard(generator, &finally);

    emitter_set_handler(out, finally.outer_handler);
    emit_loop_label(out, &loop);
    generate_iterator_step(generator, result, next, iterator, ANY_REGISTER);
    generate_named_read(generator, is_done, result, "done");
    emit_jump_instruction(out, OP_jump_if_true, exit, is_done, 0);
    Register value = begin_iteration(generator, node);
    generate_named_read(generator, value, result, "value");
    emitter_set_handler(out, &finally.handler);
    finish_iteration(generator, node, value, &loop);

    generate_finally_start(generator, &finally);
    close_async_iterator(generator, iterator, &finally);
    generate_finally_end(generator, &finally);
}

// The loop's own variables are in their dead zone here.
static Operand generate_subject(Generator *generator, const Node *node)
{
    Scope *scope = node->scope;
    if (!scope) {
        if (node->initial->kind == NODE_DECLARATION)
            generate_declaration(generator, node->initial, NULL);
        return generate_value(generator, node->value, ANY_REGISTER);
    }
    if (node->value->flags & NODE_HAS_IDENTITY) {
        generate_scope_entry(generator, scope);
    } else {
        // With no closure to see it, the scope need not exist: the checks are made statically.
        scope->scope_register = generator_scope_register(generator, generator->scope);
        scope->epoch = ++generator->epoch;
        generator->scope = scope;
    }
    Operand subject = generate_value(generator, node->value, ANY_REGISTER);
    generate_scope_exit(generator);
    return subject;
}

void generate_iteration(Generator *generator, const Node *node)
{
    Control exit;
    Operand subject = generate_subject(generator, node);
    generator_push_control(generator, &exit, CONTROL_BREAK, node);
    generator_quote(generator, node->value->start, node->value);
    if (node->kind == NODE_FOR_IN)
        generate_for_in(generator, node, subject, &exit.label);
    else if (node->kind == NODE_FOR_OF)
        generate_for_of(generator, node, subject, &exit.label);
    else
        generate_for_await(generator, node, subject, &exit.label);
    generate_control_end(generator, &exit);
}
