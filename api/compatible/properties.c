// Reading, writing and deleting an object's properties, and its prototype.
#include "api/compatible/classes/host_class.h"
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/operations/conversions.h"

JSValueRef JSObjectGetPrototype(JSContextRef context, JSObjectRef object)
{
    if (!object)
        return NULL;
    return API_VALUE(context, NULL,
        value_from_object_or_null(object_get_prototype(vm, object_from_handle(object))));
}

void JSObjectSetPrototype(JSContextRef context, JSObjectRef object, JSValueRef handle)
{
    Value value = value_from_handle(handle);
    Object *prototype = value_is_object(value) ? value_as_object(value) : NULL;
    API_CALL(
        context, NULL, object && object_set_prototype(vm, object_from_handle(object), prototype));
}

// Each of these takes an object and a key whose making may have failed.

static bool has(Vm *vm, JSObjectRef object, PropertyKey key)
{
    return object && key.bits && object_has_property(vm, object_from_handle(object), key);
}

static Value get(Vm *vm, JSObjectRef object, PropertyKey key)
{
    return object && key.bits ? object_get(vm, object_from_handle(object), key) : VALUE_THROWN;
}

static bool set(
    Vm *vm, JSObjectRef handle, PropertyKey key, JSValueRef value, JSPropertyAttributes attributes)
{
    Object *object = object_from_handle(handle);
    if (!object || !key.bits)
        return false;
    if (!attributes || TRY(object_has_property(vm, object, key)))
        return object_set(vm, object, key, value_from_handle(value), value_from_cell(object));
    PropertyDescriptor descriptor
        = data_descriptor(value_from_handle(value), attributes_from_host(attributes));
    return object_define_own_property(vm, object, key, &descriptor);
}

static bool delete_key(Vm *vm, JSObjectRef object, PropertyKey key)
{
    return object && key.bits && object_delete(vm, object_from_handle(object), key);
}

bool JSObjectHasProperty(JSContextRef context, JSObjectRef object, JSStringRef name)
{
    return API_CALL(context, NULL, has(vm, object, key_from_host(vm, name)));
}

JSValueRef JSObjectGetProperty(
    JSContextRef context, JSObjectRef object, JSStringRef name, JSValueRef *exception)
{
    return API_VALUE(context, exception, get(vm, object, key_from_host(vm, name)));
}

void JSObjectSetProperty(JSContextRef context, JSObjectRef object, JSStringRef name,
    JSValueRef value, JSPropertyAttributes attributes, JSValueRef *exception)
{
    API_CALL(context, exception, set(vm, object, key_from_host(vm, name), value, attributes));
}

bool JSObjectDeleteProperty(
    JSContextRef context, JSObjectRef object, JSStringRef name, JSValueRef *exception)
{
    return API_CALL(context, exception, delete_key(vm, object, key_from_host(vm, name)));
}

static PropertyKey key_from_handle(Vm *vm, JSValueRef key)
{
    return TRY_OR(NO_KEY, to_property_key(vm, value_from_handle(key)));
}

bool JSObjectHasPropertyForKey(
    JSContextRef context, JSObjectRef object, JSValueRef key, JSValueRef *exception)
{
    return API_CALL(context, exception, has(vm, object, key_from_handle(vm, key)));
}

JSValueRef JSObjectGetPropertyForKey(
    JSContextRef context, JSObjectRef object, JSValueRef key, JSValueRef *exception)
{
    return API_VALUE(context, exception, get(vm, object, key_from_handle(vm, key)));
}

void JSObjectSetPropertyForKey(JSContextRef context, JSObjectRef object, JSValueRef key,
    JSValueRef value, JSPropertyAttributes attributes, JSValueRef *exception)
{
    API_CALL(context, exception, set(vm, object, key_from_handle(vm, key), value, attributes));
}

bool JSObjectDeletePropertyForKey(
    JSContextRef context, JSObjectRef object, JSValueRef key, JSValueRef *exception)
{
    return API_CALL(context, exception, delete_key(vm, object, key_from_handle(vm, key)));
}

JSValueRef JSObjectGetPropertyAtIndex(
    JSContextRef context, JSObjectRef object, unsigned index, JSValueRef *exception)
{
    return API_VALUE(context, exception, get(vm, object, key_from_index(vm, index)));
}

void JSObjectSetPropertyAtIndex(JSContextRef context, JSObjectRef object, unsigned index,
    JSValueRef value, JSValueRef *exception)
{
    API_CALL(context, exception,
        set(vm, object, key_from_index(vm, index), value, kJSPropertyAttributeNone));
}
