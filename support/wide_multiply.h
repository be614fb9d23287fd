// The full product of two 64-bit integers.
#pragma once

#include "support/compiler.h"

typedef struct Uint128 {
    uint64_t high;
    uint64_t low;
} Uint128;

static ALWAYS_INLINE Uint128 multiply_wide(uint64_t left, uint64_t right)
{
#ifdef __SIZEOF_INT128__
    unsigned __int128 product = (unsigned __int128)left * right;
    return (Uint128) { (uint64_t)(product >> 64), (uint64_t)product };
#else
    uint64_t low = (uint64_t)(uint32_t)left * (uint32_t)right;
    uint64_t middle = (left >> 32) * (uint32_t)right + (low >> 32);
    uint64_t other_middle = (uint32_t)left * (right >> 32) + (uint32_t)middle;
    return (Uint128) { (left >> 32) * (right >> 32) + (middle >> 32) + (other_middle >> 32),
        other_middle << 32 | (uint32_t)low };
#endif
}

// The top 128 bits of the 192-bit product.
static ALWAYS_INLINE Uint128 multiply_wide_top(Uint128 left, uint64_t right)
{
    Uint128 top = multiply_wide(left.high, right);
    top.high += __builtin_add_overflow(top.low, multiply_wide(left.low, right).high, &top.low);
    return top;
}
