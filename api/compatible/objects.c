// Making built-in kinds of object, and calling functions.
#include "api/compatible/classes/host_object.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/objects/array.h"
#include "runtime/operations/operators.h"

static Array *make_array(Vm *vm, size_t count, const JSValueRef elements[])
{
    TRY(CHECK_LIMIT(DENSE_CAPACITY, count));
    Array *array = TRY(array_create(vm, (uint32_t)count));
    for (size_t index = 0; index < count; index++)
        array_push(vm, array, value_from_handle(elements[index]));
    return array;
}

JSObjectRef JSObjectMakeArray(
    JSContextRef context, size_t count, const JSValueRef elements[], JSValueRef *exception)
{
    return API_MAKE_OBJECT(context, exception, make_array(vm, count, elements));
}

static Object *construct_with_handles(
    Vm *vm, Object *constructor, size_t count, const JSValueRef arguments[])
{
    const Value *values = TRY(values_from_handles(vm, count, arguments));
    Value callee = value_from_cell(constructor);
    return value_as_object(construct(vm, callee, callee, (uint32_t)count, values));
}

static JSObjectRef make_builtin(JSContextRef context, Intrinsic constructor, size_t count,
    const JSValueRef arguments[], JSValueRef *exception)
{
    return API_MAKE_OBJECT(context, exception,
        construct_with_handles(
            vm, realm_intrinsic(vm, context->realm, constructor), count, arguments));
}

JSObjectRef JSObjectMakeDate(
    JSContextRef context, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    return make_builtin(context, INTRINSIC_date_constructor, count, arguments, exception);
}

JSObjectRef JSObjectMakeError(
    JSContextRef context, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    return make_builtin(context, INTRINSIC_error_constructor, count, arguments, exception);
}

JSObjectRef JSObjectMakeRegExp(
    JSContextRef context, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    return make_builtin(context, INTRINSIC_regexp_constructor, count, arguments, exception);
}

static Object *make_promise(Vm *vm, JSObjectRef *resolve, JSObjectRef *reject)
{
    PromiseCapability capability = promise_capability_of(vm, promise_create(vm));
    if (resolve)
        *resolve = handle_from_object(vm, value_as_object(capability.resolve));
    if (reject)
        *reject = handle_from_object(vm, value_as_object(capability.reject));
    return value_as_object(capability.promise);
}

JSObjectRef JSObjectMakeDeferredPromise(
    JSContextRef context, JSObjectRef *resolve, JSObjectRef *reject, JSValueRef *exception)
{
    return API_MAKE_OBJECT(context, exception, make_promise(vm, resolve, reject));
}

bool JSObjectIsFunction(JSContextRef context, JSObjectRef object)
{
    Value value = value_from_handle(object);
    return value_is_callable(value) && !host_only_constructs(value);
}

bool JSObjectIsConstructor(JSContextRef context, JSObjectRef object)
{
    return value_is_constructor(value_from_handle(object));
}

static Value call_with_handles(
    Vm *vm, JSObjectRef function, Object *receiver, size_t count, const JSValueRef arguments[])
{
    const Value *values = TRY(values_from_handles(vm, count, arguments));
    return call_function(
        vm, value_from_handle(function), value_from_cell(receiver), (uint32_t)count, values);
}

JSValueRef JSObjectCallAsFunction(JSContextRef context, JSObjectRef function,
    JSObjectRef this_object, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    if (!JSObjectIsFunction(context, function))
        return NULL;
    Object *receiver = this_object ? object_from_handle(this_object) : context->realm->global;
    return API_RUN(context, exception,
        handle_from_value(vm, call_with_handles(vm, function, receiver, count, arguments)));
}

JSObjectRef JSObjectCallAsConstructor(JSContextRef context, JSObjectRef constructor, size_t count,
    const JSValueRef arguments[], JSValueRef *exception)
{
    if (!JSObjectIsConstructor(context, constructor))
        return NULL;
    return API_RUN(context, exception,
        handle_from_object(
            vm, construct_with_handles(vm, object_from_handle(constructor), count, arguments)));
}

bool JSValueIsInstanceOfConstructor(
    JSContextRef context, JSValueRef value, JSObjectRef constructor, JSValueRef *exception)
{
    Value target = value_from_handle(constructor);
    const HostObject *host = host_object_from_value(target);
    return (value_is_callable(target)
               || (host && host->host_class && host->host_class->has_instance))
        && API_CALL(context, exception, operator_instance_of(vm, value_from_handle(value), target));
}
