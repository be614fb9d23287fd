// The well-known symbols through which a class's name, conversions and instanceof take effect.
#include "api/compatible/classes/symbols.h"

#include "api/core/host_string.h"
#include "runtime/errors.h"
#include "runtime/operations/conversions.h"

static HostObject *this_host_object(Vm *vm, const Arguments *args)
{
    HostObject *object = host_object_from_value(args->this_value);
    if (!object || !object->host_class)
        THROW(TYPE, "%V is not an object of a host's class", args->this_value);
    return object;
}

static Value convert_to_primitive(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    const HostObject *host = host_object_from_value(args->this_value);
    String *hint = TRY(to_flat_string(vm, argument(args, 0)));
    JSType type
        = text_equals(string_text(hint), TEXT_LITERAL("string")) ? kJSTypeString : kJSTypeNumber;
    JSContextRef context = vm_context(vm);
    for (const HostClass *each = host ? host->host_class : NULL; each; each = each->parent) {
        if (!each->convert_to_type)
            continue;
        JSObjectRef handle = handle_from_object(vm, object);
        JSValueRef result = TRY(CALL_HOST(each->convert_to_type(context, handle, type, exception)));
        if (result)
            return value_from_handle(result);
    }
    return ordinary_to_primitive(vm, object, type == kJSTypeString ? HINT_STRING : HINT_NUMBER);
}

static Value has_instance(Vm *vm, const Arguments *args)
{
    HostObject *object = TRY(this_host_object(vm, args));
    JSObjectHasInstanceCallback callback = object->host_class->has_instance;
    JSObjectRef handle = handle_from_object(vm, object);
    JSValueRef candidate = handle_from_value(vm, argument(args, 0));
    JSContextRef context = vm_context(vm);
    return value_from_boolean(
        callback && TRY(CALL_HOST(callback(context, handle, candidate, exception))));
}

bool host_class_serves_symbol(const HostClass *host_class, PropertyKey key)
{
    if (key_equals(key, SYMBOL_KEY(toPrimitive)))
        return host_class->converts;
    if (key_equals(key, SYMBOL_KEY(hasInstance)))
        return host_class->has_instance || host_class->call || host_class->construct;
    return key_equals(key, SYMBOL_KEY(toStringTag));
}

Value host_class_symbol_value(Vm *vm, const HostClass *host_class, PropertyKey key)
{
    if (key_equals(key, SYMBOL_KEY(toStringTag)))
        return value_from_cell(host_class->name ? string_from_host(vm, host_class->name)
                                                : string_from_ascii(vm, host_class_name));
    NativeCall call
        = key_equals(key, SYMBOL_KEY(toPrimitive)) ? convert_to_primitive : has_instance;
    return value_from_cell(native_function_create(vm, call, key, 1));
}
