// What the command line asks for.
#pragma once

#include "shell/shell.h"

typedef enum InputKind { INPUT_SCRIPT, INPUT_STRICT_SCRIPT, INPUT_MODULE, INPUT_CODE } InputKind;

typedef struct Input {
    InputKind kind;
    const char *text; // A path, or the code itself.
} Input;

typedef struct CommandLine {
    JSContextGroupRef group; // The caller's. Parsing applies the settings to it.
    Settings settings; // The caller releases this and the next.
    VECTOR(Input) inputs;
    bool wants_help;
    bool reports_rejections;
} CommandLine;

// Says on standard error what is wrong, and gives false.
MUST_USE bool command_line_parse(CommandLine *command, int count, char **arguments);

void command_line_print_help(void);
