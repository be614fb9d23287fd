// The skipjack command: runs each input in turn, then the event loop.
#include "api/test_hooks.h"
#include "shell/command_line.h"
#include "shell/files.h"
#include "shell/tools.h"

#include <stdio.h>

enum { STATUS_USAGE = 2, STATUS_UNCAUGHT_EXCEPTION = 3, STATUS_UNREADABLE_FILE = 3 };

static void run_script(Shell *shell, Input input, JSStringRef source)
{
    JSValueRef exception = NULL;
    JSStringRef url = string_create(input.kind == INPUT_CODE ? "[Command Line]" : input.text);
    if (input.kind == INPUT_STRICT_SCRIPT)
        test_evaluate_strict_script(shell->context, source, url, &exception);
    else
        JSEvaluateScript(shell->context, source, NULL, url, 1, &exception);
    JSStringRelease(url);
    if (exception)
        shell_report_exception(shell, exception);
}

static void run_module(Shell *shell, const char *path, JSStringRef source)
{
    JSValueRef ignored;
    JSStringRef name = file_copy_canonical_path(shell->context, path, &ignored);
    // A pipe can be read, but has no canonical path.
    if (!name)
        name = string_create(path);
    shell_run_module(shell, source, name);
    JSStringRelease(name);
}

static void report_unreadable_input(JSContextRef context, JSValueRef error)
{
    if (error && JSValueIsObject(context, error))
        error = get_property(context, (JSObjectRef)error, "message");
    char *text = error ? SJValueCopyUTF8(context, error, NULL, NULL) : NULL;
    fprintf(stderr, "%s\n", text ? text : "Out of memory");
    free(text);
}

static int run_inputs(Shell *shell, const CommandLine *command)
{
    if (command->flags.reports_rejections)
        shell_track_rejections(shell);
    for (uint32_t index = 0; index < command->inputs.count; index++) {
        Input input = command->inputs.items[index];
        JSValueRef error = NULL;
        JSStringRef source = input.kind == INPUT_CODE
            ? string_create(input.text)
            : file_copy_text(shell->context, input.text, &error);
        if (!source) {
            report_unreadable_input(shell->context, error);
            return STATUS_UNREADABLE_FILE;
        }
        if (input.kind == INPUT_MODULE)
            run_module(shell, input.text, source);
        else
            run_script(shell, input, source);
        JSStringRelease(source);
    }
    shell_run_event_loop(shell);
    return shell->has_uncaught_exception ? STATUS_UNCAUGHT_EXCEPTION : EXIT_SUCCESS;
}

static int fail_to_start(void)
{
    fputs("skipjack: not enough memory to start\n", stderr);
    return EXIT_FAILURE;
}

static int run_command(const CommandLine *command)
{
    if (command->flags.wants_help) {
        command_line_print_help();
        return EXIT_SUCCESS;
    }
    Shell shell;
    if (!shell_start(&shell, command->group, command->settings))
        return fail_to_start();
    int status = tools_start(shell.context, &command->flags)
        ? tools_finish(shell.context, &command->flags, run_inputs(&shell, command))
        : STATUS_USAGE;
    shell_stop(&shell);
    return status;
}

int main(int count, char **arguments)
{
    CommandLine command = { .group = JSContextGroupCreate() };
    if (!command.group)
        return fail_to_start();
    bool is_valid = command_line_parse(&command, arguments + (count > 0));
    int status = is_valid ? run_command(&command) : STATUS_USAGE;
    vector_release(&command.inputs);
    vector_release(&command.settings);
    JSContextGroupRelease(command.group);
    return status;
}
