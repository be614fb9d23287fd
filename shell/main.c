// The skipjack command: runs each input in turn, then the event loop.
#include "runtime/modules/loader.h"
#include "shell/command_line.h"
#include "shell/files.h"
#include "shell/shell.h"

#include <stdio.h>

enum { STATUS_USAGE = 2, STATUS_UNCAUGHT_EXCEPTION = 3, STATUS_UNREADABLE_FILE = 3 };

static bool run_script(Vm *vm, String *source, const char *name, bool is_strict)
{
    String *url = TRY(string_from_utf8(vm, name, strlen(name)));
    SourceOptions options = { .kind = SOURCE_SCRIPT, .is_strict = is_strict };
    Code *code = TRY(script_load(vm, source, url, NULL, &options));
    return CALL(
        value_from_cell(closure_create(vm, code, NULL)), value_from_cell(vm_realm(vm)->global));
}

static bool throw_if_rejected(Vm *vm, const Job *job)
{
    return job_outcome(vm, job);
}

static bool run_module(Vm *vm, String *source, const char *path)
{
    String *name = file_canonical_path(vm, path);
    // A pipe can be read, but has no canonical path.
    if (!name && vm_catch(vm))
        name = string_from_utf8(vm, path, strlen(path));
    Promise *promise = TRY(module_run(vm, TRY(name), source));
    promise_react(vm, promise, job_create(vm, throw_if_rejected, 0, 0, 0));
    shell_run_jobs(shell_of(vm));
    return true;
}

static bool run_input(Vm *vm, Input input, String *source)
{
    if (input.kind == INPUT_MODULE)
        return run_module(vm, source, input.text);
    const char *name = input.kind == INPUT_CODE ? "[Command Line]" : input.text;
    return run_script(vm, source, name, input.kind == INPUT_STRICT_SCRIPT);
}

static void report_unreadable_input(Vm *vm)
{
    Value error = vm_catch(vm);
    Value message = error ? value_get(vm, error, KEY(message)) : VALUE_THROWN;
    const char *text = message ? string_to_utf8(vm, value_as_string(message), NULL) : NULL;
    fprintf(stderr, "%s\n", text ? text : "Out of memory");
}

static int run_inputs(Shell *shell, const CommandLine *command)
{
    Vm *vm = shell->vm;
    if (command->reports_rejections)
        shell_track_rejections(shell);
    for (uint32_t index = 0; index < command->inputs.count; index++) {
        Input input = command->inputs.items[index];
        String *source = input.kind == INPUT_CODE
            ? string_from_utf8(vm, input.text, strlen(input.text))
            : file_read_text(vm, input.text);
        if (!source) {
            report_unreadable_input(vm);
            return STATUS_UNREADABLE_FILE;
        }
        if (!run_input(vm, input, source))
            shell_report_exception(shell);
    }
    shell_run_event_loop(shell);
    return shell->has_uncaught_exception ? STATUS_UNCAUGHT_EXCEPTION : EXIT_SUCCESS;
}

static int run_command(const CommandLine *command)
{
    if (command->wants_help) {
        command_line_print_help();
        return EXIT_SUCCESS;
    }
    Shell shell;
    if (!shell_start(&shell, &command->options)) {
        fputs("skipjack: not enough memory to start\n", stderr);
        return EXIT_FAILURE;
    }
    int status = run_inputs(&shell, command);
    shell_stop(&shell);
    return status;
}

int main(int count, char **arguments)
{
    CommandLine command;
    bool is_valid = command_line_parse(&command, count, arguments);
    int status = is_valid ? run_command(&command) : STATUS_USAGE;
    vector_release(&command.inputs);
    return status;
}
