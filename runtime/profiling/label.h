// What the tools call a function: its name, and where it is written.
#pragma once

#include "runtime/objects/function.h"
#include "support/escaped_text.h"

// Longer texts are cut: a name loses its end and a URL its start.
enum { MAX_LABEL_NAME = 200, MAX_LABEL_URL = 1000 };

// It borrows its texts.
typedef struct FunctionLabel {
    Text name;
    Text url; // Empty for native functions, eval code and the like.
    uint32_t line, column; // From one; zero for what has no source that users can see.
} FunctionLabel;

// For a name that is put together from pieces.
typedef struct NameBuffer {
    uint16_t units[MAX_LABEL_NAME];
    uint32_t length;
} NameBuffer;

// Returns the whole name so far.
Text name_buffer_append(NameBuffer *buffer, Text piece);

// None of these throws or runs a script. All but the last may collect.
FunctionLabel label_of_code(Vm *vm, const Code *code);
uint32_t code_line_at(Vm *vm, const Code *code, uint32_t site); // Zero if there is none.
FunctionLabel label_of_native(const NativeFunction *function, NameBuffer *buffer);

// "name file.js:3:10", or the name alone.
void label_write(FILE *file, const FunctionLabel *label, Escaping escaping);
// "file.js:7"
void label_write_line(FILE *file, const FunctionLabel *label, uint32_t line, Escaping escaping);
