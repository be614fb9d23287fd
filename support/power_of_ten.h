// Powers of ten in binary, for printing and parsing doubles.
#pragma once

#include "support/wide_multiply.h"

// The top 128 bits of 10^exponent, rounded down. The exponent is from -351 to 324.
Uint128 power_of_ten_significand(int exponent);

// The exponent is from 0 to 19.
uint64_t power_of_ten_integer(int exponent);

// floor(log2(10^exponent)), over the same range as the significand.
static inline int power_of_ten_binary_exponent(int exponent)
{
    return (exponent * 1741647) >> 19;
}
