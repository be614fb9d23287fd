// Decides what the Tab key does at the prompt.
#include "shell/completion.h"

#include "shell/bindings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MAX_LISTED = 200, USUAL_COLUMNS = 80 };

static char *copy_name(JSContextRef context, JSObjectRef names, unsigned index)
{
    JSValueRef name = JSObjectGetPropertyAtIndex(context, names, index, NULL);
    return name ? SJValueCopyUTF8(context, name, NULL, NULL) : NULL;
}

// The names are sorted, so what the first and the last share, all do.
static char *copy_shared_rest(JSContextRef context, JSObjectRef names, unsigned count, size_t typed)
{
    char *first = copy_name(context, names, 0), *last = copy_name(context, names, count - 1);
    size_t start = 0, end = 0;
    for (size_t units = 0, size; first && last && first[end]; end += size) {
        size = (size_t)MAX(mblen(first + end, MB_CUR_MAX), 1);
        if (strncmp(first + end, last + end, size) != 0)
            break;
        units += size == 4 ? 2 : 1;
        start = units <= typed ? end + size : start;
    }
    char *rest = end > start ? strndup(first + start, end - start) : NULL;
    free(first);
    free(last);
    return rest;
}

static void put_listing(FILE *stream, char *const *names, unsigned count)
{
    struct winsize window;
    bool knows_width = !ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) && window.ws_col;
    int cell = 0;
    for (unsigned index = 0; index < count; index++)
        cell = MAX(cell, (int)strlen(names[index]) + 2);
    unsigned per_line = MAX((knows_width ? window.ws_col : USUAL_COLUMNS) / MAX(cell, 1), 1);
    for (unsigned index = 0; index < count; index++) {
        bool ends_line = (index + 1) % per_line == 0 || index + 1 == count;
        int padding = ends_line ? 0 : cell - (int)mbstowcs(NULL, names[index], 0);
        fprintf(stream, "%s%*s%s", names[index], padding, "", ends_line ? "\n" : "");
    }
}

static char *copy_listing(JSContextRef context, JSObjectRef array, unsigned count)
{
    char *names[MAX_LISTED], *listing = NULL;
    unsigned listed = 0;
    while (listed < MIN(count, MAX_LISTED) && (names[listed] = copy_name(context, array, listed)))
        listed++;
    size_t size;
    FILE *stream = open_memstream(&listing, &size);
    if (stream) {
        put_listing(stream, names, listed);
        if (listed < count)
            fprintf(stream, "... %u more\n", count - listed);
        fclose(stream);
    }
    while (listed)
        free(names[--listed]);
    return listing;
}

Completion completion_find(JSContextRef context, const char *text, size_t size)
{
    JSStringRef input = SJStringCreateWithUTF8(text, size, NULL);
    size_t typed;
    JSObjectRef names = input ? SJCompleteInput(context, input, &typed) : NULL;
    JSValueRef length = names ? get_property(context, names, "length") : NULL;
    if (input)
        JSStringRelease(input);
    unsigned count = length ? JSValueToUInt32(context, length, NULL) : 0;
    if (!count) {
        // Pasted code may be indented with tabs.
        bool follows_name = length && (typed || (size && text[size - 1] == '.'));
        return (Completion) { .insertion = follows_name ? NULL : strdup("\t") };
    }
    char *rest = copy_shared_rest(context, names, count, typed);
    return (Completion) { rest, rest || count == 1 ? NULL : copy_listing(context, names, count) };
}

void completion_release(Completion *completion)
{
    free(completion->insertion);
    free(completion->listing);
}
