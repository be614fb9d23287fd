// The two points between which the profilers and the debugger watch a run.
#pragma once

#include "shell/flags.h"

#include <skipjack/skipjack.h>

// Comes before any script. On failure it has said why on standard error, and nothing runs.
MUST_USE bool tools_start(JSContextRef context, const Flags *flags);

// Comes once, on the same thread, however the run ends: from quit() it comes while the script is
// still on the stack. Takes the exit status so far, and returns the final one.
MUST_USE int tools_finish(JSContextRef context, const Flags *flags, int status);
