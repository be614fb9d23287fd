// The C stack, as a conservative collector sees it.
#pragma once

#include "support/compiler.h"

// C functions leave parts of their frames unwritten, and the collector scans those too. These zero
// the stack below the caller, so that no stale pointer hides in the frames that will lie there.
// The first covers the few frames that lead to a script, and the second the collector's own.
void stack_clear_shallow(void);
void stack_clear_deep(void);
