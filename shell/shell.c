// Starts and stops a thread's shell, runs its event loop, and reports what nothing catches.
#include "shell/shell.h"

#include "shell/globals.h"

#include <JavaScriptCore/JSContextRefPrivate.h>

#include <stdio.h>
#include <string.h>

static _Thread_local Shell *thread_shell;

static void log_to_standard_error(const char *text, void *data)
{
    fputs(text, stderr);
}

bool shell_start(Shell *shell, JSContextGroupRef group, Settings settings)
{
    *shell = (Shell) { .settings = settings, .start_time = monotonic_milliseconds() };
    SJContextGroupSetLogCallback(group, log_to_standard_error, NULL);
    SJContextGroupSetRunsJobsAutomatically(group, false);
    shell->context = shell_context_create(group);
    thread_shell = shell->context ? shell : NULL;
    return shell->context;
}

void shell_stop(Shell *shell)
{
    JSGlobalContextRelease(shell->context);
    vector_release(&shell->timers.queue);
    vector_release(&shell->running_modules);
    thread_shell = NULL;
}

Shell *shell_of_thread(void)
{
    return thread_shell;
}

// Converting can run a script. If that throws too, there is no text.
static char *copy_property_text(JSContextRef context, JSObjectRef object, const char *name)
{
    JSValueRef value = get_property(context, object, name);
    return !value || JSValueIsUndefined(context, value)
        ? NULL
        : SJValueCopyUTF8(context, value, NULL, NULL);
}

// A syntax error lies in text that never ran, so its place is not among the frames.
static void print_error_origin(JSContextRef context, JSObjectRef error)
{
    char *stack = copy_property_text(context, error, "stack");
    char *url = copy_property_text(context, error, "sourceURL");
    char *line = copy_property_text(context, error, "line");
    char *column = copy_property_text(context, error, "column");
    char *place;
    if (url && line && column && asprintf(&place, "%s:%s:%s", url, line, column) >= 0) {
        if (!stack || !strstr(stack, place))
            printf("at %s\n", place);
        free(place);
    }
    if (stack && *stack)
        puts(stack);
    free(stack);
    free(url);
    free(line);
    free(column);
}

static void print_exception(JSContextRef context, JSValueRef exception)
{
    char *text = NULL;
    if (SJContextGetStopReason(context, exception) == kSJStopReasonMemoryLimit) {
        puts("Exception: out of memory");
    } else if (JSValueIsSymbol(context, exception)) {
        text
            = copy_property_text(context, JSValueToObject(context, exception, NULL), "description");
        printf("Exception: Symbol(%s)\n", text ? text : "");
    } else {
        text = SJValueCopyUTF8(context, exception, NULL, NULL);
        printf("Exception: %s\n", text ? text : "an object that cannot be converted to a string");
    }
    free(text);
}

void shell_report_exception(Shell *shell, JSValueRef exception)
{
    shell->has_uncaught_exception = true;
    print_exception(shell->context, exception);
    if (JSValueIsObject(shell->context, exception))
        print_error_origin(shell->context, (JSObjectRef)exception);
    fflush(stdout);
}

static HOST_FUNCTION(report_rejection)
{
    shell_report_exception(shell_of_thread(), ARGUMENT(1));
    return JSValueMakeUndefined(context);
}

void shell_track_rejections(Shell *shell)
{
    JSObjectRef report = JSObjectMakeFunctionWithCallback(shell->context, NULL, report_rejection);
    JSGlobalContextSetUnhandledRejectionCallback(shell->context, report, NULL);
}

static void report_failed_modules(Shell *shell)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shell->running_modules.count; index++) {
        JSValueRef promise = shell->running_modules.items[index], reason;
        SJPromiseState state = SJValueGetPromiseState(shell->context, promise, &reason);
        if (state == kSJPromiseStateRejected)
            shell_report_exception(shell, reason);
        if (state == kSJPromiseStatePending)
            shell->running_modules.items[kept++] = promise;
        else
            JSValueUnprotect(shell->context, promise);
    }
    shell->running_modules.count = kept;
}

void shell_run_jobs(Shell *shell)
{
    do {
        for (JSValueRef exception; !SJContextRunJobs(shell->context, &exception);)
            shell_report_exception(shell, exception);
        report_failed_modules(shell);
    } while (SJContextGroupHasJobs(JSContextGetGroup(shell->context)));
}

void shell_run_module(Shell *shell, JSStringRef source, JSStringRef name)
{
    JSValueRef exception = NULL;
    JSObjectRef promise = SJEvaluateModule(shell->context, source, name, &exception);
    if (promise && vector_push(&shell->running_modules, promise))
        JSValueProtect(shell->context, promise);
    else
        shell_report_exception(
            shell, promise ? make_string(shell->context, "out of memory") : exception);
    shell_run_jobs(shell);
}

void shell_run_event_loop(Shell *shell)
{
    JSContextRef context = shell->context;
    for (;;) {
        shell_run_jobs(shell);
        double due = __builtin_inf();
        bool has_timer = timers_find_next(context, &shell->timers, &due);
        if (SJContextSettleAsyncWaits(context, (due - monotonic_milliseconds()) / 1e3)
            && (SJContextGroupHasJobs(JSContextGetGroup(context))
                || monotonic_milliseconds() < due))
            continue;
        if (!has_timer)
            return;
        sleep_until(due);
        JSValueRef exception = NULL;
        timers_run_next(context, &shell->timers, &exception);
        if (exception)
            shell_report_exception(shell, exception);
    }
}
