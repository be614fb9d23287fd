// Shared libraries that scripts have opened.
#pragma once

#include "runtime/objects/function.h"
#include "support/os/dynamic_library.h"

// Only `close` unloads it: a collection cannot know what still points into it.
typedef struct Library {
    Object object;
    String *name;
    DynamicLibrary *handle;
    uint32_t running_calls;
    bool is_closed;
} Library;

// FFI.dlopen
Value library_open(Vm *vm, const Arguments *args);

// A callback may close a library whose code is still on the stack. The last call then unloads it.
void library_end_call(Vm *vm, Library *library);
