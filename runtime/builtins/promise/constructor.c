// The Promise constructor and its own methods.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/builtins/promise/combinators.h"

// ECMA-262 #sec-promise-executor
static Value promise_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    Value executor = argument(args, 0);
    TRY(require_callable(vm, executor));
    Promise *promise = args->new_target == args->callee
        ? promise_create_in(vm, frame_code(args)->realm)
        : object_allocate(vm,
            TRY(structure_from_constructor(
                vm, args->new_target, INTRINSIC_promise_prototype, &promise_class)));
    PromiseCapability capability = promise_capability_of(vm, promise);
    if (CALL(executor, VALUE_UNDEFINED, capability.resolve, capability.reject))
        return capability.promise;
    return promise_capability_settle(vm, &capability, VALUE_THROWN);
}

// ECMA-262 #sec-promise.resolve
Value promise_static_resolve(Vm *vm, const Arguments *args)
{
    if (!value_is_object(args->this_value))
        TRY(require_object(vm, args->this_value));
    return promise_resolve(vm, args->this_value, argument(args, 0));
}

// ECMA-262 #sec-promise.reject
static Value promise_static_reject(Vm *vm, const Arguments *args)
{
    PromiseCapability capability;
    TRY(promise_capability_create_private(vm, args->this_value, &capability));
    return promise_capability_settle(vm, &capability, throw_value(vm, argument(args, 0)));
}

// ECMA-262 #sec-promise.try
static Value promise_try(Vm *vm, const Arguments *args)
{
    PromiseCapability capability;
    TRY(promise_capability_create_private(vm, args->this_value, &capability));
    uint32_t count = args->count ? args->count - 1 : 0;
    Value result = call_function(vm, argument(args, 0), VALUE_UNDEFINED, count, args->values + 1);
    return promise_capability_settle(vm, &capability, result);
}

// ECMA-262 #sec-promise.withResolvers
static Value promise_with_resolvers(Vm *vm, const Arguments *args)
{
    PromiseCapability capability;
    TRY(promise_capability_create(vm, args->this_value, &capability));
    Object *result = object_create_plain(vm);
    TRY(create_data_property(vm, result, KEY(promise), capability.promise));
    TRY(create_data_property(vm, result, KEY(resolve), capability.resolve));
    TRY(create_data_property(vm, result, KEY(reject), capability.reject));
    return value_from_cell(result);
}

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(promise_prototype),
    BUILTIN_METHOD("all", 1, promise_combine, .variant = COMBINE_ALL),
    BUILTIN_METHOD("allSettled", 1, promise_combine, .variant = COMBINE_ALL_SETTLED),
    BUILTIN_METHOD("any", 1, promise_combine, .variant = COMBINE_ANY),
    BUILTIN_METHOD("race", 1, promise_combine, .variant = COMBINE_RACE),
    BUILTIN_METHOD("resolve", 1, promise_static_resolve),
    BUILTIN_METHOD("reject", 1, promise_static_reject),
    BUILTIN_METHOD("try", 1, promise_try),
    BUILTIN_METHOD("withResolvers", 0, promise_with_resolvers),
    BUILTIN_SPECIES,
};
const BuiltinObject builtin_promise_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Promise",
    .length = 1,
    .call = promise_constructor,
    .is_constructor = true,
};
