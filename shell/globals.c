// The table of globals that the shell adds to each context, and those that control the engine.
#include "shell/globals.h"

#include "api/test_hooks.h"
#include "shell/module_loader.h"
#include "shell/output.h"
#include "shell/reports.h"
#include "shell/test262_host.h"
#include "support/os/clock.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSContextRefPrivate.h>

static HOST_FUNCTION(global_quit)
{
    int32_t status = JSValueToInt32(context, ARGUMENT(0), exception);
    if (*exception)
        return NULL;
    shell_exit(shell_of_thread(), status);
}

static HOST_FUNCTION(global_gc)
{
    JSSynchronousGarbageCollectForDebugging(context);
    uint64_t bytes = SJContextGroupGetStatistic(JSContextGetGroup(context), kSJStatisticLiveBytes);
    return JSValueMakeNumber(context, (double)bytes);
}

static HOST_FUNCTION(global_precise_time)
{
    return JSValueMakeNumber(context, wall_clock_milliseconds() / 1e3);
}

static HOST_FUNCTION(global_drain_microtasks)
{
    test_drain_jobs(context, exception);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(global_no_inline)
{
    test_forbid_inlining(context, ARGUMENT(0));
    return JSValueMakeUndefined(context);
}

static const SJGlobal globals[] = {
    { "print", .function = global_print },
    { "printErr", .function = global_print_error },
    { "debug", .function = global_debug },
    { "readline", .function = global_readline },
    { "read", .function = global_read },
    { "readFile", .function = global_read },
    { "load", .function = global_load },
    { "loadString", .function = global_load_string },
    { "run", .function = global_run },
    { "runString", .function = global_run_string },
    { "checkSyntax", .function = global_check_syntax },
    { "quit", .function = global_quit },
    { "gc", .function = global_gc },
    { "fullGC", .function = global_gc },
    { "edenGC", .function = global_gc },
    { "preciseTime", .function = global_precise_time },
    { "drainMicrotasks", .function = global_drain_microtasks },
    { "noInline", .function = global_no_inline },
    { "$", .make = test262_host_of },
    { "$262", .make = test262_host_of },
};

JSGlobalContextRef shell_context_create(JSContextGroupRef group)
{
    JSGlobalContextRef context = JSGlobalContextCreateInGroup(group, NULL);
    if (!context)
        return NULL;
    SJContextSetModuleLoader(context, &file_module_loader, NULL);
    JSObjectRef report
        = JSObjectMakeFunctionWithCallback(context, NULL, report_unhandled_rejection);
    if (report && SJContextDefineGlobals(context, globals, COUNT_OF(globals))
        && SJContextEnableWebGlobals(context, &standard_console, NULL)
        && SJContextEnableFFI(context)) {
        JSGlobalContextSetUnhandledRejectionCallback(context, report, NULL);
        return context;
    }
    JSGlobalContextRelease(context);
    return NULL;
}

JSContextRef shell_realm_create(JSContextRef context, JSValueRef *exception)
{
    JSGlobalContextRef realm = shell_context_create(JSContextGetGroup(context));
    if (!realm)
        return throw_out_of_memory_error(context, exception);
    JSGlobalContextRelease(realm);
    return realm;
}

void define_script_arguments(JSContextRef context, JSObjectRef array)
{
    JSObjectSetPropertyForKey(context, JSContextGetGlobalObject(context),
        make_string(context, "arguments"), array, kJSPropertyAttributeNone, NULL);
}
