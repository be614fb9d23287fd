// Finds modules in the file system.
#include "shell/module_loader.h"

#include "shell/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

static char *path_from_name(JSContextRef context, JSStringRef name, JSValueRef *exception)
{
    return path_copy(context, JSValueMakeString(context, name), exception);
}

static JSStringRef resolve_beside(
    JSContextRef context, const char *path, JSStringRef referrer, JSValueRef *exception)
{
    char *joined = path_beside(context, JSValueMakeString(context, referrer), path, exception);
    if (!joined)
        return NULL;
    JSStringRef name = file_copy_canonical_path(context, joined, exception);
    free(joined);
    return name;
}

static JSStringRef resolve_path(JSContextRef context, JSStringRef specifier, JSStringRef referrer,
    void *data, JSValueRef *exception)
{
    char *path = path_from_name(context, specifier, exception);
    if (!path)
        return NULL;
    JSStringRef name = NULL;
    if (path[0] != '/' && !starts_with(path, "./") && !starts_with(path, "../"))
        throw_new(context, exception, "TypeError",
            "Module specifier \"%s\" does not start with \"/\", \"./\" or \"../\"", path);
    else if (path[0] != '/' && referrer)
        name = resolve_beside(context, path, referrer, exception);
    else
        name = file_copy_canonical_path(context, path, exception);
    free(path);
    return name;
}

static void load_file(
    JSContextRef context, JSStringRef name, SJModuleRequestRef request, void *data)
{
    JSValueRef error = NULL;
    char *path = path_from_name(context, name, &error);
    JSStringRef source = path ? file_copy_text(context, path, &error) : NULL;
    free(path);
    if (!source) {
        SJModuleRequestFail(request, error);
        return;
    }
    SJModuleRequestProvideSource(request, source);
    JSStringRelease(source);
}

// Gives NULL without memory.
static char *file_url_from_path(const char *path)
{
    static const char scheme[] = "file://";
    static const char plain[]
        = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-._~!$&'()*+,;=:@";
    char *url = malloc(sizeof(scheme) + 3 * strlen(path));
    if (!url)
        return NULL;
    char *end = stpcpy(url, scheme);
    for (const uint8_t *byte = (const uint8_t *)path; *byte; byte++)
        end += sprintf(end, strchr(plain, *byte) ? "%c" : "%%%02X", *byte);
    return url;
}

static void initialize_meta(
    JSContextRef context, JSStringRef name, JSObjectRef meta, void *data, JSValueRef *exception)
{
    char *path = path_from_name(context, name, exception);
    char *url = path ? file_url_from_path(path) : NULL;
    if (url) {
        JSObjectSetPropertyForKey(context, meta, make_string(context, "filename"),
            JSValueMakeString(context, name), kJSPropertyAttributeNone, exception);
        JSObjectSetPropertyForKey(context, meta, make_string(context, "url"),
            make_string(context, url), kJSPropertyAttributeNone, exception);
    } else if (path) {
        throw_out_of_memory_error(context, exception);
    }
    free(url);
    free(path);
}

const SJModuleLoader file_module_loader = { resolve_path, load_file, initialize_meta };
