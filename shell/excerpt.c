// The source line of an exception, with a caret under the place.
#include "shell/excerpt.h"

#include "support/columns.h"
#include "support/utf8.h"

#include <stdio.h>
#include <stdlib.h>

// Of a long line, such as a minified file's, only so many code units are shown on either side.
enum { CONTEXT_LENGTH = 70, TAB_COLUMNS = 4 };

static Text text_of(JSStringRef string)
{
    const JSChar *units = JSStringGetCharactersPtr(string);
    return text_from_utf16(units, units ? (uint32_t)JSStringGetLength(string) : 0);
}

// Returns the columns that it has taken. Nothing that it writes can command a terminal.
static int put_text(FILE *stream, Text text)
{
    int columns = 0;
    for (uint32_t index = 0; index < text.length;) {
        uint32_t code_point = text_next_code_point(text, &index);
        if (code_point == '\t') {
            columns += fprintf(stream, "%*s", TAB_COLUMNS, "");
            continue;
        }
        code_point = is_control_character(code_point) ? REPLACEMENT_CHARACTER : code_point;
        char bytes[UTF8_MAX_SEQUENCE];
        fwrite(bytes, 1, utf8_encode(bytes, code_point), stream);
        columns += (int)code_point_columns(code_point);
    }
    return columns;
}

void excerpt_put_string(FILE *stream, JSStringRef string)
{
    put_text(stream, text_of(string));
}

static uint32_t character_start(Text text, uint32_t index)
{
    return index - (index && index < text.length && is_trail_surrogate(text_at(text, index)));
}

static void put_excerpt(FILE *stream, const SJSourceLine *line, bool has_color)
{
    Text text = text_of(line->text);
    uint32_t place = MIN(line->column - 1, text.length);
    uint32_t start = character_start(text, place - MIN(place, CONTEXT_LENGTH));
    uint32_t end = character_start(text, MIN(place + CONTEXT_LENGTH, text.length));
    int margin = snprintf(NULL, 0, "%u", line->line);

    fprintf(stream, "%*s--> ", margin, "");
    put_text(stream, line->url ? text_of(line->url) : TEXT_LITERAL("[Evaluated Code]"));
    fprintf(stream, ":%u:%u\n%u | ", line->line, line->column, line->line);
    int columns = start ? fprintf(stream, "...") : 0;
    columns += put_text(stream, text_slice(text, start, place));
    put_text(stream, text_slice(text, place, end));
    fprintf(stream, "%s\n%*s | %*s%s\n", end < text.length ? "..." : "", margin, "", columns, "",
        has_color ? "\033[1;31m^\033[0m" : "^");
}

char *excerpt_from_line(const SJSourceLine *line, bool has_color)
{
    char *excerpt = NULL;
    size_t size;
    FILE *stream = open_memstream(&excerpt, &size);
    if (stream) {
        put_excerpt(stream, line, has_color);
        fclose(stream);
    }
    if (line->url)
        JSStringRelease(line->url);
    JSStringRelease(line->text);
    return excerpt;
}

char *excerpt_copy(JSContextRef context, JSValueRef exception, bool has_color)
{
    SJSourceLine line;
    return SJExceptionCopySourceLine(context, exception, &line)
        ? excerpt_from_line(&line, has_color)
        : NULL;
}
