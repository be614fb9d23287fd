// Finds modules in the file system.
#include "shell/module_loader.h"

#include "shell/files.h"
#include "shell/module_names.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

static bool is_file(const char *path)
{
    struct stat status;
    return !stat(path, &status) && !S_ISDIR(status.st_mode);
}

static JSStringRef resolve_url(
    JSContextRef context, const char *url, JSValueRef referrer, JSValueRef *exception)
{
    char *relative = path_from_url(context, url, exception);
    char *path = relative ? path_beside(context, referrer, relative, exception) : NULL;
    JSStringRef name
        = path ? module_name_create(context, path, url + strcspn(url, "?#"), exception) : NULL;
    free(path);
    free(relative);
    return name;
}

// A file that has the very name, "%", "?" and "#" included, comes before the reading as a URL.
static JSStringRef resolve_path_or_url(
    JSContextRef context, const char *specifier, JSValueRef referrer, JSValueRef *exception)
{
    char *path = path_beside(context, referrer, specifier, exception);
    if (!path)
        return NULL;
    JSStringRef name = !strpbrk(specifier, "%?#") || is_file(path)
        ? module_name_create(context, path, "", exception)
        : resolve_url(context, specifier, referrer, exception);
    free(path);
    return name;
}

static JSStringRef resolve_specifier(JSContextRef context, JSStringRef specifier,
    JSStringRef referrer, void *data, JSValueRef *exception)
{
    char *text = path_copy(context, JSValueMakeString(context, specifier), exception);
    if (!text)
        return NULL;
    JSValueRef base = referrer ? JSValueMakeString(context, referrer) : make_string(context, "");
    JSStringRef name = NULL;
    if (is_file_url(text))
        name = resolve_url(context, text, base, exception);
    else if (text[0] == '/' || starts_with(text, "./") || starts_with(text, "../"))
        name = resolve_path_or_url(context, text, base, exception);
    else
        throw_new(context, exception, "TypeError",
            "Module specifier \"%s\" does not start with \"/\", \"./\", \"../\" or \"file:/\"",
            text);
    free(text);
    return name;
}

static void load_file(
    JSContextRef context, JSStringRef name, SJModuleRequestRef request, void *data)
{
    JSValueRef error = NULL;
    TextKind kind = SJModuleRequestWantsJSON(request) ? TEXT_DATA : TEXT_MODULE;
    char *path = path_from_name(context, JSValueMakeString(context, name), &error);
    JSStringRef source = path ? file_copy_text(context, path, kind, &error) : NULL;
    free(path);
    if (!source) {
        SJModuleRequestFail(request, error);
        return;
    }
    SJModuleRequestProvideSource(request, source);
    JSStringRelease(source);
}

static void initialize_meta(
    JSContextRef context, JSStringRef name, JSObjectRef meta, void *data, JSValueRef *exception)
{
    JSValueRef name_value = JSValueMakeString(context, name);
    char *path = path_from_name(context, name_value, exception);
    char *url = path ? url_from_name(context, name_value, exception) : NULL;
    if (url) {
        JSObjectSetPropertyForKey(context, meta, make_string(context, "filename"),
            make_string(context, path), kJSPropertyAttributeNone, exception);
        JSObjectSetPropertyForKey(context, meta, make_string(context, "url"),
            make_string(context, url), kJSPropertyAttributeNone, exception);
    }
    free(url);
    free(path);
}

const SJModuleLoader file_module_loader = { resolve_specifier, load_file, initialize_meta };
