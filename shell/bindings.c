// Shorthand for the functions that the shell gives to scripts.
#include "shell/bindings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

JSStringRef string_create(const char *text)
{
    return SJStringCreateWithUTF8(text, strlen(text), NULL);
}

JSValueRef take_string(JSContextRef context, JSStringRef string)
{
    if (!string)
        return NULL;
    JSValueRef value = JSValueMakeString(context, string);
    JSStringRelease(string);
    return value;
}

JSValueRef make_string(JSContextRef context, const char *text)
{
    return take_string(context, string_create(text));
}

void define_value(JSContextRef context, JSObjectRef object, const char *name, JSValueRef value)
{
    JSStringRef key = string_create(name);
    JSObjectSetProperty(context, object, key, value, kJSPropertyAttributeDontEnum, NULL);
    JSStringRelease(key);
}

void define_functions(
    JSContextRef context, JSObjectRef object, const HostFunction *functions, size_t count)
{
    for (const HostFunction *row = functions; row < functions + count; row++) {
        JSStringRef key = string_create(row->name);
        JSObjectRef function = JSObjectMakeFunctionWithCallback(context, key, row->call);
        JSObjectSetProperty(context, object, key, function, kJSPropertyAttributeDontEnum, NULL);
        JSStringRelease(key);
    }
}

JSObjectRef make_namespace(JSContextRef context, const HostFunction *functions, size_t count)
{
    JSObjectRef object = JSObjectMake(context, NULL, NULL);
    if (object)
        define_functions(context, object, functions, count);
    return object;
}

JSValueRef get_property(JSContextRef context, JSObjectRef object, const char *name)
{
    JSStringRef key = string_create(name);
    JSValueRef exception = NULL;
    JSValueRef value = JSObjectGetProperty(context, object, key, &exception);
    JSStringRelease(key);
    return exception ? NULL : value;
}

void *throw_new(
    JSContextRef context, JSValueRef *exception, const char *type, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    JSValueRef message = make_string(context, text ? text : "Out of memory");
    free(text);

    JSValueRef constructor = get_property(context, JSContextGetGlobalObject(context), type);
    JSObjectRef error = constructor && JSValueIsObject(context, constructor)
        ? JSObjectCallAsConstructor(context, (JSObjectRef)constructor, 1, &message, NULL)
        : NULL;
    // A script may have replaced the global.
    *exception = error ? error : message;
    return NULL;
}

void *throw_out_of_memory_error(JSContextRef context, JSValueRef *exception)
{
    return throw_new(context, exception, "RangeError", "Out of memory");
}

JSObjectRef require_function(JSContextRef context, JSValueRef value, JSValueRef *exception)
{
    if (JSValueIsObject(context, value) && JSObjectIsFunction(context, (JSObjectRef)value))
        return (JSObjectRef)value;
    return throw_new(context, exception, "TypeError", "The callback is not a function");
}
