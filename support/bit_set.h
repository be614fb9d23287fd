// Sets of small numbers, as arrays of 64-bit words.
#pragma once

#include "support/compiler.h"

static inline bool set_has(const uint64_t *set, int32_t index)
{
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(uint64_t *set, int32_t index)
{
    set[index / 64] |= (uint64_t)1 << index % 64;
}

static inline void set_remove(uint64_t *set, int32_t index)
{
    set[index / 64] &= ~((uint64_t)1 << index % 64);
}

static inline void set_merge(uint64_t *set, const uint64_t *other, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] |= other[word];
}
