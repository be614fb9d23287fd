// Finds the calling thread's stack.
#pragma once

#include "support/compiler.h"

typedef struct StackBounds {
    char *base; // Above every frame. All between the current frame and here is readable.
    size_t size; // How far below the base the stack may grow.
} StackBounds;

MUST_USE bool stack_bounds_find(StackBounds *bounds);
