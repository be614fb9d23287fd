// What the command line asks for.
#pragma once

#include "shell/flags.h"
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
    Flags flags;
} CommandLine;

// Takes what follows the program's name, up to a NULL. Says on standard error what is wrong, and
// gives false.
MUST_USE bool command_line_parse(CommandLine *command, char **arguments);

void command_line_print_help(void);
