// Loads libedit.
#include "shell/libedit.h"

#include <dlfcn.h>

bool libedit_load(Libedit *library)
{
    // Debian and its kin number it differently from other systems.
    void *handle = dlopen("libedit.so.2", RTLD_NOW) ?: dlopen("libedit.so.0", RTLD_NOW);
#define AS_LOOKUP(Result, name, ...) &&(library->name = dlsym(handle, #name))
    return handle FOR_EACH_LIBEDIT_FUNCTION(AS_LOOKUP);
}
