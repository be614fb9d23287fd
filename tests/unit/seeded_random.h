// A repeatable stream of random numbers for property tests (SplitMix64).
#pragma once

#include <stdint.h>

static inline uint64_t seeded_random(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline uint32_t seeded_random_below(uint64_t *state, uint32_t limit)
{
    return (uint32_t)(seeded_random(state) % limit);
}
