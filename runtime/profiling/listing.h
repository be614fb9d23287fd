// Listings for the host's log: bytecode and machine code, under the source lines that they run.
#pragma once

#include "runtime/profiling/announcements.h"

// The code has been linked from this bytecode.
COLD void listing_log_bytecode(Vm *vm, const Code *code, const Bytecode *bytecode);

void listing_log_machine_code(
    Vm *vm, const CodeAnnouncement *announcement, const FunctionLabel *label);
