// Finds the shortest or the exact decimal digits of a double.
#include "support/number_digits.h"

#include "support/power_of_ten.h"

const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                           "25262728293031323334353637383940414243444546474849"
                           "50515253545556575859606162636465666768697071727374"
                           "75767778798081828384858687888990919293949596979899";

static ALWAYS_INLINE uint32_t digits_count_wide(uint64_t value)
{
    int estimate = digits_estimate(64 - __builtin_clzll(value));
    return (uint32_t)estimate + (value >= power_of_ten_integer(estimate));
}

uint32_t digits_write_significand(uint64_t significand, char digits[MAX_SIGNIFICAND_DIGITS])
{
    const uint32_t word_limit = MAX_WORD_OF_DIGITS + 1;
    uint32_t count = digits_count_wide(significand);
    uint64_t padded = significand * power_of_ten_integer(MAX_SIGNIFICAND_DIGITS - (int)count);
    uint32_t first_nine = (uint32_t)(padded / word_limit);
    uint64_t middle = digits_as_word(first_nine % word_limit);
    uint64_t last = digits_as_word((uint32_t)(padded % word_limit));
    digits[0] = (char)('0' + first_nine / word_limit);
    memcpy(digits + 1, &middle, sizeof(middle));
    memcpy(digits + 1 + sizeof(middle), &last, sizeof(last));
    return count;
}

uint32_t digits_write_integer(uint64_t value, char *digits)
{
    if (LIKELY(value <= UINT32_MAX)) {
        uint32_t count = digits_count((uint32_t)value);
        digits_write_padded((uint32_t)value, digits, count);
        return count;
    }
    uint32_t count = digits_count_wide(value), remaining = count;
    for (; remaining > 8; value /= 100000000) {
        remaining -= 8;
        uint64_t eight = digits_as_word((uint32_t)(value % 100000000));
        memcpy(digits + remaining, &eight, sizeof(eight));
    }
    digits_write_padded((uint32_t)value, digits, remaining);
    return count;
}

static ALWAYS_INLINE void drop_zeros(
    uint64_t *significand, int *exponent, uint32_t power, int count)
{
    for (; *significand % power == 0; *exponent += count)
        *significand /= power;
}

static ALWAYS_INLINE ShortDecimal without_zeros(uint64_t significand, int exponent)
{
    // Most numbers that people write have few digits, and arrive here with many zeros.
    if (significand && significand % 10 == 0) {
        drop_zeros(&significand, &exponent, 100000000, 8);
        drop_zeros(&significand, &exponent, 10000, 4);
        drop_zeros(&significand, &exponent, 100, 2);
        drop_zeros(&significand, &exponent, 10, 1);
    }
    return (ShortDecimal) { significand, exponent };
}

static void digits_set(DecimalDigits *result, uint64_t significand, int exponent)
{
    result->count = (int)digits_write_integer(significand, result->digits);
    result->point = result->count + exponent;
}

// The integer part of the product, made odd if a fraction was dropped.
static ALWAYS_INLINE uint64_t scale_to_odd(Uint128 power, uint64_t value)
{
    Uint128 product = multiply_wide_top(power, value);
    return product.high | (product.low > 1);
}

// Giulietti's Schubfach: scale the rounding interval so that it holds at most one multiple of ten
// and at least one integer. Scaled values count quarters.
ShortDecimal decimal_shortest(double value)
{
    BinaryNumber binary = binary_number_from_double(value);
    if (!binary.significand)
        return (ShortDecimal) { 0, 0 };
    // floor(log10) of the interval's width, in 22-bit fixed point.
    int exponent = (binary.exponent * 1262611 - (binary.has_close_predecessor ? 524031 : 0)) >> 22;
    int shift = binary.exponent + power_of_ten_binary_exponent(-exponent) + 1;
    Uint128 power = power_of_ten_significand(-exponent);
    power.high += !++power.low;

    uint64_t quarters = binary.significand * 4;
    bool excludes_ends = binary.significand & 1;
    uint64_t lower = scale_to_odd(power, (quarters - 2 + binary.has_close_predecessor) << shift)
        + excludes_ends;
    uint64_t scaled = scale_to_odd(power, quarters << shift);
    uint64_t upper = scale_to_odd(power, (quarters + 2) << shift) - excludes_ends;

    uint64_t tens = scaled / 40;
    bool below_fits = lower <= tens * 40, above_fits = tens * 40 + 40 <= upper;
    if (tens && below_fits != above_fits)
        return without_zeros(tens + above_fits, exponent + 1);
    uint64_t units = scaled / 4;
    below_fits = lower <= units * 4;
    above_fits = units * 4 + 4 <= upper;
    bool rounds_up = below_fits != above_fits ? above_fits : scaled % 4 + units % 2 > 2;
    return without_zeros(units + rounds_up, exponent);
}

void digits_shortest(double value, DecimalDigits *result)
{
    ShortDecimal decimal = decimal_shortest(value);
    digits_set(result, decimal.significand, decimal.exponent);
}

#define LIMB_BASE 1000000000u
#define LIMB_DIGITS 9

// A fraction m / 2^n has the digits of m * 5^n, so both signs of exponent only multiply.
void digits_exact(double value, DecimalDigits *result)
{
    BinaryNumber binary = binary_number_from_double(value);
    if (!binary.significand) {
        digits_set(result, 0, 0);
        return;
    }
    int trailing_zeros = __builtin_ctzll(binary.significand);
    uint64_t significand = binary.significand >> trailing_zeros;
    int exponent = binary.exponent + trailing_zeros;

    uint32_t limbs[DECIMAL_DIGITS_CAPACITY / LIMB_DIGITS];
    limbs[0] = (uint32_t)(significand % LIMB_BASE);
    limbs[1] = (uint32_t)(significand / LIMB_BASE);
    uint32_t count = limbs[1] ? 2 : 1;
    for (int remaining = __builtin_abs(exponent), step; remaining; remaining -= step) {
        step = MIN(remaining, exponent < 0 ? 14 : 33);
        uint64_t factor = exponent < 0 ? power_of_ten_integer(step) >> step : UINT64_C(1) << step;
        uint64_t carry = 0;
        for (uint32_t i = 0; i < count; i++, carry /= LIMB_BASE) {
            carry += limbs[i] * factor;
            limbs[i] = (uint32_t)(carry % LIMB_BASE);
        }
        for (; carry; carry /= LIMB_BASE)
            limbs[count++] = (uint32_t)(carry % LIMB_BASE);
    }

    result->count = (int)digits_write_integer(limbs[--count], result->digits);
    for (; count--; result->count += LIMB_DIGITS)
        digits_write_padded(limbs[count], result->digits + result->count, LIMB_DIGITS);
    result->point = result->count + MIN(exponent, 0);
}

void digits_round(DecimalDigits *number, int count)
{
    if (count >= number->count)
        return;
    if (count < 0 || number->digits[count] < '5') {
        if (count > 0)
            number->count = count;
        else
            digits_set(number, 0, 0);
        return;
    }
    while (count && number->digits[count - 1] == '9')
        count--;
    if (!count) {
        digits_set(number, 1, number->point);
        return;
    }
    number->digits[count - 1]++;
    number->count = count;
}
