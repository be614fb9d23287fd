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

#if defined(__x86_64__)
#define PRESERVED_REGISTER_WORDS 6
#elif defined(__i386__)
#define PRESERVED_REGISTER_WORDS 4
#elif defined(__aarch64__)
#define PRESERVED_REGISTER_WORDS 19
#elif defined(__arm__)
#define PRESERVED_REGISTER_WORDS 24
#elif defined(__riscv) && __riscv_xlen == 64
#define PRESERVED_REGISTER_WORDS 12
#else
#define PRESERVED_REGISTER_WORDS 256
#endif

// A local variable. Once captured, all that its function and the callers hold is between `top` and
// the stack's base, and stays there during the function's next call.
typedef struct StackSnapshot {
    uintptr_t registers[PRESERVED_REGISTER_WORDS];
    const void *top;
} StackSnapshot;

void stack_capture(StackSnapshot *snapshot);
