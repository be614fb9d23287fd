// Generates `using` and `await using`: each resource guards the rest of its scope like a finally.
#include "frontend/generator/generator.h"

typedef struct Resource {
    struct Resource *previous;
    Control finally;
    Register value, method;
    bool is_async;
} Resource;

// An asynchronous resource with nothing to dispose of still owes one await, unless another paid it.
typedef enum AwaitState { AWAIT_NOT_OWED, AWAIT_OWED, AWAIT_DONE } AwaitState;

static void set_await_state(Emitter *out, Register state, AwaitState value)
{
    emit_move(out, state, constant_of_number(out, value));
}

void generate_resource(Generator *generator, Resources *resources, Operand value, bool is_async)
{
    Emitter *out = generator->out;
    Resource *resource = SCRATCH_NEW(out->workspace, Resource);
    Label is_nullish = { 0 };
    if (!resources->last) {
        resources->await_state = emitter_allocate(out, 1);
        set_await_state(out, resources->await_state, AWAIT_NOT_OWED);
    }
    resource->previous = resources->last;
    resource->is_async = is_async;
    resource->value = emitter_allocate(out, 2);
    resource->method = resource->value + 1;
    resources->last = resource;
    emit_move(out, resource->value, value);
    emit_move(out, resource->method, generator_undefined(generator));
    emit_jump_if_type(out, resource->value, TEST_NULLISH, true, &is_nullish);
    EMIT_RUNTIME(out, get_dispose_method, resource->method, resource->value,
        constant_of_boolean(out, is_async));
    emit_label(out, &is_nullish);
    generate_finally_guard(generator, &resource->finally);
}

static void pay_owed_await(Generator *generator, Register state)
{
    Label done = { 0 };
    emit_jump_if_integer(generator->out, state, AWAIT_OWED, false, &done);
    generate_await(generator, generator_undefined(generator), ANY_REGISTER);
    set_await_state(generator->out, state, AWAIT_NOT_OWED);
    emit_label(generator->out, &done);
}

// Makes the exception the reason for leaving, on top of any earlier one.
static void catch_disposal_error(Generator *generator, Label *handler, const Control *finally)
{
    Emitter *out = generator->out;
    Register error = emitter_allocate(out, 1);
    Label is_first = { 0 };
    emit_catch(out, handler, error);
    emit_jump_if_integer(out, finally->reason, REASON_THROW, false, &is_first);
    EMIT_RUNTIME(out, new_suppressed_error, error, error, finally->value);
    emit_label(out, &is_first);
    emit_move(out, finally->value, error);
    emit_move(out, finally->reason, constant_of_number(out, REASON_THROW));
}

// ECMA-262 #sec-disposeresources
static void dispose(Generator *generator, const Resource *resource, Register state, bool may_owe)
{
    Emitter *out = generator->out;
    Register result = emitter_allocate(out, 1);
    Label has_no_method = { 0 }, failed = { 0 }, done = { 0 };
    emit_jump_if_type(out, resource->method, TEST_UNDEFINED, true, &has_no_method);
    if (may_owe && !resource->is_async)
        pay_owed_await(generator, state);
    Label *outer_handler = emitter_set_handler(out, &failed);
    generate_invocation(generator, result, resource->method, resource->value, ANY_REGISTER);
    if (resource->is_async) {
        set_await_state(out, state, AWAIT_DONE);
        generate_await(generator, result, ANY_REGISTER);
    }
    emitter_set_handler(out, outer_handler);
    emit_jump(out, &done);
    catch_disposal_error(generator, &failed, &resource->finally);
    emit_jump(out, &done);

    emit_label(out, &has_no_method);
    if (resource->is_async) {
        emit_jump_if_integer(out, state, AWAIT_DONE, true, &done);
        set_await_state(out, state, AWAIT_OWED);
    }
    emit_label(out, &done);
    out->top = result;
}

void generate_disposal(Generator *generator, Resources *resources)
{
    bool may_owe = false;
    uint32_t start = generator->out->words.count;
    for (Resource *resource = resources->last; resource; resource = resource->previous) {
        generate_finally_start(generator, &resource->finally);
        dispose(generator, resource, resources->await_state, may_owe);
        may_owe |= resource->is_async;
        if (may_owe && !resource->previous)
            pay_owed_await(generator, resources->await_state);
        generate_finally_end(generator, &resource->finally);
    }
    NOTE(generator->out, mark_since, start, MARK_CLEANUP);
}
