// Reading text files into strings.
#include "shell/files.h"

#include "support/vector.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_FILE_SIZE = (1 << 30) - 1 }; // The longest string.

typedef VECTOR(char) Bytes;

char *path_copy(JSContextRef context, JSValueRef value, JSValueRef *exception)
{
    size_t size;
    char *path = SJValueCopyUTF8(context, value, &size, exception);
    if (!path || strlen(path) == size)
        return path;
    throw_new(context, exception, "Error",
        "Could not open file: %s: its name goes on after a null character", path);
    free(path);
    return NULL;
}

static JSStringRef throw_file_error(
    JSContextRef context, const char *path, int error, JSValueRef *exception)
{
    return throw_new(
        context, exception, "Error", "Could not open file: %s: %s", path, strerror(error));
}

// Gives an errno value, or zero. A pipe has no size to ask for.
static int read_all(FILE *file, Bytes *bytes)
{
    while (!feof(file)) {
        if (bytes->count > MAX_FILE_SIZE)
            return EFBIG;
        if (!vector_reserve(bytes, (size_t)bytes->count + BUFSIZ))
            return ENOMEM;
        bytes->count += fread(bytes->items + bytes->count, 1, bytes->capacity - bytes->count, file);
        if (ferror(file))
            return errno;
    }
    return 0;
}

static JSStringRef decode(
    JSContextRef context, const char *path, const char *bytes, size_t size, JSValueRef *exception)
{
    size_t mark = strlen(BYTE_ORDER_MARK), valid_size;
    size_t start = size >= mark && !memcmp(bytes, BYTE_ORDER_MARK, mark) ? mark : 0;
    JSStringRef text = SJStringCreateWithUTF8(bytes + start, size - start, &valid_size);
    if (!text)
        return throw_file_error(context, path, ENOMEM, exception);
    if (start + valid_size == size)
        return text;
    JSStringRelease(text);
    unsigned line = 1;
    for (size_t index = 0; index < start + valid_size; index++)
        line += bytes[index] == '\n';
    return throw_new(context, exception, "Error",
        "%s is not UTF-8 text (see line %u): save it as UTF-8", path, line);
}

JSStringRef file_copy_text(JSContextRef context, const char *path, JSValueRef *exception)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return throw_file_error(context, path, errno, exception);
    Bytes bytes = { 0 };
    int error = read_all(file, &bytes);
    fclose(file);
    JSStringRef text = error ? throw_file_error(context, path, error, exception)
                             : decode(context, path, bytes.items, bytes.count, exception);
    vector_release(&bytes);
    return text;
}

JSStringRef file_copy_canonical_path(JSContextRef context, const char *path, JSValueRef *exception)
{
    char *canonical = realpath(path, NULL);
    if (!canonical)
        return throw_file_error(context, path, errno, exception);
    JSStringRef string = string_create(canonical);
    free(canonical);
    return string;
}
