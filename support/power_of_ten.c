// Rebuilds each power of ten from a stored one below it, which keeps the tables under a kilobyte.
#include "support/power_of_ten.h"

#include "support/generated/powers_of_ten.h"

Uint128 power_of_ten_significand(int exponent)
{
    ASSERT(exponent >= POWER_OF_TEN_MIN && exponent <= POWER_OF_TEN_MAX);
    // These are exact in the upper half, and serve the numbers that people write.
    if ((uint32_t)exponent < COUNT_OF(powers_of_five))
        return (Uint128) { .high = powers_of_five[exponent]
                << __builtin_clzll(powers_of_five[exponent]) };
    uint32_t index = (uint32_t)(exponent - POWER_OF_TEN_MIN);
    Uint128 anchor = power_of_ten_anchors[index / POWER_OF_TEN_STEP];
    uint64_t factor = powers_of_five[index % POWER_OF_TEN_STEP];
    factor <<= __builtin_clzll(factor);
    Uint128 power = multiply_wide_top(anchor, factor);
    if (!(power.high >> 63)) {
        power.high = power.high << 1 | power.low >> 63;
        power.low = power.low << 1 | (anchor.low * factor) >> 63;
    }
    // The generator has checked that this never carries.
    power.low += power_of_ten_corrections[index / 4] >> index % 4 * 2 & 3;
    return power;
}

uint64_t power_of_ten_integer(int exponent)
{
    ASSERT(exponent >= 0 && exponent <= 19);
    return powers_of_five[exponent] << exponent;
}
