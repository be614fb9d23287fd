// How the shell names modules, and converts between names, paths and URLs.
#include "shell/module_names.h"

#include "shell/files.h"
#include "support/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define FILE_SCHEME "file:"

// The printable characters that each part of a URL escapes. See URL #percent-encoded-bytes.
#define ESCAPED_IN_PATH "\"#%<>?[\\]^`{|}"
#define ESCAPED_IN_QUERY "\"'<>"
#define ESCAPED_IN_FRAGMENT "\"<>`"

bool is_file_url(const char *text)
{
    return !strncasecmp(text, FILE_SCHEME "/", strlen(FILE_SCHEME "/"));
}

static char *write_escaped(char *output, const char *text, size_t size, const char *escaped)
{
    for (size_t index = 0; index < size; index++) {
        uint8_t byte = (uint8_t)text[index];
        bool is_plain = byte > ' ' && byte < 0x7F && !strchr(escaped, byte);
        output += sprintf(output, is_plain ? "%c" : "%%%02X", byte);
    }
    return output;
}

// An empty query or fragment is left out: it does not make another module.
static char *url_create(
    JSContextRef context, const char *path, const char *suffix, JSValueRef *exception)
{
    char *url = malloc(sizeof(FILE_SCHEME "//") + 3 * (strlen(path) + strlen(suffix)));
    if (!url)
        return throw_out_of_memory_error(context, exception);
    char *end = write_escaped(stpcpy(url, FILE_SCHEME "//"), path, strlen(path), ESCAPED_IN_PATH);
    size_t query_size = strcspn(suffix, "#"), fragment_size = strlen(suffix + query_size);
    if (query_size > 1)
        end = write_escaped(end, suffix, query_size, ESCAPED_IN_QUERY);
    if (fragment_size > 1)
        write_escaped(end, suffix + query_size, fragment_size, ESCAPED_IN_FRAGMENT);
    return url;
}

JSStringRef module_name_create(
    JSContextRef context, const char *path, const char *suffix, JSValueRef *exception)
{
    char *canonical = file_copy_canonical_path(context, path, exception);
    char *url = canonical ? url_create(context, canonical, suffix, exception) : NULL;
    JSStringRef name = NULL;
    if (url) {
        size_t size = strlen(canonical);
        bool needs_url = strpbrk(url, "?#") || utf8_measure(canonical, size).valid_size < size;
        name = string_create(needs_url ? url : canonical);
    }
    free(url);
    free(canonical);
    return name;
}

// Returns NULL for a file on another host.
static const char *skip_scheme_and_host(const char *url)
{
    if (!is_file_url(url))
        return url;
    const char *rest = url + strlen(FILE_SCHEME);
    if (rest[1] != '/')
        return rest;
    if (!strncasecmp(rest, "//localhost/", strlen("//localhost/")))
        return rest + strlen("//localhost");
    return rest[2] == '/' ? rest + 2 : NULL;
}

// URL #percent-decode, in place. Returns false for an escaped byte that no file's name can hold.
static bool percent_decode(char *text)
{
    char *output = text;
    for (const char *input = text; *input; input++) {
        char byte = *input;
        if (byte == '%' && isxdigit((uint8_t)input[1]) && isxdigit((uint8_t)input[2])) {
            byte = (char)strtol((char[]) { input[1], input[2], '\0' }, NULL, 16);
            if (!byte || byte == '/')
                return false;
            input += 2;
        }
        *output++ = byte;
    }
    *output = '\0';
    return true;
}

char *path_from_url(JSContextRef context, const char *url, JSValueRef *exception)
{
    const char *start = skip_scheme_and_host(url);
    if (!start)
        return throw_new(
            context, exception, "TypeError", "The URL \"%s\" names a file on another host", url);
    char *path = strndup(start, strcspn(start, "?#"));
    if (!path)
        return throw_out_of_memory_error(context, exception);
    if (percent_decode(path))
        return path;
    free(path);
    return throw_new(context, exception, "TypeError",
        "The URL \"%s\" has an escaped slash or null character in its path", url);
}

char *path_from_name(JSContextRef context, JSValueRef name, JSValueRef *exception)
{
    char *text = path_copy(context, name, exception);
    if (!text || !is_file_url(text))
        return text;
    char *path = path_from_url(context, text, exception);
    free(text);
    return path;
}

// Code that has no file, such as that of -e, counts as being in the working directory.
static char *url_in_working_directory(JSContextRef context, const char *name, JSValueRef *exception)
{
    char *folder = getcwd(NULL, 0), *path;
    int size = asprintf(&path, "%s/%s", folder && folder[1] ? folder : "", name);
    free(folder);
    if (size < 0)
        return throw_out_of_memory_error(context, exception);
    char *url = url_create(context, path, "", exception);
    free(path);
    return url;
}

char *url_from_name(JSContextRef context, JSValueRef name, JSValueRef *exception)
{
    char *text = path_copy(context, name, exception);
    if (!text || is_file_url(text))
        return text;
    char *url = text[0] == '/' ? url_create(context, text, "", exception)
                               : url_in_working_directory(context, text, exception);
    free(text);
    return url;
}

char *path_beside(JSContextRef context, JSValueRef name, const char *path, JSValueRef *exception)
{
    char *base = path_from_name(context, name, exception), *joined;
    if (!base)
        return NULL;
    const char *slash = path[0] == '/' ? NULL : strrchr(base, '/');
    int size = asprintf(&joined, "%.*s%s", slash ? (int)(slash + 1 - base) : 0, base, path);
    free(base);
    return size < 0 ? throw_out_of_memory_error(context, exception) : joined;
}
