// Asks the CPU for memory that will soon be used. Any address will do.
#pragma once

#include "support/compiler.h"

static ALWAYS_INLINE void prefetch_range(const void *start, const void *end)
{
    enum { CACHE_LINE_SIZE = 64 };
    for (uintptr_t line = (uintptr_t)start & -CACHE_LINE_SIZE; line < (uintptr_t)end;
         line += CACHE_LINE_SIZE)
        __builtin_prefetch((const void *)line);
}
