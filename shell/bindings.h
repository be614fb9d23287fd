// Shorthand for the functions that the shell gives to scripts.
#pragma once

#include "support/compiler.h"

#include <skipjack/skipjack.h>

// Opens the definition of a JSObjectCallAsFunctionCallback.
#define HOST_FUNCTION(name) \
    JSValueRef name(JSContextRef context, JSObjectRef callee, JSObjectRef this_object, \
        size_t count, const JSValueRef arguments[], JSValueRef *exception)
#define ARGUMENT(index) ((index) < count ? arguments[index] : JSValueMakeUndefined(context))

typedef struct HostFunction {
    const char *name;
    JSObjectCallAsFunctionCallback call;
} HostFunction;

// The properties are not enumerable.
void define_value(JSContextRef context, JSObjectRef object, const char *name, JSValueRef value);
void define_functions(
    JSContextRef context, JSObjectRef object, const HostFunction *functions, size_t count);
JSObjectRef make_namespace(JSContextRef context, const HostFunction *functions, size_t count);

// Returns NULL if that throws.
JSValueRef get_property(JSContextRef context, JSObjectRef object, const char *name);

JSStringRef string_create(const char *text);
JSValueRef make_string(JSContextRef context, const char *text);

// Releases the string. NULL gives NULL.
JSValueRef take_string(JSContextRef context, JSStringRef string);

// Sets the exception to a new error of the type with that global name. Returns NULL.
void *throw_new(JSContextRef context, JSValueRef *exception, const char *type, const char *format,
    ...) PRINTF_LIKE(4, 5);
void *throw_out_of_memory_error(JSContextRef context, JSValueRef *exception);

// Throws a TypeError and returns NULL unless the value can be called.
JSObjectRef require_function(JSContextRef context, JSValueRef value, JSValueRef *exception);
