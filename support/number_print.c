// Lays out a number's decimal digits in the forms that the language defines.
#include "support/bytes.h"
#include "support/number_digits.h"

#include <math.h>

static uint32_t finish(char *buffer, char *end)
{
    *end = '\0';
    return (uint32_t)(end - buffer);
}

static char *write_sign(char *output, bool is_negative)
{
    *output = '-';
    return output + is_negative;
}

// Positions outside the number's own digits read as zeros.
static char *write_digits(char *output, const DecimalDigits *number, int start, int end)
{
    for (; start < MIN(end, 0); start++)
        *output++ = '0';
    int stored = MIN(end, number->count) - start;
    if (stored > 0) {
        output = bytes_append(output, number->digits + start, (size_t)stored);
        start += stored;
    }
    for (; start < end; start++)
        *output++ = '0';
    return output;
}

static char *write_positional(char *output, const DecimalDigits *number, int fraction_digits)
{
    if (number->point > 0)
        output = write_digits(output, number, 0, number->point);
    else
        *output++ = '0';
    if (fraction_digits <= 0)
        return output;
    *output++ = '.';
    return write_digits(output, number, number->point, number->point + fraction_digits);
}

static char *write_exponential(char *output, const DecimalDigits *number, int digit_count)
{
    *output++ = number->digits[0];
    if (digit_count > 1) {
        *output++ = '.';
        output = write_digits(output, number, 1, digit_count);
    }
    *output++ = 'e';
    *output++ = number->point > 0 ? '+' : '-';
    return output + digits_write_integer((uint64_t)__builtin_abs(number->point - 1), output);
}

static char *write_general(char *output, const DecimalDigits *number, int count, int max_point)
{
    if (number->point <= -6 || number->point > max_point)
        return write_exponential(output, number, count);
    return write_positional(output, number, count - number->point);
}

uint32_t integer_to_text(int64_t value, char buffer[NUMBER_TEXT_CAPACITY])
{
    char *output = write_sign(buffer, value < 0);
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    return finish(buffer, output + digits_write_integer(magnitude, output));
}

uint32_t number_to_text(double value, char buffer[NUMBER_TEXT_CAPACITY])
{
    if (fabs(value) <= 0x1p53 && (double)(int64_t)value == value)
        return integer_to_text((int64_t)value, buffer);
    char *output = write_sign(buffer, value < 0);
    if (!isfinite(value))
        return finish(buffer, bytes_append_string(output, isnan(value) ? "NaN" : "Infinity"));
    ShortDecimal decimal = decimal_shortest(value);
    DecimalDigits number;
    number.count = (int)digits_write_significand(decimal.significand, output + 1);
    number.point = number.count + decimal.exponent;
    if (number.point <= 0 || number.point >= number.count) {
        memcpy(number.digits, output + 1, MAX_SIGNIFICAND_DIGITS);
        return finish(buffer, write_general(output, &number, number.count, 21));
    }
    // The usual case: the point lies among the digits, and the few before it move to make room.
    for (int index = 0; index < number.point; index++) {
        output[index] = output[index + 1];
        output[index + 1] = '.';
    }
    return finish(buffer, output + number.count + 1);
}

// Takes the usual case, where the magnitude times 10^fraction_digits is exact in 64 bits before the
// binary point is applied, and its whole part fits 32. Otherwise returns NULL.
static char *try_write_fixed(char *output, double value, int fraction_digits)
{
    static const uint32_t scales[] = { 1, 10, 100, 1000, 10000 };
    BinaryNumber binary = binary_number_from_double(value);
    // Each factor of ten is a five here, and a two in the exponent.
    int shift = -binary.exponent - fraction_digits;
    if (fraction_digits >= (int)COUNT_OF(scales) || shift < 1 || shift > 63)
        return NULL;
    uint32_t scale = scales[fraction_digits];
    uint64_t scaled = binary.significand * (scale >> fraction_digits);
    uint64_t rounded = ((scaled >> (shift - 1)) + 1) >> 1;
    if (rounded > UINT32_MAX)
        return NULL;
    output += digits_write_integer((uint32_t)rounded / scale, output);
    if (!fraction_digits)
        return output;
    *output++ = '.';
    digits_write_padded((uint32_t)rounded % scale, output, (uint32_t)fraction_digits);
    return output + fraction_digits;
}

uint32_t number_to_fixed_text(
    double value, int fraction_digits, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY])
{
    if (!(fabs(value) < 1e21))
        return number_to_text(value, buffer);
    char *output = write_sign(buffer, value < 0);
    char *end = try_write_fixed(output, value, fraction_digits);
    if (end)
        return finish(buffer, end);
    DecimalDigits number;
    digits_exact(value, &number);
    digits_round(&number, number.point + fraction_digits);
    return finish(buffer, write_positional(output, &number, fraction_digits));
}

uint32_t number_to_exponential_text(
    double value, int fraction_digits, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY])
{
    if (!isfinite(value))
        return number_to_text(value, buffer);
    DecimalDigits number;
    if (fraction_digits < 0) {
        digits_shortest(value, &number);
        fraction_digits = number.count - 1;
    } else {
        digits_exact(value, &number);
        digits_round(&number, fraction_digits + 1);
    }
    char *output = write_sign(buffer, value < 0);
    return finish(buffer, write_exponential(output, &number, fraction_digits + 1));
}

uint32_t number_to_precision_text(
    double value, int precision, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY])
{
    if (!isfinite(value))
        return number_to_text(value, buffer);
    DecimalDigits number;
    digits_exact(value, &number);
    digits_round(&number, precision);
    char *output = write_sign(buffer, value < 0);
    return finish(buffer, write_general(output, &number, precision, precision));
}
