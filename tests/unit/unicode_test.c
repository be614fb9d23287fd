// Checks case conversion, properties, normalisation and collation.
#include "support/unicode.h"
#include "tests/unit/seeded_random.h"
#include "tests/unit/test.h"

#define WIDE(literal) text_from_utf16(u"" literal, COUNT_OF(u"" literal) - 1)

#define CHECK_CONVERTS(expected, function, ...) \
    do { \
        CodeUnitVector result = { 0 }; \
        CHECK(function(__VA_ARGS__, &result, NULL)); \
        CHECK(text_equals(text_from_utf16(result.items, result.count), WIDE(expected))); \
        vector_release(&result); \
    } while (0)

TEST(unicode, identifiers)
{
    CHECK(is_identifier_start(0x4E2D) && is_identifier_start(0x323B0));
    CHECK(!is_identifier_start(0x200D) && is_identifier_part(0x200D));
    CHECK(!is_identifier_part(0xD7) && !is_identifier_part(MAX_CODE_POINT));
}

TEST(unicode, case_conversion)
{
    CHECK_CONVERTS(
        "SS\u0178FFI\U00010400", text_to_upper_case, WIDE("\u00DF\u00FF\uFB03\U00010428"));
    CHECK_CONVERTS("i\u0307\u0101\u0101", text_to_lower_case, WIDE("\u0130\u0100\u0101"));
    CHECK_CONVERTS(
        "\u03C3 a.\u03C2 a\u03C3.a", text_to_lower_case, WIDE("\u03A3 A.\u03A3 A\u03A3.A"));
}

TEST(unicode, equivalents_are_the_characters_with_one_canonical_form)
{
    for (uint32_t round = 0; round < 0x40000; round++) {
        uint32_t code_point = round / 2, members[UNICODE_MAX_CASE_EQUIVALENTS];
        uint32_t canonical = unicode_canonicalize(code_point, round % 2);
        bool has_canonical = false;
        for (uint32_t i = unicode_case_equivalents(code_point, round % 2, members); i--;) {
            REQUIRE(unicode_canonicalize(members[i], round % 2) == canonical);
            has_canonical |= members[i] == canonical;
        }
        REQUIRE(has_canonical);
    }
    CHECK_EQUAL(unicode_canonicalize(0x17F, true), 's');
    CHECK_EQUAL(unicode_canonicalize(0x17F, false), 0x17F);
}

static bool mark_range(void *marks, uint32_t first, uint32_t last)
{
    memset((bool *)marks + first, true, last - first + 1);
    return true;
}

TEST(unicode, closure_is_the_union_of_equivalents)
{
    static bool actual[0x10000], expected[0x10000];
    uint64_t seed = 6;
    for (int round = 0; round < 1000; round++) {
        uint32_t first = seeded_random_below(&seed, round % 4 < 2 ? 0x600 : 0x2200);
        uint32_t last = first + seeded_random_below(&seed, 200);
        memset(actual, 0, sizeof(actual));
        memset(expected, 0, sizeof(expected));
        mark_range(actual, first, last);
        unicode_visit_case_closure(first, last, round % 2, mark_range, actual);
        for (uint32_t members[UNICODE_MAX_CASE_EQUIVALENTS]; first <= last; first++) {
            for (uint32_t i = unicode_case_equivalents(first, round % 2, members); i--;)
                expected[members[i]] = true;
        }
        REQUIRE(!memcmp(actual, expected, sizeof(actual)));
    }
}

static bool count_range(void *total, uint32_t first, uint32_t last)
{
    *(int *)total += (int)(last - first + 1);
    return true;
}

static bool count_string(void *total, const uint32_t *code_points, uint32_t count)
{
    return ++*(int *)total;
}

// Returns -1 for an unknown property.
static int count_members(const char *name, const char *value)
{
    UnicodeProperty property;
    if (!unicode_property_find(text_from_ascii(name), text_from_ascii(value), &property))
        return -1;
    int total = 0;
    unicode_property_visit_ranges(property, count_range, &total);
    unicode_property_visit_strings(property, count_string, &total);
    return total;
}

TEST(unicode, properties)
{
    CHECK_EQUAL(count_members("", "Any"), 0x110000);
    CHECK_EQUAL(count_members("", "space"), 25);
    CHECK_EQUAL(count_members("gc", "Surrogate"), 0x800);
    CHECK_EQUAL(count_members("", "Z"), 19);
    CHECK_EQUAL(count_members("Script", "Brai"), 256);
    CHECK(count_members("scx", "Greek") > count_members("sc", "Greek"));
    CHECK_EQUAL(count_members("", "Emoji_Keycap_Sequence"), 12);
    CHECK_EQUAL(count_members("", "RGI_Emoji"), 3953);
    CHECK_EQUAL(count_members("", "Greek"), -1);
    CHECK_EQUAL(count_members("", "any"), -1);
    CHECK_EQUAL(count_members("gc", "ASCII"), -1);
    CHECK_EQUAL(count_members("sc", ""), -1);
}

TEST(unicode, normal_forms)
{
    Text text = WIDE("e\u0301\u1E9B\u0323\uD55C");
    CHECK_CONVERTS("\u00E9\u1E9B\u0323\uD55C", text_normalize, text, UNICODE_NFC);
    CHECK_CONVERTS(
        "e\u0301\u017F\u0323\u0307\u1112\u1161\u11AB", text_normalize, text, UNICODE_NFD);
    CHECK_CONVERTS("\u00E9\u1E69\uD55C", text_normalize, text, UNICODE_NFKC);
    CHECK_CONVERTS("1\u20442", text_normalize, TEXT_LITERAL("\xBD"), UNICODE_NFKD);
}

TEST(unicode, collation)
{
    Text sorted[] = { WIDE(""), WIDE(" "), WIDE("_"), WIDE("$"), WIDE("10"), WIDE("9"), WIDE("a"),
        WIDE("A"), WIDE("\u00E1"), WIDE("\u00E0"), WIDE("ab"), WIDE("B"), WIDE("o"), WIDE("\u00F8"),
        WIDE("p"), WIDE("ss"), WIDE("\u00DF"), WIDE("st"), WIDE("\u03B1") };
    int order;
    for (int i = 0; i < (int)COUNT_OF(sorted); i++) {
        for (int j = 0; j < (int)COUNT_OF(sorted); j++)
            CHECK_MESSAGE(
                text_collate(sorted[i], sorted[j], &order, NULL) && order == (i > j) - (i < j),
                "items %d and %d", i, j);
    }
    CHECK(text_collate(WIDE("\u212B"), WIDE("A\u030A"), &order, NULL) && !order);
}
