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
    AsyncCall call;
    Request *first, *last; // Those that wait for the one being served.
} AsyncGenerator;

const ObjectClass async_generator_class = GENERATOR_CLASS("AsyncGenerator", AsyncGenerator);

static bool finish_return(Vm *vm, Job *job);

// Returns the answer to the request, throws it, or returns empty if it must be awaited.
static ALWAYS_INLINE Value start_request(
    Vm *vm, AsyncGenerator *generator, ResumeMode mode, Value value)
{
    Coroutine *coroutine = &generator->call.coroutine;
    if (coroutine->state == SUSPEND_START && mode != RESUME_NEXT)
        coroutine_finish(coroutine);
    if (coroutine->state != COROUTINE_FINISHED) {
        coroutine->runs_as_job = false;
        Value result = coroutine_resume(vm, coroutine, mode, value);
        return coroutine_is_awaiting(coroutine) ? VALUE_EMPTY : result;
    }
    if (mode == RESUME_NEXT)
        return VALUE_UNDEFINED;
    if (mode == RESUME_THROW)
        return throw_value(vm, value);
    promise_await(vm, value, job_create(vm, finish_return, value_from_cell(generator), 0, 0));
    return VALUE_EMPTY;
}

static NEVER_INLINE Value start_waiting_request(Vm *vm, AsyncGenerator *generator)
{
    Request *request = generator->first;
    HEAP_SET(generator->call.promise, request->promise);
    HEAP_SET(generator->first, request->next);
    request->next = NULL;
    if (!generator->first)
        generator->last = NULL;
    return start_request(vm, generator, request->mode, request->value);
}

// ECMA-262 #sec-asyncgeneratorcompletestep and #sec-asyncgeneratordrainqueue, from what
// start_request or a reaction gave
static bool serve_requests(Vm *vm, Realm *realm, AsyncGenerator *generator, Value answer)
{
    while (answer || vm_has_exception(vm)) {
        bool is_done = generator->call.coroutine.state == COROUTINE_FINISHED;
        Value result
            = answer ? iterator_result_create_in(vm, realm, answer, is_done) : VALUE_THROWN;
        TRY(promise_settle_inline(vm, generator->call.promise, result));
        if (LIKELY(!generator->first)) {
            generator->call.promise = NULL;
            break;
        }
        TRY(vm_poll(vm));
        answer = start_waiting_request(vm, generator);
    }
    return true;
}

// ECMA-262 #sec-asyncgeneratorawaitreturn
static bool finish_return(Vm *vm, Job *job)
{
    return serve_requests(vm, job->realm, value_as_cell(job->values[0]), job_outcome(vm, job));
}

bool async_generator_continue(Vm *vm, Job *job)
{
    AsyncGenerator *generator = value_as_cell(job->values[0]);
    Coroutine *coroutine = &generator->call.coroutine;
    if (coroutine->state == SUSPEND_AWAIT_AND_YIELD && !job->is_rejection) {
        coroutine->state = SUSPEND_YIELD;
        return serve_requests(vm, job->realm, generator, job_take_outcome(job));
    }
    Value result = coroutine_resume_with_outcome(vm, coroutine, job);
    if (!result)
        coroutine_finish(coroutine);
    return coroutine_is_awaiting(coroutine) || serve_requests(vm, job->realm, generator, result);
}

Value async_generator_answer_now(Vm *vm, Realm *realm, Value awaited)
{
    Job *job = vm->first_job;
    if (!job_runs(job, async_generator_continue) || job->next || job->is_rejection)
        return VALUE_EMPTY;
    AsyncGenerator *generator = value_as_cell(job->values[0]);
    Promise *promise = generator->call.promise;
    if (generator->call.coroutine.state != SUSPEND_AWAIT_AND_YIELD || generator->first
        || value_from_cell(promise) != awaited || promise->reactions || job->realm != realm
        || !promise_is_plain(vm, realm, awaited))
        return VALUE_EMPTY;
    Value result = iterator_result_create_in(vm, realm, job->outcome, false);
    if (!value_is_known_to_lack_then(vm, result))
        return VALUE_EMPTY;
    job_take_outcome(job);
    vm->first_job = vm->last_job = NULL;
    generator->call.coroutine.state = SUSPEND_YIELD;
    generator->call.promise = NULL;
    promise_fulfill(vm, promise, result);
    return result;
}

// ECMA-262 #sec-asyncgenerator-prototype-next, and return and throw; the variant is a ResumeMode.
static Value async_generator_request(Vm *vm, const Arguments *args)
{
    Realm *realm = frame_code(args)->realm;
    Promise *promise = promise_create_in(vm, realm);
    AsyncGenerator *generator = value_as_cell(args->this_value);
    if (UNLIKELY(!value_has_class(args->this_value, &async_generator_class))) {
        this_of_class(vm, args, &async_generator_class);
        TRY(promise_settle(vm, promise, VALUE_THROWN));
    } else if (UNLIKELY(generator->call.promise)) {
        Request *request = HEAP_NEW(Request);
        *request = (Request) { NULL, promise, argument(args, 0), callee_variant(args) };
        HEAP_SET(*(generator->first ? &generator->last->next : &generator->first), request);
        HEAP_SET(generator->last, request);
    } else {
        HEAP_SET(generator->call.promise, promise);
        Value answer = start_request(vm, generator, callee_variant(args), argument(args, 0));
        if (answer || vm_has_exception(vm))
            TRY(serve_requests(vm, realm, generator, answer));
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
