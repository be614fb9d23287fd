// Reading files.
#include "shell/files.h"

#include <errno.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MAX_FILE_SIZE = (1 << 30) - 1 }; // The longest string.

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

static void *throw_file_error(
    JSContextRef context, const char *path, int error, JSValueRef *exception)
{
    return throw_new(
        context, exception, "Error", "Could not open file: %s: %s", path, strerror(error));
}

// Returns an errno value, or zero. A pipe has no size to ask for.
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

JSStringRef text_from_bytes(JSContextRef context, const char *name, const char *bytes, size_t size,
    TextKind kind, JSValueRef *exception)
{
    size_t mark = strlen(BYTE_ORDER_MARK), valid_size;
    size_t start = size >= mark && !memcmp(bytes, BYTE_ORDER_MARK, mark) ? mark : 0;
    JSStringRef text = SJStringCreateWithUTF8(bytes + start, size - start, &valid_size);
    if (!text)
        return throw_file_error(context, name, ENOMEM, exception);
    if (start + valid_size < size && kind != TEXT_DATA)
        valid_size
            = SJSourceFindMalformedUTF8(context, bytes + start, size - start, (SJSourceKind)kind);
    if (start + valid_size == size)
        return text;
    JSStringRelease(text);
    unsigned line = 1;
    for (size_t index = 0; index < start + valid_size; index++)
        line += bytes[index] == '\n' || (bytes[index] == '\r' && bytes[index + 1] != '\n');
    return throw_new(context, exception, "Error",
        "%s is not UTF-8 text (see line %u): save it as UTF-8", name, line);
}

JSStringRef stream_copy_text(
    JSContextRef context, FILE *stream, const char *name, TextKind kind, JSValueRef *exception)
{
    Bytes bytes = { 0 };
    int error = read_all(stream, &bytes);
    JSStringRef text = error ? throw_file_error(context, name, error, exception)
                             : text_from_bytes(context, name, bytes.count ? bytes.items : "",
                                 bytes.count, kind, exception);
    vector_release(&bytes);
    return text;
}

JSStringRef file_copy_text(
    JSContextRef context, const char *path, TextKind kind, JSValueRef *exception)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return throw_file_error(context, path, errno, exception);
    JSStringRef text = stream_copy_text(context, file, path, kind, exception);
    fclose(file);
    return text;
}

// A copy, so that the bytes count toward the memory limit.
JSValueRef file_read_bytes(JSContextRef context, const char *path, JSValueRef *exception)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return throw_file_error(context, path, errno, exception);
    Bytes bytes = { 0 };
    int error = read_all(file, &bytes);
    fclose(file);
    JSObjectRef array = error
        ? throw_file_error(context, path, error, exception)
        : JSObjectMakeTypedArray(context, kJSTypedArrayTypeUint8Array, bytes.count, exception);
    void *room
        = array && bytes.count ? JSObjectGetTypedArrayBytesPtr(context, array, exception) : NULL;
    if (room)
        memcpy(room, bytes.items, bytes.count);
    vector_release(&bytes);
    return array;
}

char *file_copy_canonical_path(JSContextRef context, const char *path, JSValueRef *exception)
{
    char *canonical = realpath(path, NULL);
    return canonical ? canonical : throw_file_error(context, path, errno, exception);
}
