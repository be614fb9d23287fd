// Parses the command line.
#include "shell/command_line.h"

#include "shell/help.h"

#include <stdio.h>

#define AS_ROW(field, kind, ...) { offsetof(Flags, field), FLAG_##kind, __VA_ARGS__ },
const Flag flag_table[] = { FOR_EACH_FLAG(AS_ROW) };

static bool refer_to_help(void)
{
    fputs("Try skipjack --help.\n", stderr);
    return false;
}

static bool refuse(const char *problem, const char *argument)
{
    fprintf(stderr, "skipjack: %s%s\n", problem, argument);
    return refer_to_help();
}

static bool add_input(CommandLine *command, InputKind kind, const char *text)
{
    return vector_push(&command->inputs, (Input) { kind, text }) || refuse("out of memory", "");
}

static const Flag *find_flag(const char *argument)
{
    size_t length = strcspn(argument, "=");
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        if ((flag_name_length(flag->spelling) == length
                && !memcmp(flag->spelling, argument, length))
            || !strcmp(flag->other_name, argument))
            return flag;
    }
    return NULL;
}

static InputKind input_kind_of(const Flag *flag)
{
    if (flag->offset == offsetof(Flags, code))
        return INPUT_CODE;
    if (flag->offset == offsetof(Flags, file))
        return INPUT_SCRIPT;
    return flag->offset == offsetof(Flags, module_file) ? INPUT_MODULE : INPUT_STRICT_SCRIPT;
}

// Steps over the next argument if that is the flag's value.
static bool parse_flag(CommandLine *command, const Flag *flag, char ***cursor)
{
    const char *argument = **cursor, *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : NULL;
    char separator = flag->spelling[flag_name_length(flag->spelling)];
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
        return (!*end && amount >= 0 && amount <= INT32_MAX)
            || refuse("the value must be a number from 0 to 2147483647 in ", argument);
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
    if (status == kSJOptionStatusUnknownName) {
        fprintf(stderr, "skipjack: unknown option %s\n", argument);
        help_suggest(argument);
        return refer_to_help();
    }
    return vector_push(&command->settings, rest) || refuse("out of memory", "");
}

bool command_line_parse(CommandLine *command, char **arguments)
{
    for (char **cursor = arguments; *cursor; cursor++) {
        const char *argument = *cursor;
        if (!strcmp(argument, "--")) {
            command->script_arguments = cursor + 1;
            break;
        }
        bool is_file = argument[0] != '-' || !argument[1];
        const Flag *flag = is_file ? NULL : find_flag(argument);
        if (is_file    ? !add_input(command, INPUT_SCRIPT, argument)
                : flag ? !parse_flag(command, flag, &cursor)
                       : !parse_setting(command, argument))
            return false;
    }
    return true;
}
