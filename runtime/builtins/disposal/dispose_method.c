// Finding the method that disposes of a resource.
#include "runtime/builtins/disposal/dispose_method.h"

#include "runtime/builtins/promise/promise.h"
#include "runtime/execution/runtime_calls.h"

// What a synchronous method returns is not awaited, and what it throws becomes a rejection.
static Value dispose_as_if_async(Vm *vm, const Arguments *args)
{
    Promise *promise = promise_create(vm);
    CALL(callee_captures(args)[0], args->this_value);
    TRY(promise_settle(vm, promise, VALUE_UNDEFINED));
    return value_from_cell(promise);
}

Value get_dispose_method(Vm *vm, Value resource, bool is_async)
{
    if (!value_is_object(resource))
        THROW(TYPE, "%V is not an object, so it cannot be disposed of", resource);
    Value method
        = is_async ? TRY(get_method(vm, resource, SYMBOL_KEY(asyncDispose))) : VALUE_UNDEFINED;
    if (method != VALUE_UNDEFINED)
        return method;
    method = TRY(get_method(vm, resource, SYMBOL_KEY(dispose)));
    if (method == VALUE_UNDEFINED)
        THROW(TYPE, "%V has no %sSymbol.dispose method", resource,
            is_async ? "Symbol.asyncDispose or " : "");
    if (!is_async)
        return method;
    NativeClosure *wrapper = native_closure_create(vm, dispose_as_if_async, 0);
    wrapper->captures[0] = method;
    return value_from_cell(wrapper);
}

Value runtime_get_dispose_method(Vm *vm, const Value *values, uint32_t count)
{
    return get_dispose_method(vm, values[0], values[1] == VALUE_TRUE);
}
