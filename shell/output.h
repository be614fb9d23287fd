// Writing to standard output and standard error. Each write is whole, and flushed.
#pragma once

#include "support/compiler.h"

#include <skipjack/skipjack.h>
#include <stdio.h>

// For scripts: a failure throws.
void output_write(
    JSContextRef context, FILE *stream, const char *text, size_t size, JSValueRef *exception);
void output_format(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

bool output_wants_color(FILE *stream);

// Until it is set to NULL, this runs before each of the calling thread's writes.
void output_set_preparation(void (*prepare)(void));

// Warnings and errors go to standard error, and the rest to standard output.
extern const SJConsole standard_console;
