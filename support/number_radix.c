// Prints a number in any radix: its integer part exactly, and the shortest fraction that identifies
// it.
#include "support/number_digits.h"

#include <math.h>

static const char radix_digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";

// Wide enough for the largest double, and for a quarter of the smallest as a fraction.
#define MAX_LIMBS 34

// Least significant limb first.
typedef struct Limbs {
    uint32_t items[MAX_LIMBS];
    uint32_t count;
} Limbs;

static void limbs_set(Limbs *limbs, uint32_t count, uint64_t value, uint32_t shift)
{
    limbs->count = count;
    memset(limbs->items, 0, count * sizeof(uint32_t));
    uint32_t i = shift / 32;
    limbs->items[i] = (uint32_t)(value << shift % 32);
    for (value >>= 32 - shift % 32; value; value >>= 32)
        limbs->items[++i] = (uint32_t)value;
}

// Returns what overflows.
static uint32_t limbs_multiply(Limbs *limbs, uint32_t factor)
{
    uint64_t carry = 0;
    for (uint32_t i = 0; i < limbs->count; i++, carry >>= 32) {
        carry += (uint64_t)limbs->items[i] * factor;
        limbs->items[i] = (uint32_t)carry;
    }
    return (uint32_t)carry;
}

// Returns the remainder.
static uint32_t limbs_divide(Limbs *limbs, uint32_t divisor)
{
    uint64_t remainder = 0;
    for (uint32_t i = limbs->count; i--; remainder %= divisor) {
        remainder = remainder << 32 | limbs->items[i];
        limbs->items[i] = (uint32_t)(remainder / divisor);
    }
    while (limbs->count && !limbs->items[limbs->count - 1])
        limbs->count--;
    return (uint32_t)remainder;
}

static bool limbs_less(const Limbs *left, const Limbs *right)
{
    uint32_t i = left->count - 1;
    while (i && left->items[i] == right->items[i])
        i--;
    return left->items[i] < right->items[i];
}

static bool limbs_sum_overflows(const Limbs *left, const Limbs *right)
{
    uint64_t carry = 0;
    for (uint32_t i = 0; i < left->count; i++)
        carry = (carry + left->items[i] + right->items[i]) >> 32;
    return carry;
}

static char *write_integer_part(char *output, double integer, uint32_t radix)
{
    char *end = output;
    if (integer <= UINT32_MAX && !(radix & (radix - 1))) {
        uint32_t rest = (uint32_t)integer, width = (uint32_t)__builtin_ctz(radix);
        end += (31 - (uint32_t)__builtin_clz(rest | 1)) / width + 1;
        for (char *digit = end; digit > output; rest >>= width)
            *--digit = radix_digits[rest & (radix - 1)];
        return end;
    }
    if (integer <= UINT32_MAX) {
        uint32_t rest = (uint32_t)integer;
        do
            *end++ = radix_digits[rest % radix];
        while (rest /= radix);
    } else {
        BinaryNumber binary = binary_number_from_double(integer);
        uint32_t shift = (uint32_t)MAX(binary.exponent, 0);
        Limbs rest;
        limbs_set(&rest, shift / 32 + 3, binary.significand >> -MIN(binary.exponent, 0), shift);
        while (rest.count)
            *end++ = radix_digits[limbs_divide(&rest, radix)];
    }
    for (char *last = end - 1; output < last; output++, last--) {
        char digit = *output;
        *output = *last;
        *last = digit;
    }
    return end;
}

// Steele and White's method: emit digits until the rest lies within half a gap of either neighbour.
static char *write_fraction(char *output, BinaryNumber binary, uint32_t radix)
{
    uint32_t bits = (uint32_t)-binary.exponent;
    uint32_t count = (bits + 2 + 31) / 32;
    uint32_t unit = count * 32 - bits;
    uint64_t mask = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    Limbs rest, margin_below, margin_above;
    limbs_set(&rest, count, binary.significand & mask, unit);
    limbs_set(&margin_below, count, 1, unit - 1 - binary.has_close_predecessor);
    limbs_set(&margin_above, count, 1, unit - 1);
    for (;;) {
        uint32_t digit = limbs_multiply(&rest, radix);
        bool can_stop = limbs_multiply(&margin_below, radix) || limbs_less(&rest, &margin_below);
        bool can_round_up
            = limbs_multiply(&margin_above, radix) || limbs_sum_overflows(&rest, &margin_above);
        if (can_round_up && (!can_stop || rest.items[count - 1] >> 31))
            digit++;
        ASSERT(digit < radix);
        *output++ = radix_digits[digit];
        if (can_stop || can_round_up)
            return output;
    }
}

uint32_t number_to_radix_text(double value, int radix, char buffer[NUMBER_RADIX_TEXT_CAPACITY])
{
    if (radix == 10 || !isfinite(value))
        return number_to_text(value, buffer);
    char *output = buffer;
    if (value < 0)
        *output++ = '-';
    double magnitude = fabs(value), integer = floor(magnitude);
    output = write_integer_part(output, integer, (uint32_t)radix);
    if (integer != magnitude) {
        *output++ = '.';
        output = write_fraction(output, binary_number_from_double(magnitude), (uint32_t)radix);
    }
    *output = '\0';
    return (uint32_t)(output - buffer);
}
