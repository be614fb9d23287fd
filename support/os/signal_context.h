// Reads where a POSIX signal found its thread. Only the sampling timer uses this.
#pragma once

#include "support/os/sample_timer.h"

// Takes the third argument of an SA_SIGINFO handler.
InterruptedState signal_context_read(const void *context);
