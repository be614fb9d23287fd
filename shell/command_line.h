// What the command line asks for.
#pragma once

#include "shell/shell.h"

#include <string.h>

typedef enum FlagKind { FLAG_SWITCH, FLAG_TEXT, FLAG_AMOUNT, FLAG_INPUT } FlagKind;

#define AS_SPELLING_ROOM(field, kind, spelling, ...) char field[sizeof(spelling)];
#define AS_OTHER_NAME_ROOM(field, kind, spelling, other_name, ...) char field[sizeof(other_name)];
#define AS_DESCRIPTION_ROOM(field, kind, spelling, other_name, text) char field[sizeof(text)];
#define LONGEST(AS_ROOM) sizeof(union { FOR_EACH_FLAG(AS_ROOM) })

// A row of FOR_EACH_FLAG. It holds no pointer, so the loader has nothing to relocate at each start.
typedef struct Flag {
    uint16_t offset;
    uint8_t kind;
    char spelling[LONGEST(AS_SPELLING_ROOM)];
    char other_name[LONGEST(AS_OTHER_NAME_ROOM)];
    char description[LONGEST(AS_DESCRIPTION_ROOM)];
} Flag;

#define AS_FLAG_INDEX(field, ...) FLAG_INDEX_##field,
enum { FOR_EACH_FLAG(AS_FLAG_INDEX) FLAG_COUNT };
extern const Flag flag_table[FLAG_COUNT];

static inline size_t flag_name_length(const char *spelling)
{
    return strcspn(spelling, " =");
}

typedef enum InputKind { INPUT_SCRIPT, INPUT_STRICT_SCRIPT, INPUT_MODULE, INPUT_CODE } InputKind;

typedef struct Input {
    InputKind kind;
    const char *text; // A path, or the code itself.
} Input;

typedef struct CommandLine {
    JSContextGroupRef group; // The caller's. Parsing applies the settings to it.
    Settings settings;
    VECTOR(Input) inputs;
    Flags flags;
    char **script_arguments; // Up to a NULL. Itself NULL if there was no "--".
} CommandLine;

// Takes what follows the program's name, up to a NULL. Says on standard error what is wrong, and
// returns false.
MUST_USE bool command_line_parse(CommandLine *command, char **arguments);
