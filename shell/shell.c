// Starts and stops the shell's VM, runs its event loop, and reports what nothing catches.
#include "shell/shell.h"

#include "api/engine.h"
#include "runtime/builtins/buffers/host.h"
#include "shell/globals.h"
#include "shell/module_host.h"

#include <stdio.h>
#include <stdlib.h>

static void log_to_standard_error(Vm *vm, const char *text)
{
    fputs(text, stderr);
}

bool shell_start(Shell *shell, const Options *options)
{
    Vm *vm = engine_create(options);
    if (!vm)
        return false;
    *shell = (Shell) { .vm = vm, .start_time = monotonic_milliseconds() };
    vm->host_data = shell;
    vm->log = log_to_standard_error;
    vm->module_host = &file_module_host;
    shell->realm = realm_create(vm);
    if (shell->realm && vm_enter(vm, shell->realm, &shell->entry)) {
        if (globals_install(vm))
            return true;
        vm_leave(vm, &shell->entry);
    }
    engine_destroy(vm);
    return false;
}

void shell_stop(Shell *shell)
{
    vm_leave(shell->vm, &shell->entry);
    engine_destroy(shell->vm);
}

// Converting can run a script. If that throws too, there is no text.
static const char *text_or_null(Vm *vm, Value value)
{
    String *string = value ? to_string(vm, value) : NULL;
    const char *text = string ? string_to_utf8(vm, string, NULL) : NULL;
    vm_clear_exception(vm);
    return text;
}

static const char *property_text(Vm *vm, Object *object, PropertyKey key)
{
    Value value = object_get(vm, object, key);
    return value == VALUE_UNDEFINED ? NULL : text_or_null(vm, value);
}

// A syntax error lies in text that never ran, so its place is not among the frames.
static void print_error_origin(Vm *vm, Object *error)
{
    const char *stack = property_text(vm, error, KEY(stack));
    const char *url = property_text(vm, error, KEY(sourceURL));
    const char *line = property_text(vm, error, KEY(line));
    const char *column = property_text(vm, error, KEY(column));
    char *place;
    if (url && line && column && asprintf(&place, "%s:%s:%s", url, line, column) >= 0) {
        if (!stack || !strstr(stack, place))
            printf("at %s\n", place);
        free(place);
    }
    if (stack && *stack)
        puts(stack);
}

static const char *describe_exception(Vm *vm, Value exception)
{
    const char *text = text_or_null(vm, exception);
    if (text)
        return text;
    // An error's message can describe any value without running a script.
    throw_error(vm, ERROR_PLAIN, "%V", exception);
    Value described = vm_catch(vm);
    text = described ? property_text(vm, value_as_object(described), KEY(message)) : NULL;
    vm_clear_exception(vm);
    return text ? text : "out of memory";
}

void shell_report_exception(Shell *shell)
{
    Vm *vm = shell->vm;
    Value exception = vm_catch(vm);
    vm_clear_exception(vm);
    shell->has_uncaught_exception = true;
    // Only a lack of memory terminates a script here.
    printf("Exception: %s\n", exception ? describe_exception(vm, exception) : "out of memory");
    if (exception && value_is_object(exception))
        print_error_origin(vm, value_as_object(exception));
    fflush(stdout);
}

static void remember_rejection(Vm *vm, Promise *promise)
{
    if (!promise->is_handled && !heap_vector_push(vm, &shell_of(vm)->rejections, promise))
        vm_catch(vm);
}

void shell_track_rejections(Shell *shell)
{
    shell->vm->track_rejection = remember_rejection;
}

static void report_rejections(Shell *shell)
{
    for (uint32_t index = 0; index < shell->rejections.count; index++) {
        Promise *promise = shell->rejections.items[index];
        if (!promise->is_handled) {
            throw_value(shell->vm, promise->result);
            shell_report_exception(shell);
        }
    }
    memset(&shell->rejections, 0, sizeof(shell->rejections));
}

void shell_run_jobs(Shell *shell)
{
    do {
        while (!jobs_run(shell->vm))
            shell_report_exception(shell);
        report_rejections(shell);
    } while (shell->vm->first_job);
}

void shell_run_event_loop(Shell *shell)
{
    Vm *vm = shell->vm;
    for (;;) {
        shell_run_jobs(shell);
        double due = __builtin_inf();
        bool has_timer = timers_find_next(vm, &shell->timers, &due);
        if (async_waits_are_pending(vm)) {
            if (!async_waits_settle(vm, due))
                shell_report_exception(shell);
            if (vm->first_job || monotonic_milliseconds() < due)
                continue;
        }
        if (!has_timer)
            return;
        sleep_until(due);
        if (!timers_run_next(vm, &shell->timers))
            shell_report_exception(shell);
    }
}
