// Reads numbers from text.
#include "support/number_text.h"

#include "support/power_of_ten.h"
#include "support/unicode.h"

#include <math.h>

// A point halfway between two doubles has no more significant digits than this.
#define MAX_DECIDING_DIGITS 768

static ALWAYS_INLINE uint32_t peek(Text text, uint32_t index)
{
    return index < text.length ? text_at(text, index) : 0;
}

// The value significand * 10^exponent, and a little more if digits were dropped.
typedef struct DecimalScan {
    uint64_t significand;
    int64_t exponent;
    uint32_t digit_count;
    bool has_digits;
    bool is_truncated;
} DecimalScan;

static ALWAYS_INLINE uint32_t scan_digits(
    Text text, uint32_t index, bool allow_separators, bool is_fraction, DecimalScan *scan)
{
    for (; index < text.length; index++) {
        uint32_t character = text_at(text, index), digit = character - '0';
        if (digit > 9) {
            if (character == '_' && allow_separators)
                continue;
            break;
        }
        scan->has_digits = true;
        if (LIKELY(scan->digit_count < MAX_FAST_DIGITS)) {
            scan->significand = scan->significand * 10 + digit;
            scan->digit_count += scan->significand != 0;
            scan->exponent -= is_fraction;
        } else {
            scan->is_truncated |= digit != 0;
            scan->exponent += !is_fraction;
        }
    }
    return index;
}

static uint32_t scan_exponent(Text text, uint32_t start, bool allow_separators, int64_t *exponent)
{
    uint32_t sign = peek(text, start + 1);
    uint32_t index = start + 1 + (sign == '+' || sign == '-');
    if (peek(text, index) - '0' > 9)
        return start;
    int64_t magnitude = 0;
    for (;; index++) {
        uint32_t character = peek(text, index);
        if (character == '_' && allow_separators)
            continue;
        if (character - '0' > 9)
            break;
        // Past this, no run of digits can bring the value back into range.
        if (magnitude < INT64_C(1) << 40)
            magnitude = magnitude * 10 + (character - '0');
    }
    *exponent += sign == '-' ? -magnitude : magnitude;
    return index;
}

// Eisel and Lemire's method. Returns false where 128 bits cannot decide, and outside the normal
// range.
static bool scale_approximately(uint64_t significand, int exponent, double *value)
{
    int shift = __builtin_clzll(significand);
    Uint128 product = multiply_wide_top(power_of_ten_significand(exponent), significand << shift);
    int spare_bits = 10 + (int)(product.high >> 63);
    uint64_t half = UINT64_C(1) << (spare_bits - 1);
    uint64_t rest = product.high & (half * 2 - 1);
    // The product falls short of the truth by less than two.
    if ((rest == half && !product.low) || (rest == half - 1 && product.low >= UINT64_MAX - 1))
        return false;
    int biased = power_of_ten_binary_exponent(exponent) + spare_bits - shift + 1076;
    if (biased < 1 || biased > 2046)
        return false;
    uint64_t rounded = (product.high >> spare_bits) + (rest >= half);
    *value = double_from_bits(((uint64_t)(biased - 1) << 52) + rounded);
    return true;
}

// The digits go to strtod without a point, which is the only part that a locale changes.
static COLD double scale_exactly(Text digits, int point)
{
    char buffer[MAX_DECIDING_DIGITS + 2 + NUMBER_TEXT_CAPACITY];
    int count = 0;
    for (uint32_t i = 0; i < digits.length && count <= MAX_DECIDING_DIGITS; i++) {
        uint32_t digit = text_at(digits, i) - (uint32_t)'0';
        if (digit <= 9 && (digit || (count && count < MAX_DECIDING_DIGITS)))
            buffer[count++] = (char)('0' + digit);
    }
    buffer[count] = 'e';
    integer_to_text(point - count, buffer + count + 1);
    return strtod(buffer, NULL);
}

bool number_try_to_scale(uint64_t significand, int exponent, double *value)
{
    if (significand && (significand > UINT64_C(1) << 53 || __builtin_abs(exponent) > 18))
        return scale_approximately(significand, exponent, value);
    // Both operands are exact, so the one operation rounds correctly.
    double power = (double)(int64_t)power_of_ten_integer(significand ? __builtin_abs(exponent) : 0);
    *value = exponent < 0 ? (double)(int64_t)significand / power
                          : (double)(int64_t)significand * power;
    return true;
}

static double decimal_scan_value(const DecimalScan *scan, Text digits)
{
    int64_t point = scan->exponent + scan->digit_count;
    if (!scan->significand || point < -324)
        return 0;
    if (point > 309)
        return INFINITY;
    int exponent = (int)scan->exponent;
    double value, above;
    if (number_try_to_scale(scan->significand, exponent, &value)
        && (!scan->is_truncated
            || (scale_approximately(scan->significand + 1, exponent, &above) && above == value)))
        return value;
    return scale_exactly(digits, (int)point);
}

uint32_t number_parse_decimal(Text text, bool allow_separators, double *value)
{
    DecimalScan scan = { 0 };
    uint32_t index = scan_digits(text, 0, allow_separators, false, &scan);
    if (peek(text, index) == '.')
        index = scan_digits(text, index + 1, allow_separators, true, &scan);
    if (!scan.has_digits) {
        *value = NAN;
        return 0;
    }
    Text digits = text_slice(text, 0, index);
    if ((peek(text, index) | 0x20) == 'e')
        index = scan_exponent(text, index, allow_separators, &scan.exponent);
    *value = decimal_scan_value(&scan, digits);
    return index;
}

static double long_digits_value(Text digits, uint32_t radix)
{
    double value = 0;
    if (radix == 10) {
        number_parse_decimal(digits, true, &value);
        return value;
    }
    bool is_binary = !(radix & (radix - 1));
    uint64_t leading = 0;
    int dropped_bits = 0;
    for (uint32_t i = 0; i < digits.length; i++) {
        uint32_t digit = digit_value(text_at(digits, i));
        if (digit >= radix)
            continue;
        if (!is_binary) {
            value = value * radix + digit;
        } else if (!(leading >> 58)) {
            leading = leading * radix + digit;
        } else {
            // The lowest bit is far enough down to stand for everything after it.
            leading |= digit != 0;
            dropped_bits = MIN(dropped_bits + __builtin_ctz(radix), 2048);
        }
    }
    return is_binary ? ldexp((double)leading, dropped_bits) : value;
}

uint32_t number_parse_digits(Text text, int radix, bool allow_separators, double *value)
{
    uint64_t integer = 0;
    bool overflowed = false;
    uint32_t index = 0;
    for (; index < text.length; index++) {
        uint32_t character = text_at(text, index), digit = digit_value(character);
        if (digit >= (uint32_t)radix) {
            if (character == '_' && allow_separators && index)
                continue;
            break;
        }
        overflowed |= __builtin_mul_overflow(integer, (uint64_t)radix, &integer);
        overflowed |= __builtin_add_overflow(integer, digit, &integer);
    }
    if (UNLIKELY(overflowed))
        *value = long_digits_value(text_slice(text, 0, index), (uint32_t)radix);
    else
        *value = index ? (double)integer : NAN;
    return index;
}

// Removes a leading sign, and returns 1 or -1.
static double take_sign(Text *text)
{
    uint32_t sign = peek(*text, 0);
    *text = text_slice(*text, sign == '+' || sign == '-', text->length);
    return sign == '-' ? -1 : 1;
}

// The radix that "0x", "0o" or "0b" announces, or 0.
static int prefix_radix(Text text)
{
    if (peek(text, 0) != '0')
        return 0;
    uint32_t letter = peek(text, 1) | 0x20;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

// ECMA-262 #prod-StrDecimalLiteral. Returns the length of the text left over.
static uint32_t parse_signed_decimal(Text text, double *value)
{
    double sign = take_sign(&text);
    uint32_t used = number_parse_decimal(text, false, value);
    if (!used) {
        Text infinity = TEXT_LITERAL("Infinity");
        if (!text_equals(text_slice(text, 0, MIN(text.length, infinity.length)), infinity))
            return text.length;
        used = infinity.length;
        *value = INFINITY;
    }
    *value *= sign;
    return text.length - used;
}

// Takes the usual text: a few digits, perhaps with a minus sign and a point, and nothing else.
static ALWAYS_INLINE bool try_plain_decimal(Text text, double *value)
{
    static const double powers[]
        = { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14 };
    if (text.is_wide || text.length - 1 >= COUNT_OF(powers))
        return false;
    const uint8_t *cursor = text.latin1, *end = cursor + text.length;
    bool is_negative = *cursor == '-';
    const uint8_t *first = cursor += is_negative;
    int64_t significand = 0;
    for (; cursor < end && (uint32_t)(*cursor - '0') <= 9; cursor++)
        significand = significand * 10 + (*cursor - '0');
    if (cursor == first || (cursor < end && *cursor != '.'))
        return false;
    double magnitude = (double)significand;
    if (cursor < end) {
        for (first = ++cursor; cursor < end; cursor++) {
            if ((uint32_t)(*cursor - '0') > 9)
                return false;
            significand = significand * 10 + (*cursor - '0');
        }
        // Both operands are exact, so the quotient is rounded correctly.
        magnitude = (double)significand / powers[end - first];
    }
    *value = is_negative ? -magnitude : magnitude;
    return true;
}

static NEVER_INLINE double number_from_any_text(Text text)
{
    text = text_trim_end(text_trim_start(text));
    if (!text.length)
        return 0;
    double value;
    int radix = prefix_radix(text);
    if (!radix)
        return parse_signed_decimal(text, &value) ? NAN : value;
    text = text_slice(text, 2, text.length);
    return number_parse_digits(text, radix, false, &value) == text.length ? value : NAN;
}

double number_from_text(Text text)
{
    double value;
    return try_plain_decimal(text, &value) ? value : number_from_any_text(text);
}

double number_parse_float(Text text)
{
    double value;
    if (!try_plain_decimal(text, &value))
        parse_signed_decimal(text_trim_start(text), &value);
    return value;
}

double number_parse_int(Text text, int32_t radix)
{
    if (radix && (radix < 2 || radix > 36))
        return NAN;
    double value;
    // With so few digits, a fraction never rounds up to the next integer.
    if ((!radix || radix == 10) && try_plain_decimal(text, &value))
        return trunc(value);
    text = text_trim_start(text);
    double sign = take_sign(&text);
    if ((!radix || radix == 16) && prefix_radix(text) == 16) {
        text = text_slice(text, 2, text.length);
        radix = 16;
    }
    return number_parse_digits(text, radix ? radix : 10, false, &value) ? sign * value : NAN;
}

bool text_to_array_index(Text text, uint32_t *index)
{
    if (!text.length || text.length > 10 || (text.length > 1 && text_at(text, 0) == '0'))
        return false;
    uint64_t value = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        uint32_t digit = text_at(text, i) - (uint32_t)'0';
        if (digit > 9)
            return false;
        value = value * 10 + digit;
    }
    if (value >= UINT32_MAX)
        return false;
    *index = (uint32_t)value;
    return true;
}
