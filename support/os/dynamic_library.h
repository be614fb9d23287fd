// Shared libraries that are loaded while the program runs.
#pragma once

typedef struct DynamicLibrary DynamicLibrary;

// When a library's own imports are resolved. A system without lazy binding treats both alike.
typedef enum {
    BIND_NOW, // A missing import makes the opening fail.
    BIND_LAZILY, // Quicker to open, but a call that needs a missing import ends the process.
} ImportBinding;

// Takes a path or a name to search for, in UTF-8, or NULL for the program and what it has loaded.
// Libraries that are opened later do not see its symbols. Returns NULL on failure.
DynamicLibrary *dynamic_library_open(const char *path, ImportBinding binding);

// Why this thread's opening has just failed. The text lasts until its next call of these functions.
const char *dynamic_library_error(void);

// Returns NULL if there is no such symbol.
void *dynamic_library_find(DynamicLibrary *library, const char *symbol);

// The library is unloaded when every opening has been closed.
void dynamic_library_close(DynamicLibrary *library);
