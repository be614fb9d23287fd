// The Proxy constructor, and the operations that see through proxies.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/reflect/proxy.h"

bool is_array(Vm *vm, Value value)
{
    while (value_has_type(value, CELL_PROXY))
        value = value_from_cell(TRY(proxy_target(vm, value_as_cell(value))));
    return value_has_type(value, CELL_ARRAY);
}

Realm *get_function_realm(Vm *vm, Value callable)
{
    for (;;) {
        if (value_has_type(callable, CELL_PROXY))
            callable = value_from_cell(TRY(proxy_target(vm, value_as_cell(callable))));
        else if (bound_function_target(callable))
            callable = bound_function_target(callable);
        else
            return value_as_function(callable)->code->realm ?: vm_realm(vm);
    }
}

// ECMA-262 #sec-proxycreate
static Proxy *proxy_from_arguments(Vm *vm, const Arguments *args)
{
    Value target = argument(args, 0), handler = argument(args, 1);
    if (!value_is_object(target))
        THROW(TYPE, "A proxy's target must be an object, not %V", target);
    if (!value_is_object(handler))
        THROW(TYPE, "A proxy's handler must be an object, not %V", handler);
    return proxy_create(vm, value_as_object(target), value_as_object(handler));
}

// ECMA-262 #sec-proxy-target-handler
static Value proxy_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    return value_from_cell(proxy_from_arguments(vm, args));
}

static Value proxy_revoke(Vm *vm, const Arguments *args)
{
    Proxy *proxy = value_as_cell(callee_captures(args)[0]);
    proxy->target = proxy->handler = NULL;
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-proxy.revocable
static Value proxy_revocable(Vm *vm, const Arguments *args)
{
    Value proxy = value_from_cell(TRY(proxy_from_arguments(vm, args)));
    NativeClosure *revoke = native_closure_create(vm, proxy_revoke, 0);
    revoke->captures[0] = proxy;
    Object *result = object_create_plain(vm);
    TRY(create_data_property(vm, result, key_from_ascii(vm, "proxy"), proxy));
    TRY(create_data_property(vm, result, key_from_ascii(vm, "revoke"), value_from_cell(revoke)));
    return value_from_cell(result);
}

static const BuiltinProperty constructor_rows[]
    = { BUILTIN_METHOD("revocable", 2, proxy_revocable) };

const BuiltinObject builtin_proxy_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Proxy",
    .length = 2,
    .call = proxy_constructor,
    .is_constructor = true,
};
