// Parses the command line, and describes it.
#include "shell/command_line.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

typedef enum FlagKind { FLAG_SWITCH, FLAG_TEXT, FLAG_AMOUNT, FLAG_INPUT } FlagKind;

typedef struct Flag {
    size_t offset;
    FlagKind kind;
    const char *spelling, *other_name, *description;
} Flag;

#define AS_ROW(field, kind, ...) { offsetof(Flags, field), FLAG_##kind, __VA_ARGS__ },
static const Flag flags[] = { FOR_EACH_FLAG(AS_ROW) };

static const char usage[] = "Usage: skipjack [options] file...\n"
                            "Runs the files in order, in one global scope.\n\n";

static void print_option(const char *spelling, const char *description)
{
    printf("  %-32s %s\n", spelling, description);
}

void command_line_print_help(void)
{
    fputs(usage, stdout);
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        char spelling[64];
        snprintf(spelling, sizeof(spelling), "%s%s%s", flag->other_name,
            *flag->other_name ? ", " : "", flag->spelling);
        print_option(spelling, flag->description);
    }
    print_option("--", "take all that follows as files");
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

static size_t name_length(const char *spelling)
{
    return strcspn(spelling, " =");
}

static const Flag *find_flag(const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if ((name_length(flag->spelling) == length && !memcmp(flag->spelling, argument, length))
            || !strcmp(flag->other_name, argument))
            return flag;
    }
    return NULL;
}

static InputKind input_kind_of(const Flag *flag)
{
    if (flag->offset == offsetof(Flags, code))
        return INPUT_CODE;
    return flag->offset == offsetof(Flags, module_file) ? INPUT_MODULE : INPUT_STRICT_SCRIPT;
}

// Steps over the next argument if that is the flag's value.
static bool parse_flag(CommandLine *command, const Flag *flag, char ***cursor)
{
    const char *argument = **cursor, *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : NULL;
    char separator = flag->spelling[name_length(flag->spelling)];
    if (separator == ' ' && !equals && (*cursor)[1])
        value = *++*cursor;
    if (separator ? !value || (equals && !*value) : value != NULL)
        return refuse("the right form is ", flag->spelling);

    void *field = (char *)&command->flags + flag->offset;
    if (!value)
        return *(FlagSWITCH *)field = true;
    if (flag->kind == FLAG_AMOUNT) {
        char *end;
        double amount = *(FlagAMOUNT *)field = strtod(value, &end);
        return (!*end && amount > 0 && amount <= INT32_MAX)
            || refuse("the value must be a positive number below 2^31 in ", argument);
    }
    *(FlagTEXT *)field = value;
    return flag->kind != FLAG_INPUT || add_input(command, input_kind_of(flag), value);
}

static bool parse_setting(CommandLine *command, const char *argument)
{
    const char *rest = argument[1] == '-' ? argument + 2 : NULL;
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

bool command_line_parse(CommandLine *command, char **arguments)
{
    bool options_have_ended = false;
    for (char **cursor = arguments; *cursor; cursor++) {
        const char *argument = *cursor;
        const Flag *flag = find_flag(argument);
        bool is_valid = true;
        if (options_have_ended || argument[0] != '-')
            is_valid = add_input(command, INPUT_SCRIPT, argument);
        else if (!strcmp(argument, "--"))
            options_have_ended = true;
        else if (flag)
            is_valid = parse_flag(command, flag, &cursor);
        else
            is_valid = parse_setting(command, argument);
        if (!is_valid)
            return false;
    }
    mark_modules(command, command->flags.runs_modules);
    return command->inputs.count || command->flags.wants_help
        || refuse("there is no file to run", "");
}
