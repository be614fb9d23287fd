// Tables of a library's symbols, filled by the linker or else when a script first needs them.
//
// A list of symbols gives a struct of pointers with the same names. A source that defines a table
// is compiled with IMPORTED_FILE, the library's file name, if the program does not link it.
#pragma once

#include "support/compiler.h"

#include <stdatomic.h>

typedef struct Imports {
    const void *_Atomic table; // NULL until the library is loaded.
    const char *file;
    const char *names; // Each with its terminator.
    size_t count;
} Imports;

#define AS_IMPORT_MEMBER(symbol) __typeof__(&(symbol)) symbol;
#define AS_IMPORT_ADDRESS(symbol) &(symbol),
// A library's header may have renamed the symbol with a macro.
#define AS_IMPORT_NAME(symbol) IMPORT_QUOTED(symbol) "\0"
#define IMPORT_QUOTED(symbol) #symbol

#ifdef IMPORTED_FILE
#define IMPORTS(Table, FOR_EACH) \
    { \
        NULL, IMPORTED_FILE, FOR_EACH(AS_IMPORT_NAME), sizeof(Table) / sizeof(void *) \
    }
#else
#define IMPORTS(Table, FOR_EACH) \
    { \
        .table = &(const Table) \
        { \
            FOR_EACH(AS_IMPORT_ADDRESS) \
        } \
    }
#endif

static ALWAYS_INLINE const void *imports_table(Imports *imports)
{
    return atomic_load_explicit(&imports->table, memory_order_acquire);
}

// Returns NULL, or else why it failed. It may be tried again, and from any thread.
const char *imports_load(Imports *imports);
