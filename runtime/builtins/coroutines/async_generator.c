// Async generator objects, each of which serves a queue of requests.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/operations/iteration.h"

typedef struct Request {
    struct Request *next;
    Promise *promise;
    Value value;
    ResumeMode mode;
} Request;

typedef struct AsyncGenerator {
    Coroutine coroutine;
    Request *first, *last;
    bool is_busy; // Something is serving the queue, or will once an await ends.
} AsyncGenerator;

const ObjectClass async_generator_class = GENERATOR_CLASS("AsyncGenerator", AsyncGenerator);

// ECMA-262 #sec-asyncgeneratorcompletestep, with the result or the pending exception
static bool answer_request(Vm *vm, AsyncGenerator *generator, Value result)
{
    Request *request = generator->first;
    HEAP_SET(generator->first, request->next);
    request->next = NULL;
    if (!generator->first)
        generator->last = NULL;
    if (result)
        result
            = iterator_result_create(vm, result, generator->coroutine.state == COROUTINE_FINISHED);
    return promise_settle(vm, request->promise, result);
}

static bool finish_return(Vm *vm, Job *job);

// Returns the answer to the first request, throws it, or returns empty if it must be awaited.
static Value start_request(Vm *vm, AsyncGenerator *generator)
{
    Coroutine *coroutine = &generator->coroutine;
    const Request *request = generator->first;
    if (coroutine->state == SUSPEND_START && request->mode != RESUME_NEXT)
        coroutine_finish(coroutine);
    if (coroutine->state != COROUTINE_FINISHED) {
        coroutine->runs_as_job = false;
        Value result = coroutine_resume(vm, coroutine, request->mode, request->value);
        return coroutine_is_awaiting(coroutine) ? VALUE_EMPTY : result;
    }
    if (request->mode == RESUME_NEXT)
        return VALUE_UNDEFINED;
    if (request->mode == RESUME_THROW)
        return throw_value(vm, request->value);
    promise_await(
        vm, request->value, job_create(vm, finish_return, value_from_cell(generator), 0, 0));
    return VALUE_EMPTY;
}

// ECMA-262 #sec-asyncgeneratordrainqueue, from what start_request or a reaction gave
static bool serve_requests(Vm *vm, AsyncGenerator *generator, Value answer)
{
    while (answer || vm_has_exception(vm)) {
        TRY(answer_request(vm, generator, answer));
        if (!generator->first) {
            generator->is_busy = false;
            break;
        }
        TRY(vm_poll(vm));
        answer = start_request(vm, generator);
    }
    return true;
}

// ECMA-262 #sec-asyncgeneratorawaitreturn
static bool finish_return(Vm *vm, Job *job)
{
    return serve_requests(vm, value_as_cell(job->values[0]), job_outcome(vm, job));
}

bool async_generator_continue(Vm *vm, Job *job)
{
    AsyncGenerator *generator = value_as_cell(job->values[0]);
    Coroutine *coroutine = &generator->coroutine;
    if (coroutine->state == SUSPEND_AWAIT_AND_YIELD && !job->is_rejection) {
        coroutine->state = SUSPEND_YIELD;
        return serve_requests(vm, generator, job->outcome);
    }
    Value result = coroutine_resume_with_outcome(vm, coroutine, job);
    if (!result)
        coroutine_finish(coroutine);
    return coroutine_is_awaiting(coroutine) || serve_requests(vm, generator, result);
}

Value async_generator_answer_now(Vm *vm, Value awaited)
{
    const Job *job = vm->first_job;
    if (job->run != async_generator_continue || job->next || job->is_rejection)
        return VALUE_EMPTY;
    AsyncGenerator *generator = value_as_cell(job->values[0]);
    Promise *promise = generator->first->promise;
    if (generator->coroutine.state != SUSPEND_AWAIT_AND_YIELD || generator->first->next
        || value_from_cell(promise) != awaited || promise->reactions || job->realm != vm_realm(vm)
        || !promise_is_plain(vm, job->realm, awaited))
        return VALUE_EMPTY;
    Value result = iterator_result_create(vm, job->outcome, false);
    if (object_peek(vm, value_as_object(result), KEY(then)) != VALUE_UNDEFINED)
        return VALUE_EMPTY;
    vm->first_job = vm->last_job = NULL;
    generator->coroutine.state = SUSPEND_YIELD;
    generator->first = generator->last = NULL;
    generator->is_busy = false;
    promise_fulfill(vm, promise, result);
    return result;
}

// ECMA-262 #sec-asyncgenerator-prototype-next, and return and throw; the variant is a ResumeMode.
static Value async_generator_request(Vm *vm, const Arguments *args)
{
    Promise *promise = promise_create_in(vm, frame_code(args)->realm);
    AsyncGenerator *generator = value_as_cell(args->this_value);
    if (UNLIKELY(!value_has_class(args->this_value, &async_generator_class))) {
        this_of_class(vm, args, &async_generator_class);
        TRY(promise_settle(vm, promise, VALUE_THROWN));
        return value_from_cell(promise);
    }
    Request *request = HEAP_NEW(Request);
    *request = (Request) { NULL, promise, argument(args, 0), callee_variant(args) };
    HEAP_SET(*(generator->first ? &generator->last->next : &generator->first), request);
    HEAP_SET(generator->last, request);
    if (!generator->is_busy) {
        generator->is_busy = true;
        TRY(serve_requests(vm, generator, start_request(vm, generator)));
    }
    return value_from_cell(promise);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_INTRINSIC("constructor", async_generator_function_prototype, CONFIGURABLE),
    BUILTIN_METHOD("next", 1, async_generator_request, .variant = RESUME_NEXT),
    BUILTIN_METHOD("return", 1, async_generator_request, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", 1, async_generator_request, .variant = RESUME_THROW),
    BUILTIN_TAG("AsyncGenerator"),
};
const BuiltinObject builtin_async_generator_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .inherits = INTRINSIC_async_iterator_prototype };
