// The globals that write and read the standard streams.
#include "shell/files.h"
#include "shell/globals.h"
#include "shell/output.h"
#include "shell/shell.h"

#include <string.h>

static bool line_append(Bytes *line, const char *text, size_t size)
{
    if (!vector_reserve(line, line->count + size + 1))
        return false;
    memcpy(line->items + line->count, text, size);
    line->count += size;
    return true;
}

static bool completes_async_test(const char *text)
{
    Shell *shell = shell_of_thread();
    if (!shell->flags->is_async_test || strcmp(text, "Test262:AsyncTestComplete") != 0)
        return false;
    shell->async_test_completions++;
    return true;
}

// One write, so that nothing shows if a conversion throws and agents' lines do not mingle.
static JSValueRef print_line(JSContextRef context, FILE *stream, const char *prefix, size_t count,
    const JSValueRef values[], JSValueRef *exception)
{
    Bytes line = { 0 };
    bool has_room = line_append(&line, prefix, strlen(prefix)), is_wanted = true;
    for (size_t index = 0; has_room && is_wanted && index < count; index++) {
        size_t size;
        char *text = SJValueCopyUTF8(context, values[index], &size, exception);
        is_wanted = text && !completes_async_test(text);
        has_room
            = !is_wanted || (line_append(&line, " ", index > 0) && line_append(&line, text, size));
        free(text);
    }
    if (!has_room || !line_append(&line, "\n", 1))
        throw_out_of_memory_error(context, exception);
    else if (is_wanted)
        output_write(context, stream, line.items, line.count, exception);
    vector_release(&line);
    return JSValueMakeUndefined(context);
}

HOST_FUNCTION(global_print)
{
    return print_line(context, stdout, "", count, arguments, exception);
}

HOST_FUNCTION(global_print_error)
{
    return print_line(context, stderr, "", count, arguments, exception);
}

HOST_FUNCTION(global_debug)
{
    JSValueRef value = ARGUMENT(0);
    return print_line(context, stderr, "--> ", 1, &value, exception);
}

// At the end of the input it returns an empty string, as jsc does.
HOST_FUNCTION(global_readline)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t taken = getline(&line, &capacity, stdin);
    clearerr(stdin); // A terminal has more to give after Ctrl-D or Ctrl-C.
    size_t size = (size_t)MAX(taken, 0);
    size -= size && line[size - 1] == '\n';
    size -= size && line[size - 1] == '\r';
    JSStringRef text
        = text_from_bytes(context, "The line", size ? line : "", size, TEXT_DATA, exception);
    free(line);
    return take_string(context, text);
}
