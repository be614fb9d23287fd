// One piece of text for the host's log, written with stdio.
#pragma once

#include "runtime/vm.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct LogEntry {
    FILE *file;
    char *text;
    size_t size;
} LogEntry;

// Gives false if the VM has no log, or there is no memory. Otherwise log_entry_end must follow.
static inline bool log_entry_begin(const Vm *vm, LogEntry *entry)
{
    *entry = (LogEntry) { 0 };
    return vm->log && (entry->file = open_memstream(&entry->text, &entry->size));
}

static inline void log_entry_end(Vm *vm, LogEntry *entry)
{
    if (!fclose(entry->file))
        vm->log(vm, entry->text);
    free(entry->text);
}
