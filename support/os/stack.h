// The calling thread's C stack.
#pragma once

#include "support/compiler.h"

typedef struct StackBounds {
    char *base; // Above every frame. All between the current frame and here is readable.
    size_t size; // How far below the base the stack may grow.
} StackBounds;

MUST_USE bool stack_bounds_find(StackBounds *bounds);

// C functions leave parts of their frames unwritten, and the collector scans those too. These zero
// the stack below the caller, so that no stale pointer hides in the frames that will lie there.
// The first covers the few frames that lead to a script, and the second the collector's own.
void stack_clear_shallow(void);
void stack_clear_deep(void);
