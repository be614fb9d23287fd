// Checks number printing and parsing against known answers and the C library.
#include "support/number_digits.h"
#include "tests/unit/seeded_random.h"
#include "tests/unit/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK_PRINTS(expected, function, ...) \
    do { \
        char buffer[NUMBER_RADIX_TEXT_CAPACITY]; \
        CHECK_EQUAL(function(__VA_ARGS__, buffer), strlen(expected)); \
        CHECK_STRING(buffer, expected); \
    } while (0)

#define CHECK_SAME(actual, expected) CHECK_EQUAL(double_to_bits(actual), double_to_bits(expected))

static double parse(const char *ascii)
{
    return number_from_text(text_from_ascii(ascii));
}

TEST(number_text, layouts)
{
    CHECK_PRINTS("-9223372036854775808", integer_to_text, INT64_MIN);
    CHECK_PRINTS("0", number_to_text, -0.0);
    CHECK_PRINTS("-Infinity", number_to_text, -INFINITY);
    CHECK_PRINTS("5e-324", number_to_text, 0x1p-1074);
    CHECK_PRINTS("1e+23", number_to_text, 1e23);
    CHECK_PRINTS("100000000000000000000", number_to_text, 1e20);
    CHECK_PRINTS("0.000001", number_to_text, 1e-6);
    CHECK_PRINTS("-1.5e-7", number_to_text, -1.5e-7);
    CHECK_PRINTS("3", number_to_fixed_text, 2.5, 0);
    CHECK_PRINTS("1.00", number_to_fixed_text, 1.005, 2);
    CHECK_PRINTS("-0.00", number_to_fixed_text, -1e-9, 2);
    CHECK_PRINTS("0.01", number_to_fixed_text, 0.006, 2);
    CHECK_PRINTS("1.00e+3", number_to_exponential_text, 999.9, 2);
    CHECK_PRINTS("0e+0", number_to_exponential_text, 0, -1);
    CHECK_PRINTS("0.100000000000000005551", number_to_precision_text, 0.1, 21);
    CHECK_PRINTS("1.3e+2", number_to_precision_text, 125, 2);
    CHECK_PRINTS("-ab.b", number_to_radix_text, -171.6875, 16);
    CHECK_PRINTS("0.1", number_to_radix_text, 1.0 / 3, 3);
    CHECK_PRINTS("1000000000001000000", number_to_radix_text, 0x1p72 + 0x1p24, 16);
}

TEST(number_text, shortest_digits_read_back_and_no_fewer_do)
{
    uint64_t seed = 3;
    for (uint64_t round = 1; round < 20000; round++) {
        // Every power of two comes first: those have lopsided intervals.
        double value = double_from_bits(round < 2047 ? round << 52 : seeded_random(&seed) >> 1);
        if (!isfinite(value))
            continue;
        char text[64];
        number_to_text(value, text);
        REQUIRE(strtod(text, NULL) == value && parse(text) == value);
        DecimalDigits shortest;
        digits_shortest(value, &shortest);
        if (shortest.count > 1) {
            snprintf(text, sizeof(text), "%.*e", (shortest.count - 2) % 17, value);
            REQUIRE(strtod(text, NULL) != value);
        }
    }
}

TEST(number_text, exact_digits_agree_with_printf)
{
    uint64_t seed = 4;
    for (int round = 0; round < 1000; round++) {
        double value = double_from_bits(seeded_random(&seed) % double_to_bits(INFINITY));
        char text[900];
        DecimalDigits exact;
        digits_exact(value, &exact);
        snprintf(text, sizeof(text), "%.800e", value);
        text[1] = text[0];
        REQUIRE(!memcmp(text + 1, exact.digits, (size_t)exact.count));
        REQUIRE(1 + exact.count + strspn(text + 1 + exact.count, "0") == 802);
        REQUIRE(atoi(text + 803) == exact.point - 1);
    }
}

TEST(number_text, parsing_agrees_with_strtod)
{
    uint64_t seed = 5;
    for (int round = 0; round < 50000; round++) {
        char text[64];
        uint32_t length = 2 + seeded_random_below(&seed, 28);
        for (uint32_t i = 0; i < length; i++)
            text[i] = (char)('0' + seeded_random_below(&seed, 10));
        text[seeded_random_below(&seed, length)] = '.';
        int spread = round % 2 ? 350 : 20;
        snprintf(text + length, 16, "e%d", (int)seeded_random_below(&seed, 2 * spread) - spread);
        CHECK_MESSAGE(parse(text) == strtod(text, NULL), "%s", text);
    }
}

TEST(number_text, a_distant_digit_breaks_a_tie)
{
    char text[1100];
    snprintf(text, sizeof(text), "9007199254740993.%01000d", 0);
    CHECK_SAME(parse(text), 0x1p53);
    snprintf(text, sizeof(text), "9007199254740993.%01000d", 1);
    CHECK_SAME(parse(text), 0x1p53 + 2);
    CHECK_SAME(parse("0x200000000000010000000000"), 0x1p93);
    CHECK_SAME(parse("0x200000000000010000000001"), 0x1p93 + 0x1p41);
}

TEST(number_text, grammars)
{
    CHECK_SAME(parse(" \n"), 0);
    CHECK_SAME(parse("\t-0 "), -0.0);
    CHECK_SAME(parse("1e99999999999999999999"), INFINITY);
    const char *invalid[] = { ".", "+", "1e", "0x", "-0x1", "1_0", "infinity", "0b2", "1 2" };
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        CHECK_MESSAGE(isnan(parse(invalid[i])), "%s", invalid[i]);
    CHECK_SAME(number_parse_float(TEXT_LITERAL("-Infinity!")), -INFINITY);
    CHECK_SAME(number_parse_float(TEXT_LITERAL("2.5e+x")), 2.5);
    CHECK_SAME(number_parse_int(TEXT_LITERAL(" -0x1Fg"), 0), -31);
    double value;
    CHECK_EQUAL(number_parse_decimal(TEXT_LITERAL("1_0.2_5e0_1;"), true, &value), 11);
    CHECK_SAME(value, 102.5);
    uint32_t index;
    CHECK(text_to_array_index(TEXT_LITERAL("4294967294"), &index) && index == UINT32_MAX - 1);
    CHECK(!text_to_array_index(TEXT_LITERAL("4294967295"), &index));
    CHECK(!text_to_array_index(TEXT_LITERAL("01"), &index));
}

TEST(float16, rounds_to_nearest_with_ties_to_even)
{
    for (uint16_t bits = 0; bits < 0x7C00; bits++) {
        double value = float16_to_double(bits);
        double middle = (value + (bits == 0x7BFF ? 65536 : float16_to_double(bits + 1))) / 2;
        REQUIRE(float16_from_double(-value) == (bits | 0x8000));
        REQUIRE(float16_from_double(middle) == bits + bits % 2);
        REQUIRE(float16_from_double(nextafter(middle, 0)) == bits);
        REQUIRE(float16_from_double(nextafter(middle, INFINITY)) == bits + 1);
    }
    CHECK_SAME(float16_to_double(0x3C00), 1);
    CHECK(isnan(float16_to_double(float16_from_double(NAN))));
}
