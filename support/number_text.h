// Conversions between doubles and text, and to the narrower number formats. None allocates.
#pragma once

#include "support/text.h"

// Number to text. Each writes ASCII and a terminator, and returns the length without the
// terminator. NaN and the infinities are spelled as the language spells them.

#define NUMBER_TEXT_CAPACITY 32
#define NUMBER_ROUNDED_TEXT_CAPACITY 128
#define NUMBER_RADIX_TEXT_CAPACITY 1088

uint32_t integer_to_text(int64_t value, char buffer[NUMBER_TEXT_CAPACITY]);

// ECMA-262 #sec-numeric-types-number-tostring
uint32_t number_to_text(double value, char buffer[NUMBER_TEXT_CAPACITY]);
uint32_t number_to_radix_text(double value, int radix, char buffer[NUMBER_RADIX_TEXT_CAPACITY]);

// The caller checks the ranges: 0 to 100 fraction digits, and a precision of 1 to 100.
// A negative count asks the exponential form for as many digits as the value needs.
uint32_t number_to_fixed_text(
    double value, int fraction_digits, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY]);
uint32_t number_to_exponential_text(
    double value, int fraction_digits, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY]);
uint32_t number_to_precision_text(
    double value, int precision, char buffer[NUMBER_ROUNDED_TEXT_CAPACITY]);

// Text to number. Every result is correctly rounded unless its comment says otherwise.

// 0 to 35 for a digit or letter, and 36 for anything else.
static inline uint32_t digit_value(uint32_t character)
{
    if (character - '0' < 10)
        return character - '0';
    uint32_t letter = (character | 0x20) - 'a';
    return letter < 26 ? letter + 10 : 36;
}

// Both read the longest prefix they can and return its length, or 0 and NaN. Neither takes a sign
// or white space. With separators allowed, underscores among the digits are skipped: the caller has
// checked where they stand.
// Digits with an optional point and exponent: "1", "1.", ".5", "1.5e-3".
uint32_t number_parse_decimal(Text text, bool allow_separators, double *value);
// Digits of radix 2 to 36. Past 2^64, only 10 and the powers of two are correctly rounded.
uint32_t number_parse_digits(Text text, int radix, bool allow_separators, double *value);

// ECMA-262 #sec-stringtonumber
double number_from_text(Text text);
// ECMA-262 #sec-parsefloat-string
double number_parse_float(Text text);
// ECMA-262 #sec-parseint-string-radix, given the radix after ToInt32.
double number_parse_int(Text text, int32_t radix);

// True for the canonical spelling of 0 to 2^32 - 2.
bool text_to_array_index(Text text, uint32_t *index);

// Narrower formats

static ALWAYS_INLINE uint64_t double_to_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static ALWAYS_INLINE double double_from_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof(value));
    return value;
}

// ECMA-262 #sec-toint32
static inline int32_t double_to_int32(double value)
{
    if (LIKELY(__builtin_fabs(value) < 0x1p63))
        return (int32_t)(uint32_t)(int64_t)value;
    uint64_t bits = double_to_bits(value);
    uint32_t shift = ((uint32_t)(bits >> 52) & 0x7FF) - 1075;
    uint32_t low_bits = shift < 32 ? (uint32_t)bits << shift : 0;
    return (int32_t)(value < 0 ? -low_bits : low_bits);
}

// IEEE 754 binary16, rounding to nearest with ties to even. Every NaN becomes the plain quiet one.
uint16_t float16_from_double(double value);
double float16_to_double(uint16_t bits);

// So many decimal digits always fit 64 bits.
enum { MAX_FAST_DIGITS = 19 };

// The nearest double to significand * 10^exponent, for an exponent from -343 to 309. Now and then
// it returns false, and then only number_parse_decimal can tell.
bool number_try_to_scale(uint64_t significand, int exponent, double *value);
