// Loads a library and fills its table of symbols.
#include "support/imports.h"

#include "support/os/dynamic_library.h"

#include <stdlib.h>
#include <string.h>

static bool find_all(const Imports *imports, DynamicLibrary *library, void **table)
{
    const char *name = imports->names;
    for (size_t index = 0; index < imports->count; index++, name += strlen(name) + 1) {
        if (!(table[index] = dynamic_library_find(library, name)))
            return false;
    }
    return true;
}

const char *imports_load(Imports *imports)
{
    if (imports_table(imports))
        return NULL;
    DynamicLibrary *library = dynamic_library_open(imports->file, BIND_NOW);
    if (!library)
        return dynamic_library_error();
    void **table = malloc(imports->count * sizeof(void *));
    const char *error = !table               ? "out of memory"
        : !find_all(imports, library, table) ? "it lacks a symbol"
                                             : NULL;
    const void *none = NULL;
    // Another thread may have got there first.
    if (error || !atomic_compare_exchange_strong(&imports->table, &none, table)) {
        free(table);
        dynamic_library_close(library);
    }
    return error;
}
