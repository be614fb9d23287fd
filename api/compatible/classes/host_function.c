// Functions and constructors whose bodies are a host's callbacks.
#include "api/compatible/classes/host_object.h"
#include "api/core/host_string.h"
#include "runtime/errors.h"
#include "runtime/operations/conversions.h"

// Laid out within a NativeClosure, whose class it borrows.
typedef struct HostFunction {
    NativeFunction function;
    JSObjectCallAsFunctionCallback call;
} HostFunction;

_Static_assert(sizeof(HostFunction) <= sizeof(NativeClosure), "a closure has room for a callback");

typedef struct HostConstructor {
    NativeFunction function;
    JSObjectCallAsConstructorCallback construct;
    const ClassBinding *binding; // May be NULL.
} HostConstructor;

static const ObjectClass host_constructor_class
    = { .name = "CallbackConstructor", .size = sizeof(HostConstructor), .is_callable = true };

static ALWAYS_INLINE Value call_host(
    Vm *vm, const Arguments *args, JSObjectCallAsFunctionCallback call)
{
    const Realm *realm = frame_code(args)->realm;
    Object *receiver
        = value_is_nullish(args->this_value) ? realm->global : TRY(to_object(vm, args->this_value));
    const JSValueRef *arguments = TRY(handles_from_values(vm, args->count, args->values));
    JSObjectRef callee = handle_from_object(vm, value_as_object(args->callee));
    JSObjectRef this_object = handle_from_object(vm, receiver);
    JSValueRef result = TRY(
        CALL_HOST(call(realm->host_data, callee, this_object, args->count, arguments, exception)));
    return result ? value_from_handle(result) : VALUE_UNDEFINED;
}

static Value construct_in_host(
    Vm *vm, const Arguments *args, JSObjectCallAsConstructorCallback construct_object)
{
    JSContextRef context = vm_context(vm);
    const JSValueRef *arguments = TRY(handles_from_values(vm, args->count, args->values));
    JSObjectRef callee = handle_from_object(vm, value_as_object(args->callee));
    Value result = value_from_handle(
        TRY(CALL_HOST(construct_object(context, callee, args->count, arguments, exception))));
    if (!value_is_object(result))
        THROW(TYPE, "The host's constructor gave %V, not an object", result);
    return result;
}

static Value throw_needs_new(Vm *vm)
{
    THROW(TYPE, "The host's constructor cannot be called without 'new'");
}

Value host_object_call(Vm *vm, const Arguments *args)
{
    const HostClass *host_class = ((const HostObject *)value_as_cell(args->callee))->host_class;
    if (args->new_target != VALUE_UNDEFINED)
        return construct_in_host(vm, args, host_class->construct);
    return host_class->call ? call_host(vm, args, host_class->call) : throw_needs_new(vm);
}

static Value host_function_call(Vm *vm, const Arguments *args)
{
    return call_host(vm, args, ((const HostFunction *)value_as_cell(args->callee))->call);
}

static Value host_constructor_call(Vm *vm, const Arguments *args)
{
    const HostConstructor *constructor = value_as_cell(args->callee);
    if (args->new_target == VALUE_UNDEFINED)
        return throw_needs_new(vm);
    if (constructor->construct)
        return construct_in_host(vm, args, constructor->construct);
    if (!constructor->binding)
        return value_from_cell(object_create_plain(vm));
    HostObject *object = TRY(host_object_allocate(vm, constructor->binding->host_class, NULL));
    host_object_initialize(vm, object);
    return value_from_cell(object);
}

bool host_only_constructs(Value callable)
{
    NativeCall call = value_as_function(callable)->code->info
        ? NULL
        : ((const NativeFunction *)value_as_cell(callable))->call;
    return call == host_constructor_call
        || (call == host_object_call
            && !((const HostObject *)value_as_cell(callable))->host_class->call);
}

Value host_function_make(Vm *vm, PropertyKey name, JSObjectCallAsFunctionCallback call)
{
    HostFunction *function = (HostFunction *)native_closure_create(vm, host_function_call, 0);
    function->function.name = name;
    function->call = call;
    return value_from_cell(function);
}

bool host_method_install(Vm *vm, Object *object, PropertyKey key, const StaticMember *member)
{
    Value function = host_function_make(vm, key, member->call);
    return object_put_direct(vm, object, key, function, attributes_from_host(member->attributes));
}

static Object *make_function(Vm *vm, JSStringRef name, JSObjectCallAsFunctionCallback call)
{
    PropertyKey key = TRY(name ? key_from_host(vm, name) : key_from_ascii(vm, "anonymous"));
    return value_as_object(host_function_make(vm, key, call));
}

JSObjectRef JSObjectMakeFunctionWithCallback(
    JSContextRef context, JSStringRef name, JSObjectCallAsFunctionCallback call)
{
    return API_MAKE_OBJECT(context, NULL, make_function(vm, name, call));
}

static Object *make_constructor(
    Vm *vm, JSClassRef host_class, JSObjectCallAsConstructorCallback construct_object)
{
    const ClassBinding *binding = host_class ? TRY(class_binding_of(vm, host_class)) : NULL;
    Object *object_prototype = INTRINSIC(object_prototype);
    HostConstructor *constructor
        = object_allocate(vm, structure_root(vm, &host_constructor_class, object_prototype, 0));
    constructor->function.code = vm_realm(vm)->native_code[true];
    constructor->function.call = host_constructor_call;
    constructor->construct = construct_object;
    constructor->binding = binding;
    Object *object = &constructor->function.object;
    TRY(object_put_direct(vm, object, KEY(prototype),
        value_from_cell(binding ? binding->prototype : object_prototype), 0));
    return object;
}

JSObjectRef JSObjectMakeConstructor(
    JSContextRef context, JSClassRef host_class, JSObjectCallAsConstructorCallback construct_object)
{
    return API_MAKE_OBJECT(context, NULL, make_constructor(vm, host_class, construct_object));
}
