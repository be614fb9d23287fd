// Tests the regular expression parser, compiler and matcher without a VM.
#include "runtime/regexp/compiler.h"
#include "runtime/regexp/matcher.h"
#include "support/utf8.h"
#include "tests/unit/test.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Example {
    const char *source, *flags, *input;
    const char *spans; // Of each group, or "" for no match.
} Example;

static const uint32_t quiet_word = 0;
static const Supervisor never_stops = { .word = &quiet_word };

static uintptr_t stack_limit(void)
{
    return (uintptr_t)__builtin_frame_address(0) - 256 * 1024;
}

static RegExpFlags flags_of(const char *letters)
{
    RegExpFlags flags = 0;
    CHECK(regexp_parse_flags(text_from_ascii(letters), &flags));
    return flags;
}

static Text decode(const char *utf8, bool forces_wide, uint16_t *storage)
{
    Utf8Measure measure = utf8_measure(utf8, strlen(utf8));
    bool is_wide = measure.is_wide || forces_wide;
    utf8_to_text(storage, is_wide, utf8, measure.valid_size);
    return (Text) { .data = storage, .length = (uint32_t)measure.length, .is_wide = is_wide };
}

static RegExpProgram *compile(const char *source, const char *flags)
{
    uint16_t storage[128];
    RegExpProgram *program = NULL;
    CHECK_STRING(regexp_compile(decode(source, false, storage), flags_of(flags), stack_limit(),
                     NULL, &program),
        NULL);
    return program;
}

static void describe_match(const RegExpProgram *program, Text input, char *spans)
{
    uint32_t registers[32];
    *spans = 0;
    if (regexp_match(program, input, 0, registers, &never_stops) != REGEXP_MATCHED)
        return;
    for (uint32_t i = 0; i < 2 * program->group_count; i += 2) {
        spans += registers[i + 1] == REGEXP_NONE
            ? sprintf(spans, " _")
            : sprintf(spans, "%s%u-%u", i ? " " : "", registers[i], registers[i + 1]);
    }
}

static void check_examples(const Example *examples, size_t count)
{
    for (const Example *example = examples; example < examples + count; example++) {
        RegExpProgram *program = compile(example->source, example->flags);
        for (int is_wide = 0; program && is_wide < 2; is_wide++) {
            uint16_t storage[128];
            char spans[128];
            describe_match(program, decode(example->input, is_wide, storage), spans);
            CHECK_MESSAGE(!strcmp(spans, example->spans), "/%s/%s on '%s' gave '%s'",
                example->source, example->flags, example->input, spans);
        }
        free(program);
    }
}

#define CHECK_EXAMPLES(...) \
    do { \
        static const Example examples[] = { __VA_ARGS__ }; \
        check_examples(examples, COUNT_OF(examples)); \
    } while (0)

// clang-format off
TEST(regexp, backtracks_in_order)
{
    CHECK_EXAMPLES(
        { "a|ab", "", "abc", "0-1" },
        { "((a)|(ab))((c)|(bc))", "", "abc", "0-3 0-1 0-1 _ 1-3 _ 1-3" },
        { "a[a-z]{2,4}", "", "abcdefghi", "0-5" },
        { "a[a-z]{2,4}?", "", "abcdefghi", "0-3" },
        { "(aa|aabaac|ba|b|c)*", "", "aabaac", "0-4 2-4" },
        { "(?:(a)|b)*", "", "ab", "0-2 _" },
        { "(a*)*", "", "b", "0-0 _" },
        { "(a*)+", "", "b", "0-0 0-0" },
        { "(?:ab){2,3}c", "", "ababababc", "2-9" },
        { "\\w+@", "", "ab cd@", "3-6" },
        { "b", "y", "ab", "" },
        { "^b$", "m", "a\nb\nc", "2-3" });
}

TEST(regexp, looks_around_and_refers_back)
{
    CHECK_EXAMPLES(
        { "(?=(a+))a*b\\1", "", "baaabac", "3-6 3-4" },
        { "(?!(a))\\1b", "", "ab", "1-2 _" },
        { "(?<=(\\d+)(\\d+))$", "", "1053", "4-4 0-1 1-4" },
        { "(?<=\\1(a))b", "", "ab aab", "5-6 4-5" },
        { "(?<!a)b", "", "abb", "2-3" },
        { "(é)\\1", "i", "éÉ", "0-2 0-1" },
        { "(?:(?<x>a)|(?<x>b))\\k<x>", "", "abb", "1-3 _ 1-2" });
}

TEST(regexp, follows_unicode_flags)
{
    CHECK_EXAMPLES(
        { "^.$", "", "😀", "" },
        { "^.$", "u", "😀", "0-2" },
        { "\\ude00", "u", "😀", "" },
        { "\\ude00", "", "😀", "1-2" },
        { "k", "i", "\u212A", "" },
        { "k", "iu", "\u212A", "0-1" },
        { "\\P{Lu}", "iu", "A", "0-1" },
        { "\\P{Lu}", "iv", "A", "" },
        { "\\p{Script=Greek}+", "u", "aβγ", "1-3" },
        { "[\\w--[a-c]]", "v", "abcd", "3-4" },
        { "[[a-z]&&[^aeiou]]", "v", "aeb", "2-3" },
        { "[\\q{a|abc|ab}--\\q{ABC}]", "iv", "abc", "0-2" },
        { "\\p{RGI_Emoji}", "v", "🇳🇴", "0-4" },
        { "(?i:a)(?-i:b)", "i", "AB Ab", "3-5" });
}

TEST(regexp, accepts_annex_b)
{
    CHECK_EXAMPLES(
        { "a{,2}]", "", "a{,2}]", "0-6" },
        { "\\101\\8", "", "A8", "0-2" },
        { "\\c1", "", "\\c1", "0-3" },
        { "[\\c1]", "", "\x11", "0-1" },
        { "[\\d-a]+", "", "b1-a", "1-4" },
        { "\\k<a>", "", "k<a>", "0-4" },
        { "(?=a)*b", "", "b", "0-1" });
}

TEST(regexp, reports_syntax_errors)
{
    static const char *const cases[][3] = {
        { "*", "", "nothing to repeat" },
        { "{1}", "", "nothing to repeat" },
        { "(?<=a)+", "", "nothing to repeat" },
        { "a{99999999999,9999999999}", "", "numbers out of order in {} quantifier" },
        { "(a", "", "unterminated group" },
        { "a)", "", "unmatched ')'" },
        { "[b-a]", "", "range out of order in character class" },
        { "[a", "", "unterminated character class" },
        { "\\", "", "\\ at end of pattern" },
        { "\\a", "u", "invalid escape" },
        { "\\2(a)", "u", "reference to a group that does not exist" },
        { "(?:(?<a>.)|b)(?<a>.)", "", "duplicate group name" },
        { "(?<a>.)\\k<b>", "", "reference to a group name that does not exist" },
        { "(?i-i:a)", "", "repeated flag in modifiers" },
        { "\\p{letter}", "u", "invalid property name" },
        { "[^\\q{ab}]", "v", "negated class may contain strings" },
        { "[a&&b--c]", "v", "invalid set operation in character class" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text source = text_from_ascii(cases[i][0]);
        CHECK_STRING(regexp_check_syntax(source, flags_of(cases[i][1]), stack_limit(), NULL), cases[i][2]);
    }
}
// clang-format on

static Text repeat_character(char character, uint32_t length)
{
    return text_from_latin1(memset(malloc(length), character, length), length);
}

TEST(regexp, refuses_deep_nesting)
{
    for (const char *opener = "(["; *opener; opener++) {
        Text source = repeat_character(*opener, 100000);
        CHECK(regexp_check_syntax(source, flags_of("v"), stack_limit(), NULL)
            == regexp_error_too_deep);
        free((void *)source.data);
    }
}

TEST(regexp, keeps_choices_off_the_c_stack)
{
    RegExpProgram *program = compile("(a|ab)*$", "");
    Text input = repeat_character('a', 300000);
    uint32_t registers[4];
    CHECK_EQUAL(regexp_match(program, input, 0, registers, &never_stops), REGEXP_MATCHED);
    CHECK_EQUAL(registers[2], input.length - 1);
    free((void *)input.data);
    free(program);
}

static bool count_down(void *remaining)
{
    return --*(int *)remaining == 0;
}

TEST(regexp, can_be_stopped)
{
    RegExpProgram *program = compile("(a+)+b", "");
    Text input = repeat_character('a', 100);
    uint32_t registers[4], word = 1;
    int remaining = 1000;
    Supervisor poll = { &word, count_down, &remaining, NULL };
    CHECK_EQUAL(regexp_match(program, input, 0, registers, &poll), REGEXP_STOPPED);
    CHECK_EQUAL(remaining, 0);
    free((void *)input.data);
    free(program);
}
