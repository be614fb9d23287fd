// Loads libedit.
#include "shell/libedit.h"

#include "support/os/dynamic_library.h"

bool libedit_load(Libedit *library)
{
    // Debian and its kin number it differently from other systems.
    DynamicLibrary *handle = dynamic_library_open("libedit.so.2", BIND_NOW)
        ?: dynamic_library_open("libedit.so.0", BIND_NOW);
#define AS_LOOKUP(Result, name, ...) &&(library->name = dynamic_library_find(handle, #name))
    return handle FOR_EACH_LIBEDIT_FUNCTION(AS_LOOKUP);
}
