// Seeded choices of numbers for the assembler's tests.
#pragma once

#include "support/compiler.h"

// SplitMix64.
static inline uint64_t random_bits(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline unsigned random_below(uint64_t *seed, unsigned limit)
{
    return (unsigned)(random_bits(seed) % limit);
}

// Usually next to zero, or to a power of two where an encoding or a type ends.
static inline int64_t random_edge(uint64_t *seed)
{
    static const uint8_t exponents[] = { 0, 0, 5, 7, 8, 15, 16, 31, 31, 32, 63 };
    if (!random_below(seed, 4))
        return (int64_t)random_bits(seed);
    uint64_t edge = 1ull << exponents[random_below(seed, COUNT_OF(exponents))];
    edge += random_below(seed, 3) - 1ull;
    return (int64_t)(random_below(seed, 2) ? edge : -edge);
}

static inline uint64_t low_bits(uint64_t bits, unsigned bytes)
{
    return bytes == 8 ? bits : bits & ((1ull << 8 * bytes) - 1);
}

static inline int64_t low_bits_signed(uint64_t bits, unsigned bytes)
{
    return (int64_t)(bits << (64 - 8 * bytes)) >> (64 - 8 * bytes);
}
