// The globals that read files and run scripts.
#include "shell/files.h"
#include "shell/globals.h"
#include "shell/module_names.h"
#include "support/os/clock.h"

#include <math.h>
#include <stdlib.h>

static bool is_text(JSContextRef context, JSValueRef value, const char *text)
{
    return JSValueIsStrictEqual(context, value, make_string(context, text));
}

// A new error knows which script is calling.
static char *path_beside_caller(JSContextRef context, const char *path, JSValueRef *exception)
{
    JSObjectRef error = JSObjectMakeError(context, 0, NULL, exception);
    SJSourceLine caller;
    if (!error)
        return NULL;
    if (!SJExceptionCopySourceLine(context, error, &caller))
        return throw_new(context, exception, "Error",
            "Could not open file: %s: the stack trace shows no caller to look beside", path);
    JSStringRelease(caller.text);
    JSValueRef base = caller.url ? take_string(context, caller.url) : make_string(context, "");
    return path_beside(context, base, path, exception);
}

// The first argument. The second may say "caller relative".
static char *copy_path_argument(
    JSContextRef context, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    char *given = path_copy(context, ARGUMENT(0), exception);
    if (!given || !is_text(context, ARGUMENT(1), "caller relative"))
        return given;
    char *path = path_beside_caller(context, given, exception);
    free(given);
    return path;
}

HOST_FUNCTION(global_read)
{
    bool is_binary = is_text(context, ARGUMENT(1), "binary");
    if (count > 1 && !is_binary && !is_text(context, arguments[1], "caller relative"))
        return throw_new(context, exception, "Error",
            "The second argument must be \"binary\" or \"caller relative\"");
    char *path = copy_path_argument(context, count, arguments, exception);
    if (!path)
        return NULL;
    JSValueRef contents = is_binary
        ? file_read_bytes(context, path, exception)
        : take_string(context, file_copy_text(context, path, TEXT_DATA, exception));
    free(path);
    return contents;
}

typedef enum Action { CHECK, EVALUATE } Action;

// Takes over the source, which is NULL after a failure. The path may be NULL.
static JSValueRef use_source(
    JSContextRef realm, JSStringRef source, const char *path, Action action, JSValueRef *exception)
{
    if (!source)
        return NULL;
    JSStringRef url = path ? string_create(path) : NULL;
    JSValueRef result = NULL;
    if (action == EVALUATE)
        result = JSEvaluateScript(realm, source, NULL, url, 1, exception);
    else
        JSCheckScriptSyntax(realm, source, url, 1, exception);
    if (url)
        JSStringRelease(url);
    JSStringRelease(source);
    return result;
}

// Takes over the path, which is NULL after a failure.
static JSValueRef use_file(
    JSContextRef context, JSContextRef realm, char *path, Action action, JSValueRef *exception)
{
    JSStringRef source = path ? file_copy_text(context, path, TEXT_SCRIPT, exception) : NULL;
    JSValueRef result = use_source(realm, source, path, action, exception);
    free(path);
    return result;
}

HOST_FUNCTION(global_load)
{
    char *path = copy_path_argument(context, count, arguments, exception);
    return use_file(context, context, path, EVALUATE, exception);
}

HOST_FUNCTION(global_load_string)
{
    JSStringRef source = JSValueToStringCopy(context, ARGUMENT(0), exception);
    return use_source(context, source, NULL, EVALUATE, exception);
}

// Its `arguments` are those after the first.
static JSContextRef realm_with_arguments(
    JSContextRef context, size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    JSContextRef realm = shell_realm_create(context, exception);
    JSObjectRef array = realm
        ? JSObjectMakeArray(realm, count - (count > 0), arguments + (count > 0), exception)
        : NULL;
    if (array)
        define_script_arguments(realm, array);
    return array ? realm : NULL;
}

static JSValueRef milliseconds_since(JSContextRef context, double start)
{
    return JSValueMakeNumber(context, floor(monotonic_milliseconds() - start));
}

HOST_FUNCTION(global_run)
{
    JSContextRef realm = realm_with_arguments(context, count, arguments, exception);
    char *path = realm ? path_copy(context, ARGUMENT(0), exception) : NULL;
    double start = monotonic_milliseconds();
    use_file(context, realm, path, EVALUATE, exception);
    return milliseconds_since(context, start);
}

HOST_FUNCTION(global_run_string)
{
    JSContextRef realm = realm_with_arguments(context, count, arguments, exception);
    JSStringRef source = realm ? JSValueToStringCopy(context, ARGUMENT(0), exception) : NULL;
    use_source(realm, source, NULL, EVALUATE, exception);
    return JSContextGetGlobalObject(realm);
}

HOST_FUNCTION(global_check_syntax)
{
    double start = monotonic_milliseconds();
    use_file(context, context, path_copy(context, ARGUMENT(0), exception), CHECK, exception);
    return milliseconds_since(context, start);
}
