// Checks text comparison, hashing, search and UTF-8 against plain models.
#include "support/utf8.h"
#include "tests/unit/seeded_random.h"
#include "tests/unit/test.h"

#include <stdlib.h>

typedef struct Sample {
    uint8_t bytes[400];
    uint16_t units[400];
    uint32_t length;
} Sample;

static Text sample_text(const Sample *sample, bool is_wide)
{
    return is_wide ? text_from_utf16(sample->units, sample->length)
                   : text_from_latin1(sample->bytes, sample->length);
}

// Nearly periodic text is what drives a search into its fallback.
static void sample_fill(Sample *sample, uint32_t length, uint32_t period, uint64_t *seed)
{
    sample->length = length;
    for (uint32_t i = 0; i < length; i++) {
        bool is_odd = (i % period == 1) != !seeded_random_below(seed, 24);
        sample->units[i] = sample->bytes[i] = is_odd ? 0xE9 : 'a';
    }
}

static uint32_t model_search(const Sample *text, const Sample *pattern, uint32_t from, int step)
{
    for (uint32_t i = from; i <= text->length; i += step) {
        if (i + pattern->length <= text->length
            && !memcmp(text->bytes + i, pattern->bytes, pattern->length))
            return i;
    }
    return TEXT_NOT_FOUND;
}

TEST(text, search_agrees_with_a_naive_one)
{
    uint64_t seed = 1;
    Sample text, pattern;
    for (int round = 0; round < 20000; round++) {
        uint32_t period = 1 + seeded_random_below(&seed, 4);
        sample_fill(&text, seeded_random_below(&seed, 400), period, &seed);
        sample_fill(&pattern, seeded_random_below(&seed, 48), period, &seed);
        uint32_t from = seeded_random_below(&seed, text.length + 1);
        Text haystack = sample_text(&text, round & 1), needle = sample_text(&pattern, round & 2);
        REQUIRE(text_index_of(haystack, needle, from) == model_search(&text, &pattern, from, 1));
        REQUIRE(
            text_last_index_of(haystack, needle, from) == model_search(&text, &pattern, from, -1));
    }
}

TEST(text, search_does_not_confuse_a_wide_unit_with_its_low_byte)
{
    Text narrow = TEXT_LITERAL("aaaaaaaaaaaaaaaaaaaaaaaa");
    for (uint32_t length = 1; length <= 3; length++) {
        Text pattern = text_from_utf16(u"\u0161\u0161\u0161", length);
        CHECK_EQUAL(text_index_of(narrow, pattern, 0), TEXT_NOT_FOUND);
        CHECK_EQUAL(text_last_index_of(narrow, pattern, UINT32_MAX), TEXT_NOT_FOUND);
    }
}

TEST(text, search_finishes_on_a_million_near_matches)
{
    uint32_t length = 2000000;
    char *bytes = malloc(length);
    REQUIRE(bytes);
    memset(bytes, 'a', length);
    bytes[length - length / 8] = 'b';
    Text text = text_from_latin1(bytes, length);
    Text pattern = text_slice(text, length / 2, length);
    CHECK_EQUAL(text_index_of(text, pattern, 0), length / 2);
    CHECK_EQUAL(text_last_index_of(text, pattern, length / 2 - 1), TEXT_NOT_FOUND);
    free(bytes);
}

TEST(text, widths_agree_and_every_unit_counts)
{
    uint64_t seed = 2;
    Sample sample, changed;
    for (uint32_t length = 0; length < 200; length++) {
        sample_fill(&sample, length, 3, &seed);
        Text narrow = sample_text(&sample, false), wide = sample_text(&sample, true);
        CHECK(text_equals(narrow, wide) && !text_compare(wide, narrow) && text_fits_latin1(wide));
        CHECK_EQUAL(text_hash(narrow, seed), text_hash(wide, seed));
        CHECK(text_hash(narrow, seed) != text_hash(narrow, seed + 1));
        for (uint32_t i = 0; i < length * 2; i++) {
            changed.length = length;
            text_copy(changed.units, true, narrow);
            changed.units[i / 2] += i % 2 ? 0x100 : 1;
            Text other = sample_text(&changed, true);
            CHECK(text_hash(other, seed) != text_hash(narrow, seed));
            CHECK(text_compare(wide, other) < 0 && text_compare(other, narrow) > 0);
            CHECK_EQUAL(text_fits_latin1(other), i % 2 == 0);
        }
        text_copy(changed.bytes, false, wide);
        CHECK(!memcmp(changed.bytes, sample.bytes, length));
    }
}

TEST(utf8, every_scalar_value_survives_a_round_trip)
{
    for (uint32_t code_point = 0; code_point <= MAX_CODE_POINT; code_point++) {
        uint8_t bytes[UTF8_MAX_SEQUENCE];
        uint32_t size = utf8_encode(bytes, code_point), decoded = 0;
        REQUIRE(utf8_decode(bytes, size, &decoded) == size);
        REQUIRE(decoded == (is_surrogate(code_point) ? REPLACEMENT_CHARACTER : code_point));
        REQUIRE(!utf8_decode(bytes, size - 1, &decoded));
    }
}

TEST(utf8, measuring_stops_at_the_first_bad_sequence)
{
    const char *samples[] = { "ab\x80", "ab\xC0\x80", "ab\xE0\x9F\xBF", "ab\xED\xA0\x80",
        "ab\xF4\x90\x80\x80", "ab\xF8\x88\x80\x80", "ab\xC3(" };
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        CHECK_EQUAL(utf8_measure(samples[i], strlen(samples[i])).valid_size, 2);
}

TEST(utf8, text_converts_in_whole_characters)
{
    const char source[] = "a\xC3\xA9\xE2\x82\xAC\xF0\x9F\x90\x9F";
    Utf8Measure measure = utf8_measure(source, 10);
    REQUIRE(measure.valid_size == 10 && measure.length == 5 && measure.is_wide);
    uint16_t units[5];
    utf8_to_text(units, true, source, 10);
    Text text = text_from_utf16(units, 5);
    CHECK(text_equals(text, text_from_utf16(u"a\u00E9\u20AC\U0001F41F", 5)));
    char bytes[11] = { 0 };
    CHECK_EQUAL(text_utf8_size(text), 10);
    CHECK_EQUAL(text_to_utf8(bytes, 9, text), 6);
    CHECK_EQUAL(text_to_utf8(bytes, 10, text), 10);
    CHECK_STRING(bytes, source);
}
