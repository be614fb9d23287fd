// The skipjack command: runs each input in turn, then the prompt or the event loop.
#include "shell/event_loop.h"
#include "shell/globals.h"
#include "shell/help.h"
#include "shell/inputs.h"
#include "shell/repl.h"
#include "shell/signals.h"
#include "shell/tools.h"

#include <stdio.h>
#include <unistd.h>

static void define_arguments(JSContextRef context, char *const *texts)
{
    JSObjectRef array = JSObjectMakeArray(context, 0, NULL, NULL);
    for (unsigned index = 0; array && texts[index]; index++)
        JSObjectSetPropertyAtIndex(context, array, index, make_string(context, texts[index]), NULL);
    define_script_arguments(context, array);
}

static int run(Shell *shell, const CommandLine *command)
{
    static const Input standard_input = { INPUT_SCRIPT, "-" };
    const Flags *flags = &command->flags;
    const Input *inputs = command->inputs.items;
    uint32_t count = command->inputs.count;
    bool is_interactive = flags->is_interactive || (!count && isatty(STDIN_FILENO));
    if (is_interactive) {
        signals_catch(command->group);
        setvbuf(stdin, NULL, _IONBF, 0); // Or readline() would take the prompt's later lines too.
    } else if (!count) {
        inputs = &standard_input;
        count = 1;
    }
    if (command->script_arguments && *command->script_arguments)
        define_arguments(shell->context, command->script_arguments);

    if (!shell_run_inputs(shell, inputs, count))
        return STATUS_UNREADABLE_FILE;
    if (is_interactive)
        repl_run(shell);
    else
        shell_run_event_loop(shell);
    // The prompt has told of the modules that it imported itself.
    if (!is_interactive || shell->running_modules.count)
        shell_check_modules_finished(shell);
    bool has_failed
        = shell->has_failed || (flags->is_async_test && shell->async_test_completions != 1);
    return has_failed ? STATUS_UNCAUGHT_EXCEPTION : EXIT_SUCCESS;
}

static int fail_to_start(void)
{
    fputs("skipjack: not enough memory to start\n", stderr);
    return EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    // Static, since agents read the flags for as long as the process lasts.
    static CommandLine command;
    if (!(command.group = JSContextGroupCreate()))
        return fail_to_start();
    if (!command_line_parse(&command, arguments + (count > 0)))
        return STATUS_USAGE;
    if (help_answer(&command))
        return EXIT_SUCCESS;
    Shell shell;
    if (!shell_start(&shell, command.group, &command.flags, command.settings))
        return fail_to_start();
    if (!tools_start(shell.context, &command.flags))
        return STATUS_USAGE;
    shell_exit(&shell, run(&shell, &command));
}
