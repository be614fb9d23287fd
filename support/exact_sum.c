// Adds doubles with no rounding until the end.
#include "support/exact_sum.h"

#include "support/number_digits.h"

#include <math.h>

#define LOWEST_EXPONENT (-1074)
#define MAX_PENDING_ADDITIONS (1u << 30)

// Afterwards only the top digit can be negative.
static void move_carries(ExactSum *sum)
{
    for (uint32_t i = 0; i + 1 < COUNT_OF(sum->digits); i++) {
        sum->digits[i + 1] += sum->digits[i] >> 32;
        sum->digits[i] &= UINT32_MAX;
    }
    sum->pending_additions = 0;
}

void exact_sum_add(ExactSum *sum, double value)
{
    sum->is_past_negative_zero |= value != 0 || !signbit(value);
    if (!isfinite(value)) {
        sum->non_finite += value;
        return;
    }
    BinaryNumber binary = binary_number_from_double(value);
    uint32_t position = (uint32_t)(binary.exponent - LOWEST_EXPONENT), shift = position % 32;
    int64_t *digits = sum->digits + position / 32, sign = value < 0 ? -1 : 1;
    uint64_t upper = binary.significand >> (32 - shift);
    digits[0] += sign * (uint32_t)(binary.significand << shift);
    digits[1] += sign * (uint32_t)upper;
    digits[2] += sign * (uint32_t)(upper >> 32);
    if (++sum->pending_additions == MAX_PENDING_ADDITIONS)
        move_carries(sum);
}

static double round_magnitude(const int64_t *digits, int top)
{
    while (top > 2 && !digits[top])
        top--;
    uint64_t leading = (uint64_t)digits[top] << 32 | (uint64_t)digits[top - 1];
    int shift = digits[top] ? __builtin_clzll(leading) : 32;
    uint64_t next = (uint64_t)digits[top - 2] << shift;
    // The lowest bit is far enough down to stand for everything after it.
    leading = leading << shift | next >> 32 | ((uint32_t)next != 0);
    for (int i = 0; i < top - 2; i++)
        leading |= digits[i] != 0;
    return ldexp((double)leading, LOWEST_EXPONENT + (top - 1) * 32 - shift);
}

double exact_sum_round(ExactSum *sum)
{
    if (sum->non_finite != 0)
        return sum->non_finite;
    if (!sum->is_past_negative_zero)
        return -0.0;
    int top = COUNT_OF(sum->digits) - 1;
    move_carries(sum);
    if (sum->digits[top] >= 0)
        return round_magnitude(sum->digits, top);
    for (int i = 0; i <= top; i++)
        sum->digits[i] = -sum->digits[i];
    move_carries(sum);
    return -round_magnitude(sum->digits, top);
}
