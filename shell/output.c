// Writing to standard output and standard error.
#include "shell/output.h"

#include "shell/bindings.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local void (*preparation)(void);

void output_set_preparation(void (*prepare)(void))
{
    preparation = prepare;
}

void output_write(
    JSContextRef context, FILE *stream, const char *text, size_t size, JSValueRef *exception)
{
    if (preparation)
        preparation();
    if (fwrite(text, 1, size, stream) != size || fflush(stream))
        throw_new(context, exception, "Error", "Could not write to standard %s: %s",
            stream == stdout ? "output" : "error", strerror(errno));
}

void output_format(FILE *stream, const char *format, ...)
{
    if (preparation)
        preparation();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fflush(stream);
}

bool output_wants_color(FILE *stream)
{
    enum { UNKNOWN, PLAIN, COLORED };
    static _Thread_local uint8_t answers[2];
    uint8_t *answer = &answers[stream == stderr];
    if (*answer == UNKNOWN) {
        const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
        bool is_refused = (refusal && *refusal) || (terminal && !strcmp(terminal, "dumb"));
        *answer = !is_refused && isatty(fileno(stream)) ? COLORED : PLAIN;
    }
    return *answer == COLORED;
}

static FILE *stream_for(SJConsoleLevel level)
{
    return level == kSJConsoleLevelWarning || level == kSJConsoleLevelError ? stderr : stdout;
}

static void console_write(JSContextRef context, SJConsoleLevel level, const char *text, size_t size,
    void *data, JSValueRef *exception)
{
    output_write(context, stream_for(level), text, size, exception);
}

static bool console_wants_color(SJConsoleLevel level, void *data)
{
    return output_wants_color(stream_for(level));
}

const SJConsole standard_console = { console_write, console_wants_color };
