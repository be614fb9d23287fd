// Converts between doubles and IEEE 754 binary16.
#include "support/number_digits.h"

#include <math.h>

#define FLOAT16_SIGN 0x8000
#define FLOAT16_INFINITY 0x7C00
#define FLOAT16_NAN 0x7E00

uint16_t float16_from_double(double value)
{
    if (isnan(value))
        return FLOAT16_NAN;
    uint16_t sign = signbit(value) ? FLOAT16_SIGN : 0;
    if (fabs(value) >= 0x1p16)
        return sign | FLOAT16_INFINITY;
    if (fabs(value) <= 0x1p-25)
        return sign;
    BinaryNumber binary = binary_number_from_double(value);
    int last_place = MAX(binary.exponent + 42, -24);
    int dropped = last_place - binary.exponent;
    uint64_t bias = (UINT64_C(1) << (dropped - 1)) - 1 + (binary.significand >> dropped & 1);
    // The leading bit, and any carry from rounding, add to the exponent field.
    return sign | (uint16_t)(((last_place + 24) << 10) + ((binary.significand + bias) >> dropped));
}

double float16_to_double(uint16_t bits)
{
    uint64_t exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
    if (exponent == 0x1F && fraction)
        return NAN;
    double magnitude = exponent == 0x1F ? INFINITY
        : exponent                      ? double_from_bits((exponent + 1008) << 52 | fraction << 42)
                                        : (int)fraction * 0x1p-24;
    return bits & FLOAT16_SIGN ? -magnitude : magnitude;
}
