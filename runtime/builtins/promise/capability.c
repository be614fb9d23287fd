// Promises of any constructor, with the functions that settle them.
#include "runtime/builtins/promise/capability.h"

#include "runtime/builtins/builtin.h"

enum { CAPTURED_PROMISE, CAPTURED_SIBLING };
enum { CAPTURED_RESOLVE, CAPTURED_REJECT };

// The variant says whether it rejects. A call to either of the pair disarms both.
static Value resolving_function(Vm *vm, const Arguments *args)
{
    Value *captures = callee_captures(args);
    Promise *promise = value_as_cell(captures[CAPTURED_PROMISE]);
    if (!promise)
        return VALUE_UNDEFINED;
    NativeClosure *sibling = value_as_cell(captures[CAPTURED_SIBLING]);
    captures[CAPTURED_PROMISE] = sibling->captures[CAPTURED_PROMISE] = VALUE_EMPTY;
    if (callee_variant(args))
        promise_reject(vm, promise, argument(args, 0));
    else
        TRY(promise_settle(vm, promise, argument(args, 0)));
    return VALUE_UNDEFINED;
}

PromiseCapability promise_capability_of(Vm *vm, Promise *promise)
{
    NativeClosure *resolve = native_closure_create(vm, resolving_function, 1);
    NativeClosure *reject = native_closure_create(vm, resolving_function, 1);
    PromiseCapability capability
        = { value_from_cell(promise), value_from_cell(resolve), value_from_cell(reject) };
    reject->function.variant = true;
    resolve->captures[CAPTURED_PROMISE] = reject->captures[CAPTURED_PROMISE] = capability.promise;
    resolve->captures[CAPTURED_SIBLING] = capability.reject;
    reject->captures[CAPTURED_SIBLING] = capability.resolve;
    return capability;
}

void promise_capability_disarm(const PromiseCapability *capability)
{
    ((NativeClosure *)value_as_cell(capability->resolve))->captures[CAPTURED_PROMISE] = VALUE_EMPTY;
    ((NativeClosure *)value_as_cell(capability->reject))->captures[CAPTURED_PROMISE] = VALUE_EMPTY;
}

static Value capability_executor(Vm *vm, const Arguments *args)
{
    Value *captures = callee_captures(args);
    if (captures[CAPTURED_RESOLVE] != VALUE_UNDEFINED
        || captures[CAPTURED_REJECT] != VALUE_UNDEFINED)
        THROW(TYPE, "Promise executor was already given its resolving functions");
    HEAP_SET(captures[CAPTURED_RESOLVE], argument(args, 0));
    HEAP_SET(captures[CAPTURED_REJECT], argument(args, 1));
    return VALUE_UNDEFINED;
}

bool promise_capability_create_private(Vm *vm, Value constructor, PromiseCapability *capability)
{
    if (constructor == value_from_cell(INTRINSIC(promise_constructor))) {
        *capability = (PromiseCapability) { .promise = value_from_cell(promise_create(vm)) };
        return true;
    }
    if (!value_is_constructor(constructor))
        THROW(TYPE, "%V is not a promise constructor", constructor);
    NativeClosure *executor = native_closure_create(vm, capability_executor, 2);
    executor->captures[CAPTURED_RESOLVE] = executor->captures[CAPTURED_REJECT] = VALUE_UNDEFINED;
    capability->promise = TRY(CONSTRUCT(constructor, value_from_cell(executor)));
    capability->resolve = executor->captures[CAPTURED_RESOLVE];
    capability->reject = executor->captures[CAPTURED_REJECT];
    if (!value_is_callable(capability->resolve) || !value_is_callable(capability->reject))
        THROW(
            TYPE, "Promise constructor %V did not pass two functions to its executor", constructor);
    return true;
}

bool promise_capability_create(Vm *vm, Value constructor, PromiseCapability *capability)
{
    TRY(promise_capability_create_private(vm, constructor, capability));
    if (!capability->resolve)
        *capability = promise_capability_of(vm, value_as_cell(capability->promise));
    return true;
}

Value promise_capability_settle(Vm *vm, const PromiseCapability *capability, Value result)
{
    if (!capability->resolve)
        TRY(promise_settle(vm, value_as_cell(capability->promise), result));
    else if (vm_has_exception(vm)) {
        Value reason = TRY(vm_catch(vm));
        TRY(CALL(capability->reject, VALUE_UNDEFINED, reason));
    } else
        TRY(CALL(capability->resolve, VALUE_UNDEFINED, result));
    return capability->promise;
}
