// Describes values for people to read. No getter, proxy trap or toString runs.
#pragma once

#include "runtime/strings/string_builder.h"

enum { INSPECT_DEFAULT_DEPTH = 4, INSPECT_MAX_DEPTH = 100 };

typedef struct InspectOptions {
    uint32_t depth; // Objects nested deeper than this are only named.
    bool uses_color;
    bool is_one_line;
} InspectOptions;

// Flat. Can throw for lack of memory or stack.
String *inspect_value(Vm *vm, Value value, InspectOptions options);

// Of one line of a description; colours take none.
uint32_t inspect_columns(Text line);

// Appends the text with so many spaces after each line end.
bool builder_append_indented(StringBuilder *builder, Text text, uint32_t spaces);
bool builder_append_repeated(StringBuilder *builder, uint16_t unit, uint32_t count);
