// Finds modules in the file system.
#include "shell/module_host.h"

#include "runtime/strings/string_builder.h"
#include "shell/files.h"

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

static String *resolve_path(Vm *vm, String *specifier, String *referrer)
{
    const char *path = TRY(path_from_string(vm, specifier));
    if (path[0] != '/' && !starts_with(path, "./") && !starts_with(path, "../"))
        THROW(TYPE, "Module specifier \"%S\" does not start with \"/\", \"./\" or \"../\"",
            specifier);
    if (path[0] != '/' && referrer) {
        TRY(string_flatten(vm, referrer));
        uint32_t slash
            = text_last_index_of(string_text(referrer), TEXT_LITERAL("/"), referrer->length);
        String *folder
            = TRY(string_slice(vm, referrer, 0, slash == TEXT_NOT_FOUND ? 0 : slash + 1));
        path = TRY(path_from_string(vm, TRY(string_concat(vm, folder, specifier))));
    }
    return file_canonical_path(vm, path);
}

static void fetch_file(Vm *vm, Module *module, String *name)
{
    const char *path = path_from_string(vm, name);
    module_finish_fetch(vm, module, path ? file_read_text(vm, path) : NULL);
}

static String *file_url_from_path(Vm *vm, const char *path)
{
    static const char plain[]
        = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/-._~!$&'()*+,;=:@";
    static const char digits[] = "0123456789ABCDEF";
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, "file://");
    for (const uint8_t *byte = (const uint8_t *)path; *byte; byte++) {
        if (strchr(plain, *byte))
            builder_append_unit(&builder, *byte);
        else
            builder_append_ascii(
                &builder, (char[]) { '%', digits[*byte >> 4], digits[*byte & 15], 0 });
    }
    return builder_finish(&builder);
}

static bool initialize_meta(Vm *vm, Object *meta, String *name)
{
    String *url = TRY(file_url_from_path(vm, TRY(path_from_string(vm, name))));
    TRY(create_data_property(vm, meta, key_from_ascii(vm, "filename"), value_from_cell(name)));
    return create_data_property(vm, meta, key_from_ascii(vm, "url"), value_from_cell(url));
}

const ModuleHost file_module_host = { resolve_path, fetch_file, initialize_meta };
