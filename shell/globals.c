// The functions that the shell adds to each context.
#include "shell/globals.h"

#include "shell/files.h"
#include "shell/module_loader.h"
#include "shell/shell.h"
#include "shell/test262_host.h"

#include <JavaScriptCore/JSBasePrivate.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef VECTOR(char) Line;

// Appends the value's text and one more character.
static bool line_append(
    JSContextRef context, Line *line, JSValueRef value, char after, JSValueRef *exception)
{
    size_t size;
    char *text = SJValueCopyUTF8(context, value, &size, exception);
    if (!text)
        return false;
    bool has_room = vector_reserve(line, line->count + size + 1);
    if (has_room) {
        *(char *)mempcpy(line->items + line->count, text, size) = after;
        line->count += size + 1;
    } else {
        throw_new(context, exception, "RangeError", "Out of memory");
    }
    free(text);
    return has_room;
}

// One write, so that nothing shows if a conversion throws and agents' lines do not mingle.
static HOST_FUNCTION(global_print)
{
    Line line = { 0 };
    bool is_whole = true;
    for (size_t index = 0; is_whole && index < count; index++)
        is_whole = line_append(
            context, &line, arguments[index], index + 1 < count ? ' ' : '\n', exception);
    size_t size = count ? line.count : 1;
    if (is_whole && (fwrite(count ? line.items : "\n", 1, size, stdout) != size || fflush(stdout)))
        throw_new(
            context, exception, "Error", "Could not write to standard output: %s", strerror(errno));
    vector_release(&line);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(global_read)
{
    char *path = path_copy(context, ARGUMENT(0), exception);
    JSStringRef text = path ? file_copy_text(context, path, exception) : NULL;
    free(path);
    if (!text)
        return NULL;
    JSValueRef result = JSValueMakeString(context, text);
    JSStringRelease(text);
    return result;
}

static HOST_FUNCTION(global_load)
{
    char *path = path_copy(context, ARGUMENT(0), exception);
    JSStringRef source = path ? file_copy_text(context, path, exception) : NULL;
    JSValueRef result = NULL;
    if (source) {
        JSStringRef url = string_create(path);
        result = JSEvaluateScript(context, source, NULL, url, 1, exception);
        JSStringRelease(url);
        JSStringRelease(source);
    }
    free(path);
    return result;
}

HOST_FUNCTION(global_gc)
{
    JSSynchronousGarbageCollectForDebugging(context);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(performance_now)
{
    return JSValueMakeNumber(context, monotonic_milliseconds() - shell_of_thread()->start_time);
}

static const HostFunction global_functions[] = {
    { "print", global_print },
    { "read", global_read },
    { "load", global_load },
    { "gc", global_gc },
    { "setTimeout", global_set_timeout },
    { "clearTimeout", global_clear_timeout },
};

static const HostFunction performance_functions[] = { { "now", performance_now } };

JSGlobalContextRef shell_context_create(JSContextGroupRef group)
{
    JSGlobalContextRef context = JSGlobalContextCreateInGroup(group, NULL);
    if (!context)
        return NULL;
    JSObjectRef global = JSContextGetGlobalObject(context);
    define_functions(context, global, global_functions, COUNT_OF(global_functions));
    define_value(context, global, "performance",
        make_namespace(context, performance_functions, COUNT_OF(performance_functions)));
    define_value(context, global, "$262", test262_host_create(context));
    SJContextSetModuleLoader(context, &file_module_loader, NULL);
    SJContextEnableFFI(context);
    return context;
}
