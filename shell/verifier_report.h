// Sums up a run under --verifyJIT=1.
#pragma once

#include "support/compiler.h"

#include <skipjack/skipjack.h>

// Prints nothing unless verified code has run. Takes the exit status so far, and returns the final
// one.
MUST_USE int verifier_report_print(JSContextRef context, int status);
