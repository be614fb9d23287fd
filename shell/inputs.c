// Runs the files and the code that the command line names.
#include "shell/inputs.h"

#include "api/test_hooks.h"
#include "shell/event_loop.h"
#include "shell/files.h"
#include "shell/module_names.h"
#include "shell/reports.h"

#include <string.h>
#include <strings.h>

static bool is_standard_input(Input input)
{
    return input.kind != INPUT_CODE && !strcmp(input.text, "-");
}

static const char *name_of(Input input)
{
    return input.kind == INPUT_CODE ? "[Command Line]"
        : is_standard_input(input)  ? "[Standard Input]"
                                    : input.text;
}

static JSStringRef copy_source(JSContextRef context, Input input, TextKind kind, JSValueRef *error)
{
    if (input.kind == INPUT_CODE)
        return text_from_bytes(
            context, name_of(input), input.text, strlen(input.text), kind, error);
    return is_standard_input(input) ? stream_copy_text(context, stdin, name_of(input), kind, error)
                                    : file_copy_text(context, input.text, kind, error);
}

static bool is_module(const Flags *flags, Input input)
{
    const char *extension = strrchr(input.text, '.');
    if (input.kind == INPUT_SCRIPT && extension && !strcasecmp(extension, ".mjs"))
        return true;
    return input.kind == INPUT_MODULE || (flags->runs_modules && input.kind != INPUT_STRICT_SCRIPT);
}

static void run_script(Shell *shell, Input input, JSStringRef source)
{
    JSValueRef exception = NULL;
    JSStringRef url = string_create(name_of(input));
    if (input.kind == INPUT_STRICT_SCRIPT)
        test_evaluate_strict_script(shell->context, source, url, &exception);
    else
        JSEvaluateScript(shell->context, source, NULL, url, 1, &exception);
    JSStringRelease(url);
    if (exception)
        shell_report_exception(shell, exception);
}

static void run_module(Shell *shell, Input input, JSStringRef source)
{
    JSValueRef ignored;
    JSStringRef name = input.kind == INPUT_CODE || is_standard_input(input)
        ? NULL
        : module_name_create(shell->context, input.text, "", &ignored);
    // What has no canonical path, as a pipe has not, is a new module each time.
    if (!name)
        SJContextForgetModule(shell->context, name = string_create(name_of(input)));
    shell_run_module(shell, source, name, name_of(input));
    JSStringRelease(name);
    if (shell->expected_exception && shell->running_modules.count)
        shell_await(shell, shell->running_modules.items[shell->running_modules.count - 1].promise);
}

bool shell_run_inputs(Shell *shell, const Input *inputs, uint32_t count)
{
    for (uint32_t position = 0; position < count; position++) {
        const Input *input = &inputs[position];
        JSValueRef error = NULL;
        TextKind kind = is_module(shell->flags, *input) ? TEXT_MODULE : TEXT_SCRIPT;
        JSStringRef source = copy_source(shell->context, *input, kind, &error);
        if (!source) {
            report_unreadable_text(shell->context, error);
            return false;
        }
        shell->expected_exception = input + 1 == inputs + count ? shell->flags->exception : NULL;
        if (kind == TEXT_MODULE)
            run_module(shell, *input, source);
        else
            run_script(shell, *input, source);
        shell_report_missing_exception(shell);
        JSStringRelease(source);
    }
    return true;
}
