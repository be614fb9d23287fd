// Shared libraries through dlopen.
#include "support/os/dynamic_library.h"

#include <dlfcn.h>

DynamicLibrary *dynamic_library_open(const char *path, ImportBinding binding)
{
    return dlopen(path, (binding == BIND_NOW ? RTLD_NOW : RTLD_LAZY) | RTLD_LOCAL);
}

const char *dynamic_library_error(void)
{
    return dlerror();
}

void *dynamic_library_find(DynamicLibrary *library, const char *symbol)
{
    return dlsym(library, symbol);
}

void dynamic_library_close(DynamicLibrary *library)
{
    dlclose(library);
}
