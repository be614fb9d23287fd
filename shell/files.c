// Reading text files into strings.
#include "shell/files.h"

#include "support/utf8.h"
#include "support/vector.h"

#include <errno.h>
#include <stdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef VECTOR(char) Bytes;

const char *path_from_string(Vm *vm, String *string)
{
    size_t size;
    const char *path = TRY(string_to_utf8(vm, string, &size));
    if (strlen(path) != size)
        THROW(PLAIN, "Could not open file: %s: its name goes on after a null character", path);
    return path;
}

static String *throw_file_error(Vm *vm, const char *path, int error)
{
    THROW(PLAIN, "Could not open file: %s: %s", path, strerror(error));
}

// Gives an errno value, or zero. A pipe has no size to ask for.
static int read_all(FILE *file, Bytes *bytes)
{
    while (!feof(file)) {
        if (bytes->count > MAX_STRING_LENGTH)
            return EFBIG;
        if (!vector_reserve(bytes, (size_t)bytes->count + BUFSIZ))
            return ENOMEM;
        bytes->count += fread(bytes->items + bytes->count, 1, bytes->capacity - bytes->count, file);
        if (ferror(file))
            return errno;
    }
    return 0;
}

static String *decode(Vm *vm, const char *path, const char *bytes, size_t size)
{
    size_t valid_size = utf8_measure(bytes, size).valid_size;
    if (valid_size < size) {
        unsigned line = 1;
        for (size_t index = 0; index < valid_size; index++)
            line += bytes[index] == '\n';
        THROW(PLAIN, "%s is not UTF-8 text (see line %u): save it as UTF-8", path, line);
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = size >= mark && !memcmp(bytes, BYTE_ORDER_MARK, mark) ? mark : 0;
    return string_from_utf8(vm, bytes + start, size - start);
}

String *file_read_text(Vm *vm, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return throw_file_error(vm, path, errno);
    Bytes bytes = { 0 };
    int error = read_all(file, &bytes);
    fclose(file);
    String *text
        = error ? throw_file_error(vm, path, error) : decode(vm, path, bytes.items, bytes.count);
    vector_release(&bytes);
    return text;
}

String *file_canonical_path(Vm *vm, const char *path)
{
    char *canonical = realpath(path, NULL);
    if (!canonical)
        return throw_file_error(vm, path, errno);
    String *string = string_from_utf8(vm, canonical, strlen(canonical));
    free(canonical);
    return string;
}
