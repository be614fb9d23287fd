// Tells of what nothing catches: on standard output what jsc would say, and more on standard error.
#include "shell/reports.h"

#include "shell/excerpt.h"
#include "shell/output.h"

#include <string.h>

// Converting can run a script. If that throws too, there is no text.
static char *copy_property_text(JSContextRef context, JSObjectRef object, const char *name)
{
    JSValueRef value = object ? get_property(context, object, name) : NULL;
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
            output_format(stdout, "at %s\n", place);
        free(place);
    }
    if (stack && *stack)
        output_format(stdout, "%s\n", stack);
    free(stack);
    free(url);
    free(line);
    free(column);
}

static void print_summary(JSContextRef context, JSValueRef exception)
{
    char *text = SJValueCopyUTF8(context, exception, NULL, NULL);
    if (!text)
        text = SJValueCopyDescription(context, exception, kSJDescriptionOneLine, NULL);
    const char *summary = text ? text : "a value that cannot be shown";
    output_format(stdout, "Exception: %s\n", summary);
    if (ferror(stdout)) // The exception may be about just that.
        output_format(stderr, "Exception: %s\n", summary);
    free(text);
}

static void print_exception(const Shell *shell, JSValueRef exception)
{
    JSContextRef context = shell->context;
    if (SJContextGetStopReason(context, exception) == kSJStopReasonMemoryLimit) {
        output_format(stdout, "Exception: out of memory\n");
        if (shell->flags->memory_limit)
            output_format(stderr, "The limit is --memoryLimit=%g\n", shell->flags->memory_limit);
        return;
    }
    // First, since printing may run a script that throws something else.
    char *excerpt = excerpt_copy(context, exception, output_wants_color(stderr));
    print_summary(context, exception);
    if (JSValueIsObject(context, exception))
        print_error_origin(context, (JSObjectRef)exception);
    if (excerpt)
        output_format(stderr, "%s", excerpt);
    free(excerpt);
}

// The wording is jsc's, which harnesses may look for.
static void report_disappointment(Shell *shell, const char *what_happened)
{
    output_format(stdout, "Expected uncaught exception with name '%s' but %s\n",
        shell->expected_exception, what_happened);
    shell->has_failed = true;
}

void shell_report_missing_exception(Shell *shell)
{
    if (shell->expected_exception)
        report_disappointment(shell, "none was thrown");
    shell->expected_exception = NULL;
}

static void judge_exception(Shell *shell, JSValueRef exception)
{
    JSContextRef context = shell->context;
    JSValueRef expected
        = get_property(context, JSContextGetGlobalObject(context), shell->expected_exception);
    if (!expected || !JSValueIsObject(context, expected)) {
        report_disappointment(shell, "given exception class is not defined");
    } else if (!JSValueIsInstanceOfConstructor(context, exception, (JSObjectRef)expected, NULL)) {
        report_disappointment(shell, "exception value is not instance of this exception class");
        print_exception(shell, exception);
    } else if (shell->flags->dumps_exception) {
        print_exception(shell, exception);
    }
    shell->expected_exception = NULL;
}

void shell_report_exception(Shell *shell, JSValueRef exception)
{
    bool is_stop = SJContextGetStopReason(shell->context, exception) != kSJStopReasonNone;
    bool is_watchdog = shell->has_timed_out && is_stop;
    shell->was_stopped |= is_stop;
    shell->has_timed_out = false;
    if (shell->flags->ignores_exceptions || (is_watchdog && shell->flags->excuses_watchdog))
        return;
    if (shell->expected_exception) {
        judge_exception(shell, exception);
        return;
    }
    shell->has_failed = true;
    print_exception(shell, exception);
}

#define UNSETTLED_AWAIT "Error: a top-level await never settled"

bool report_awaiting_modules(JSContextRef context)
{
    enum { MAX_SHOWN_MODULES = 10 };
    size_t count = 0;
    for (SJSourceLine line;
         count < MAX_SHOWN_MODULES && SJContextCopyAwaitingLine(context, count, &line); count++) {
        char *excerpt = excerpt_from_line(&line, output_wants_color(stderr));
        output_format(stderr, UNSETTLED_AWAIT "\n%s", excerpt ? excerpt : "");
        free(excerpt);
    }
    return count;
}

void shell_report_unfinished_modules(Shell *shell)
{
    if (shell->flags->ignores_exceptions)
        return;
    if (report_awaiting_modules(shell->context)) {
        shell->has_failed = true;
        return;
    }
    // The context forgets a module that has no file once another takes its name.
    for (uint32_t index = 0; index < shell->running_modules.count; index++) {
        output_format(
            stderr, UNSETTLED_AWAIT " in %s\n", shell->running_modules.items[index].label);
        shell->has_failed = true;
    }
}

// It runs no script, so that a warning changes nothing.
static void warn_of_rejection(JSContextRef context, JSValueRef reason)
{
    bool has_color = output_wants_color(stderr);
    char *excerpt = excerpt_copy(context, reason, has_color);
    char *text
        = SJValueCopyDescription(context, reason, has_color ? kSJDescriptionColored : 0, NULL);
    output_format(stderr, "Warning: unhandled promise rejection: %s\n%s",
        text ? text : "a value that cannot be shown", excerpt ? excerpt : "");
    free(text);
    free(excerpt);
}

HOST_FUNCTION(report_unhandled_rejection)
{
    Shell *shell = shell_of_thread();
    if (shell->flags->reports_rejections)
        shell_report_exception(shell, ARGUMENT(1));
    else
        warn_of_rejection(context, ARGUMENT(1));
    return JSValueMakeUndefined(context);
}

void report_unreadable_text(JSContextRef context, JSValueRef error)
{
    char *text = error && JSValueIsObject(context, error)
        ? copy_property_text(context, (JSObjectRef)error, "message")
        : NULL;
    output_format(stderr, "%s\n", text ? text : "Out of memory");
    free(text);
}
