// Generates await, yield and yield*.
#include "frontend/generator/generator.h"

void generate_await(Generator *generator, Operand value, Register destination)
{
    Emitter *out = generator->out;
    // A destination on top of the stack can receive the value itself.
    Register top = out->top;
    bool is_in_place = destination == top - 1 && !emitter_is_live(out, destination);
    Register received = emitter_allocate(out, 2 - is_in_place) - is_in_place;
    Label must_wait = { 0 }, has_value = { 0 };
    emit_long_jump_instruction(
        out, OP_skip_await, &must_wait, value, received, generator->coroutine);
    emit_jump(out, &has_value);
    emit_label(out, &must_wait);
    EMIT(out, OP_suspend, received, generator->coroutine, value, SUSPEND_AWAIT);
    emit_label(out, &has_value);
    if (destination)
        emit_move(out, destination, received);
    out->top = top;
}

static void await_if_async(Generator *generator, Register value)
{
    if (generator->info->is_async)
        generate_await(generator, value, value);
}

void generate_yield(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    Register received = emitter_allocate(out, 2), mode = received + 1;
    Label is_next = { 0 }, is_return = { 0 };
    Operand value = node->operand ? generate_value(generator, node->operand, received)
                                  : generator_undefined(generator);
    generator_locate(generator, node);
    if (!generator->info->is_async) {
        Label must_suspend = { 0 };
        emit_long_jump_instruction(
            out, OP_skip_yield, &must_suspend, value, received, generator->coroutine);
        emit_jump(out, &is_next);
        emit_label(out, &must_suspend);
    }
    EMIT(out, OP_suspend, received, generator->coroutine, value,
        generator->info->is_async ? SUSPEND_AWAIT_AND_YIELD : SUSPEND_YIELD);
    emit_jump_if_integer(out, mode, RESUME_NEXT, true, &is_next);
    emit_jump_if_integer(out, mode, RESUME_RETURN, true, &is_return);
    EMIT(out, OP_throw, received);
    emit_label(out, &is_return);
    await_if_async(generator, received);
    generate_return(generator, received);
    emit_label(out, &is_next);
    emit_move(out, destination, received);
}

static void get_method(Generator *generator, Register method, Register iterator, const char *name)
{
    EMIT_RUNTIME(
        generator->out, get_method, method, iterator, constant_of_ascii(generator->out, name));
}

void generate_iterator_result_check(Generator *generator, Register result)
{
    Label is_object = { 0 };
    emit_jump_if_type(generator->out, result, TEST_OBJECT, true, &is_object);
    EMIT_RUNTIME(generator->out, require_iterator_result, ANY_REGISTER, result);
    emit_label(generator->out, &is_object);
}

void generate_iterator_step(
    Generator *generator, Register result, Operand method, Register iterator, Operand argument)
{
    generate_invocation(generator, result, method, iterator, argument);
    await_if_async(generator, result);
    generate_iterator_result_check(generator, result);
}

void generate_iterator_return(Generator *generator, Register iterator)
{
    Emitter *out = generator->out;
    Register method = emitter_allocate(out, 1);
    Label done = { 0 };
    get_method(generator, method, iterator, "return");
    emit_jump_if_type(out, method, TEST_UNDEFINED, true, &done);
    generate_iterator_step(generator, method, method, iterator, ANY_REGISTER);
    emit_label(out, &done);
    out->top = method;
}

typedef struct Delegation {
    Register iterator, next, method, result, received, mode;
} Delegation;

static void choose_delegated_method(Generator *generator, const Delegation *state)
{
    Emitter *out = generator->out;
    Label is_return = { 0 }, chosen = { 0 };
    emit_move(out, state->method, state->next);
    emit_jump_if_integer(out, state->mode, RESUME_NEXT, true, &chosen);
    emit_jump_if_integer(out, state->mode, RESUME_RETURN, true, &is_return);

    get_method(generator, state->method, state->iterator, "throw");
    emit_jump_if_type(out, state->method, TEST_UNDEFINED, false, &chosen);
    generate_iterator_return(generator, state->iterator);
    emit_throw_error(out, RUNTIME_throw_type_error, "The iterator has no 'throw' method");

    emit_label(out, &is_return);
    get_method(generator, state->method, state->iterator, "return");
    emit_jump_if_type(out, state->method, TEST_UNDEFINED, false, &chosen);
    await_if_async(generator, state->received);
    generate_return(generator, state->received);
    emit_label(out, &chosen);
}

// A value that is sent in to be returned is awaited first, and a rejection becomes a throw.
static void yield_asynchronously(Generator *generator, const Delegation *state, Label *loop)
{
    Emitter *out = generator->out;
    Label rejected = { 0 };
    generate_named_read(generator, state->result, state->result, "value");
    EMIT(out, OP_suspend, state->received, generator->coroutine, state->result, SUSPEND_YIELD);
    emit_jump_if_integer(out, state->mode, RESUME_RETURN, false, loop);
    Label *outer_handler = emitter_set_handler(out, &rejected);
    generate_await(generator, state->received, state->received);
    emitter_set_handler(out, outer_handler);
    emit_jump(out, loop);
    emit_catch(out, &rejected, state->received);
    emit_move(out, state->mode, constant_of_number(out, RESUME_THROW));
}

// The runtime passes each `next` straight to an inner generator. This code is resumed only when
// that has ended, or else to throw or return, which it passes on in the general way.
static void delegate_directly(
    Generator *generator, const Delegation *state, Label *loop, Label *done)
{
    Emitter *out = generator->out;
    EMIT_RUNTIME(
        out, begin_delegation, state->method, generator->coroutine, state->iterator, state->next);
    emit_jump_instruction(out, WITH_FLAGS(OP_jump_if_true, FLAG_NEGATED), loop, state->method, 0);
    EMIT(out, OP_suspend, state->received, generator->coroutine, generator_undefined(generator),
        SUSPEND_YIELD_RESULT);
    emit_move(out, state->result, state->received);
    emit_jump_if_integer(out, state->mode, RESUME_NEXT, true, done);
}

// ECMA-262 #sec-generator-function-definitions-runtime-semantics-evaluation
void generate_yield_star(Generator *generator, const Node *node, Register destination)
{
    Emitter *out = generator->out;
    bool is_async = generator->info->is_async;
    Register first = emitter_allocate(out, 6);
    Delegation state = { first, first + 1, first + 2, first + 3, first + 4, first + 5 };
    Label loop = { 0 }, finished = { 0 }, done = { 0 };
    generate_into(generator, node->operand, state.iterator);
    generator_quote(generator, node->point, node->operand);
    emit_runtime_call(out, is_async ? RUNTIME_get_async_iterator : RUNTIME_get_iterator,
        state.iterator, &state.iterator, 1);
    generator_locate(generator, node);
    generate_named_read(generator, state.next, state.iterator, "next");
    emit_move(out, state.received, generator_undefined(generator));
    emit_move(out, state.mode, constant_of_number(out, RESUME_NEXT));
    if (!is_async)
        delegate_directly(generator, &state, &loop, &done);

    emit_loop_label(out, &loop);
    choose_delegated_method(generator, &state);
    generate_iterator_step(generator, state.result, state.method, state.iterator, state.received);
    generate_named_read(generator, state.method, state.result, "done");
    emit_jump_instruction(out, OP_jump_if_true, &finished, state.method, 0);
    if (is_async)
        yield_asynchronously(generator, &state, &loop);
    else
        EMIT(out, OP_suspend, state.received, generator->coroutine, state.result,
            SUSPEND_YIELD_RESULT);
    emit_jump(out, &loop);

    emit_label(out, &finished);
    generate_named_read(generator, state.result, state.result, "value");
    emit_jump_if_integer(out, state.mode, RESUME_RETURN, false, &done);
    generate_return(generator, state.result);
    emit_label(out, &done);
    emit_move(out, destination, state.result);
}
