// The decimal digits of a double, before any layout.
#pragma once

#include "support/number_text.h"

// A finite magnitude as significand * 2^exponent.
typedef struct BinaryNumber {
    uint64_t significand;
    int exponent;
    bool has_close_predecessor; // At a power of two, the next double down is only half as far.
} BinaryNumber;

static inline BinaryNumber binary_number_from_double(double value)
{
    uint64_t bits = double_to_bits(value);
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    int biased = (int)(bits >> 52) & 0x7FF;
    if (!biased)
        return (BinaryNumber) { fraction, -1074, false };
    return (BinaryNumber) { fraction | UINT64_C(1) << 52, biased - 1075, !fraction && biased > 1 };
}

// A double has at most 767 significant digits.
#define DECIMAL_DIGITS_CAPACITY 776

// The magnitude 0.digits * 10^point. Zero is the digit 0 with a point of 1.
typedef struct DecimalDigits {
    int count;
    int point;
    char digits[DECIMAL_DIGITS_CAPACITY];
} DecimalDigits;

// The magnitude significand * 10^exponent.
typedef struct ShortDecimal {
    uint64_t significand;
    int exponent;
} ShortDecimal;

extern const char digit_pairs[];

// The number of digits in a value of this many bits, or one less. 1233 / 4096 is just under
// log10(2).
static ALWAYS_INLINE int digits_estimate(int bit_count)
{
    return bit_count * 1233 >> 12;
}

static ALWAYS_INLINE uint32_t digits_count(uint32_t value)
{
    static const uint32_t powers[]
        = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000 };
    int estimate = digits_estimate(32 - __builtin_clz(value | 1));
    return (uint32_t)estimate + ((value | 1) >= powers[estimate]);
}

// Writes exactly `count` digits, which must be enough.
static ALWAYS_INLINE void digits_write_padded(uint32_t value, char *digits, uint32_t count)
{
    for (; count >= 2; count -= 2, value /= 100)
        memcpy(digits + count - 2, digit_pairs + value % 100 * 2, 2);
    if (count)
        digits[0] = (char)('0' + value);
}

enum { MAX_WORD_OF_DIGITS = 99999999 };

// Eight digits, the first in the lowest byte. Each step splits every field of the word in two.
static ALWAYS_INLINE uint64_t digits_as_word(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    return (tens | (pairs - tens * 10) << 8) + 0x3030303030303030;
}

static ALWAYS_INLINE uint32_t digits_as_pair(uint32_t value)
{
    uint16_t pair;
    memcpy(&pair, digit_pairs + (size_t)value * 2, sizeof(pair));
    return pair;
}

// For up to MAX_WORD_OF_DIGITS, with no loop. It always writes eight bytes, and
// returns how many of them are digits.
static ALWAYS_INLINE uint32_t digits_write_word(uint32_t value, char *digits)
{
    uint32_t count = digits_count(value);
    uint64_t word = value < 10000
        ? (digits_as_pair(value / 100) | digits_as_pair(value % 100) << 16) >> (4 - count) * 8
        : digits_as_word(value) >> (8 - count) * 8;
    memcpy(digits, &word, sizeof(word));
    return count;
}

// Writes no terminator, and returns the number of digits.
uint32_t digits_write_integer(uint64_t value, char *digits);

enum { MAX_SIGNIFICAND_DIGITS = 17 };

// Likewise for a ShortDecimal's significand other than zero, with no branch on its length. Zeros
// fill the rest.
uint32_t digits_write_significand(uint64_t significand, char digits[MAX_SIGNIFICAND_DIGITS]);

// The value is finite, and its sign is ignored.
// The fewest digits that read back as the value, and of those the closest.
ShortDecimal decimal_shortest(double value);
void digits_shortest(double value, DecimalDigits *result);
// Every digit of the value.
void digits_exact(double value, DecimalDigits *result);

// Keeps at most `count` digits, rounding halves up. The count may be zero or negative.
void digits_round(DecimalDigits *number, int count);
