// What async iterators inherit, and the wrapper that makes a synchronous iterator into one.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/iteration.h"

static bool finish_dispose(Vm *vm, Job *job)
{
    job_outcome(vm, job);
    return promise_settle(vm, value_as_cell(job->values[0]), VALUE_UNDEFINED);
}

static bool start_dispose(Vm *vm, Value iterator, Promise *promise)
{
    Value method = TRY(get_method(vm, iterator, KEY(return )));
    if (method == VALUE_UNDEFINED)
        return promise_settle(vm, promise, VALUE_UNDEFINED);
    Value result = TRY(CALL(method, iterator));
    return promise_await(
        vm, result, job_create(vm, finish_dispose, value_from_cell(promise), 0, 0));
}

// ECMA-262 #sec-%asynciteratorprototype%-%symbol.asyncdispose%
static Value async_iterator_dispose(Vm *vm, const Arguments *args)
{
    Promise *promise = promise_create(vm);
    if (!start_dispose(vm, args->this_value, promise))
        TRY(promise_settle(vm, promise, VALUE_THROWN));
    return value_from_cell(promise);
}

static const BuiltinProperty iterator_rows[] = {
    BUILTIN_METHOD("@asyncIterator", 0, builtin_return_this),
    BUILTIN_METHOD("@asyncDispose", 0, async_iterator_dispose),
};
const BuiltinObject builtin_async_iterator_prototype = { BUILTIN_PROPERTIES(iterator_rows) };

// No script ever sees one.
typedef struct AsyncFromSync {
    Object object;
    Value iterator, next;
} AsyncFromSync;

static const ObjectClass async_from_sync_class
    = { .name = "Async-from-Sync Iterator", .size = sizeof(AsyncFromSync) };

static bool close_sync_iterator(Vm *vm, Value iterator)
{
    return iterator_close(vm, &(IteratorRecord) { iterator, VALUE_NULL });
}

enum { UNWRAP_PROMISE, UNWRAP_IS_DONE, UNWRAP_ITERATOR_TO_CLOSE };

static bool unwrap_value(Vm *vm, Job *job)
{
    Value result = job_outcome(vm, job);
    if (result)
        result = iterator_result_create(vm, result, job->values[UNWRAP_IS_DONE] == VALUE_TRUE);
    else if (job->values[UNWRAP_ITERATOR_TO_CLOSE])
        close_sync_iterator(vm, job->values[UNWRAP_ITERATOR_TO_CLOSE]);
    return promise_settle(vm, value_as_cell(job->values[UNWRAP_PROMISE]), result);
}

// ECMA-262 #sec-asyncfromsynciteratorcontinuation
static bool await_value(
    Vm *vm, Value value, bool is_done, Promise *promise, Value iterator_to_close)
{
    if (is_done)
        iterator_to_close = VALUE_EMPTY;
    Job *reaction = job_create(
        vm, unwrap_value, value_from_cell(promise), value_from_boolean(is_done), iterator_to_close);
    if (promise_await(vm, value, reaction))
        return true;
    return iterator_to_close && close_sync_iterator(vm, iterator_to_close);
}

static bool forward_request(Vm *vm, const Arguments *args, Promise *promise)
{
    const AsyncFromSync *wrapper = TRY(this_of_class(vm, args, &async_from_sync_class));
    ResumeMode mode = callee_variant(args);
    Value iterator = wrapper->iterator, method = wrapper->next;
    if (mode != RESUME_NEXT)
        method = TRY(get_method(vm, iterator, mode == RESUME_THROW ? KEY(throw) : KEY(return )));
    if (method == VALUE_UNDEFINED && mode == RESUME_RETURN)
        return promise_settle(vm, promise, iterator_result_create(vm, argument(args, 0), true));
    if (method == VALUE_UNDEFINED && mode == RESUME_THROW) {
        TRY(close_sync_iterator(vm, iterator));
        THROW(TYPE, "The iterator has no throw method");
    }
    // An array's iterator can be stepped without a result object.
    IteratorStep step;
    if (mode == RESUME_NEXT && iterator_find_step(vm, method, &step)
        && step == ITERATOR_STEP_array) {
        Value item = TRY(iterator_step(vm, &(IteratorRecord) { iterator, method }));
        return await_value(vm, item ?: VALUE_UNDEFINED, !item, promise, iterator);
    }
    Value result = TRY(call_function(vm, method, iterator, MIN(args->count, 1), args->values));
    if (!value_is_object(result))
        THROW(TYPE, "Iterator result %V is not an object", result);
    bool is_done = to_boolean(TRY(value_get(vm, result, KEY(done))));
    Value value = TRY(value_get(vm, result, KEY(value)));
    return await_value(vm, value, is_done, promise, mode == RESUME_RETURN ? VALUE_EMPTY : iterator);
}

// ECMA-262 #sec-%asyncfromsynciteratorprototype%-object; the variant is a ResumeMode.
static Value async_from_sync_request(Vm *vm, const Arguments *args)
{
    Promise *promise = promise_create(vm);
    if (!forward_request(vm, args, promise))
        TRY(promise_settle(vm, promise, VALUE_THROWN));
    return value_from_cell(promise);
}

static const BuiltinProperty wrapper_rows[] = {
    BUILTIN_METHOD("next", 1, async_from_sync_request, .variant = RESUME_NEXT),
    BUILTIN_METHOD("return", 1, async_from_sync_request, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", 1, async_from_sync_request, .variant = RESUME_THROW),
};
const BuiltinObject builtin_async_from_sync_iterator_prototype
    = { BUILTIN_PROPERTIES(wrapper_rows), .inherits = INTRINSIC_async_iterator_prototype };

// ECMA-262 #sec-getiterator, for the async kind
Value runtime_get_async_iterator(Vm *vm, const Value *values, uint32_t count)
{
    Value iterable = values[0], method = VALUE_UNDEFINED;
    if (!value_is_nullish(iterable)) {
        method = TRY(get_method(vm, iterable, SYMBOL_KEY(asyncIterator)));
        if (value_is_object(iterable) && value_is_native(method, builtin_return_this))
            return iterable;
        if (method != VALUE_UNDEFINED)
            return get_iterator_from_method(vm, iterable, method);
        method = TRY(get_method(vm, iterable, SYMBOL_KEY(iterator)));
    }
    if (method == VALUE_UNDEFINED)
        THROW(TYPE, "%X is not async iterable", iterable);
    AsyncFromSync *wrapper = object_allocate(
        vm, INTRINSIC_STRUCTURE(async_from_sync_iterator_prototype, &async_from_sync_class));
    wrapper->iterator = TRY(get_iterator_from_method(vm, iterable, method));
    wrapper->next = TRY(value_get(vm, wrapper->iterator, KEY(next)));
    return value_from_cell(wrapper);
}
