// One piece of text for the host's log, written with stdio.
#pragma once

#include "runtime/vm.h"
#include "support/os/files.h"

#include <stdio.h>
#include <stdlib.h>

typedef TextStream LogEntry;

// Returns false if the VM has no log, or there is no memory. Otherwise log_entry_end must follow.
static inline bool log_entry_begin(const Vm *vm, LogEntry *entry)
{
    return vm->log && text_stream_open(entry);
}

static inline void log_entry_end(Vm *vm, LogEntry *entry)
{
    char *text = text_stream_close(entry);
    if (text)
        vm->log(vm, text);
    free(text);
}
