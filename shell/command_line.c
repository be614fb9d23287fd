// Parses the command line, and describes it.
#include "shell/command_line.h"

#include <stdio.h>
#include <string.h>

static const char usage[] = "Usage: skipjack [options] file...\n"
                            "Runs the files in order, in one global scope.\n\n";

static void print_option(const char *spelling, const char *description)
{
    printf("  %-32s %s\n", spelling, description);
}

void command_line_print_help(void)
{
    fputs(usage, stdout);
    print_option("-e CODE", "run this code as a script");
    print_option("-m", "run every file as a module, as .mjs files always are");
    print_option("--module-file=FILE", "run this file as a module");
    print_option("--strict-file=FILE", "run this file as a script in strict mode");
    print_option("--report-unhandled-rejections", "treat them as uncaught exceptions");
    print_option("--", "take all that follows as files");
    print_option("-h, --help", "show this text");
    puts("\nEngine options, shown with their defaults, take 0, 1, false or true:");
    SJOptionInfo option;
    for (size_t index = 0; SJGetOptionInfo(index, &option); index++) {
        char spelling[64], description[64];
        snprintf(spelling, sizeof(spelling), "--%s=%s", option.name, option.defaultValue);
        print_option(spelling, option.description);
        if (!option.otherName)
            continue;
        snprintf(spelling, sizeof(spelling), "--%s", option.otherName);
        snprintf(description, sizeof(description), "another name for --%s", option.name);
        print_option(spelling, description);
    }
}

static bool refuse(const char *problem, const char *argument)
{
    fprintf(stderr, "skipjack: %s%s\nTry skipjack --help.\n", problem, argument);
    return false;
}

static bool add_input(CommandLine *command, InputKind kind, const char *text)
{
    return vector_push(&command->inputs, (Input) { kind, text }) || refuse("out of memory", "");
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static bool parse_option(CommandLine *command, const char *argument)
{
    const char *rest;
    if (!strcmp(argument, "-h") || !strcmp(argument, "--help"))
        return command->wants_help = true;
    if (!strcmp(argument, "--report-unhandled-rejections"))
        return command->reports_rejections = true;
    if ((rest = after_prefix(argument, "--module-file=")))
        return add_input(command, INPUT_MODULE, rest);
    if ((rest = after_prefix(argument, "--strict-file=")))
        return add_input(command, INPUT_STRICT_SCRIPT, rest);

    rest = after_prefix(argument, "--");
    SJOptionStatus status
        = rest ? SJContextGroupSetOption(command->group, rest) : kSJOptionStatusUnknownName;
    if (status == kSJOptionStatusBadValue)
        return refuse("the value must be 0, 1, false or true in ", argument);
    if (status == kSJOptionStatusUnknownName)
        return refuse("unknown option ", argument);
    return vector_push(&command->settings, rest) || refuse("out of memory", "");
}

static void mark_modules(CommandLine *command, bool all_are_modules)
{
    for (uint32_t index = 0; index < command->inputs.count; index++) {
        Input *input = &command->inputs.items[index];
        const char *extension = strrchr(input->text, '.');
        if (input->kind == INPUT_SCRIPT
            && (all_are_modules || (extension && !strcmp(extension, ".mjs"))))
            input->kind = INPUT_MODULE;
    }
}

bool command_line_parse(CommandLine *command, int count, char **arguments)
{
    bool all_are_modules = false;
    bool options_have_ended = false;
    for (int index = 1; index < count; index++) {
        const char *argument = arguments[index];
        bool is_valid = true;
        if (options_have_ended || argument[0] != '-')
            is_valid = add_input(command, INPUT_SCRIPT, argument);
        else if (!strcmp(argument, "--"))
            options_have_ended = true;
        else if (!strcmp(argument, "-m"))
            all_are_modules = true;
        else if (strcmp(argument, "-e"))
            is_valid = parse_option(command, argument);
        else if (++index < count)
            is_valid = add_input(command, INPUT_CODE, arguments[index]);
        else
            is_valid = refuse("code must follow ", argument);
        if (!is_valid)
            return false;
    }
    mark_modules(command, all_are_modules);
    return command->inputs.count || command->wants_help || refuse("there is no file to run", "");
}
