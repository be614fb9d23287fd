// Writes a script's text into another format, as UTF-8, so that it stays text there.
#pragma once

#include "support/text.h"

#include <stdio.h>

typedef enum Escaping {
    ESCAPE_FOR_LINE, // Of a log or a terminal.
    ESCAPE_FOR_JSON, // Between quotes.
    ESCAPE_FOR_XML, // As content, or between quotes.
} Escaping;

// In all three, a character that moves the cursor, ends a line or reorders one becomes \uXXXX, and
// a lone surrogate becomes U+FFFD.
void text_write_escaped(FILE *file, Text text, Escaping escaping);

// With its quotes.
void text_write_json(FILE *file, Text text);
