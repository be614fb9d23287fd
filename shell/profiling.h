// The shell's profiling flags: -d, --sample, -p, --cpuProfile, --flameGraph and --traceCalls.
#pragma once

#include "shell/flags.h"

#include <skipjack/profiler.h>

// Opens every output first, so that a bad path costs no run. On failure it has said why.
MUST_USE bool profiling_start(JSContextGroupRef group, const Flags *flags);

// Writes the reports. Returns the exit status, which is a failure if one could not be written.
MUST_USE int profiling_finish(JSContextGroupRef group, const Flags *flags, int status);
