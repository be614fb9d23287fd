// Compares the regular expression JIT with the matcher.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/regexp_jit.h"
#include "runtime/regexp/compiler.h"
#include "tests/unit/test.h"

#include <stdlib.h>

#ifndef PATTERN_COUNT
#define PATTERN_COUNT 1500
#endif

typedef struct Generator {
    uint64_t seed;
    char source[8192];
} Generator;

static uint32_t random_below(Generator *generator, uint32_t limit)
{
    generator->seed = generator->seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(generator->seed >> 33) % limit;
}

#define APPEND_ONE_OF(generator, ...) \
    do { \
        static const char *const choices[] = { __VA_ARGS__ }; \
        strcat(generator->source, choices[random_below(generator, COUNT_OF(choices))]); \
    } while (0)

static void append_alternatives(Generator *generator, int depth);

static void append_term(Generator *generator, int depth)
{
    uint32_t kind = random_below(generator, depth ? 12 : 8);
    if (kind == 0) {
        APPEND_ONE_OF(generator, "^", "$", "\\b", "\\B");
        return;
    }
    if (kind < 5)
        APPEND_ONE_OF(generator, "a", "b", "a", "b", "ab", "c", "abaab", "\\xe9", "\\u03b1");
    else if (kind < 8)
        APPEND_ONE_OF(generator, ".", "\\w", "\\W", "\\s", "\\S", "[ab]", "[^a]", "[^]", "[]",
            "\\1", "\\ud83d", "\\ud83d\\ude00", "\\p{Ll}", "[\\u03b1-\\u03c9b]", "[\\0-a]",
            "[^\\n]", "\\ude00", "[\\ud83d\\ude00-\\ud83d\\ude01c]", "[^\\ud83d\\ude00]", "\\p{So}",
            "Q", "[#@]", "\\u017f");
    else if (kind == 8)
        APPEND_ONE_OF(generator, "(?=", "(?!", "(?<=", "(?<!");
    else
        APPEND_ONE_OF(generator, "(", "(", "(?:");
    if (kind >= 8) {
        append_alternatives(generator, depth - 1);
        strcat(generator->source, ")");
    }
    if (kind != 8 && random_below(generator, 2)) {
        APPEND_ONE_OF(generator, "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}");
        APPEND_ONE_OF(generator, "", "", "?");
    }
}

static void append_alternatives(Generator *generator, int depth)
{
    for (uint32_t alternatives = 1 + random_below(generator, 5) / 2; alternatives--;) {
        for (uint32_t terms = random_below(generator, 4) + !alternatives; terms--;)
            append_term(generator, depth);
        strcat(generator->source, alternatives ? "|" : "");
    }
}

static RegExpProgram *compile(const char *source, RegExpFlags flags)
{
    RegExpProgram *program = NULL;
    regexp_compile(text_from_ascii(source), flags, 0, NULL, &program);
    return program;
}

static bool count_down(void *remaining)
{
    return --*(int *)remaining == 0;
}

static const uint32_t quiet_word = 0, raised_word = 1;

static bool agrees(
    const RegExpMachineCode *code, const RegExpProgram *program, Text input, uint32_t start)
{
    uint32_t expected[128], actual[128];
    int steps = 1000000;
    Supervisor limited = { &raised_word, count_down, &steps, NULL },
               quiet = { .word = &quiet_word };
    RegExpResult result = regexp_match(program, input, start, expected, &limited);
    if (result == REGEXP_STOPPED) // Exponential, and so of no use here.
        return true;
    if (regexp_match_with_code(code, program, input, start, actual, &quiet) != result)
        return false;
    RegExpMachineFrame stack[REGEXP_FIRST_STACK_FRAMES];
    RegExpMachineCall call
        = regexp_machine_call(input, start, (uint32_t[128]) { 0 }, &quiet, stack);
    if (code->entry(&call) == REGEXP_EXIT_NEEDS_MATCHER)
        return false;
    for (uint32_t i = 0; result == REGEXP_MATCHED && i < 2 * program->group_count; i++) {
        if (actual[i] != expected[i] && (i % 2 || expected[i + 1] != REGEXP_NONE))
            return false;
    }
    return true;
}

static void compare_on_random_inputs(
    Generator *generator, const RegExpMachineCode *code, const RegExpProgram *program, bool is_wide)
{
    static const uint16_t alphabet[] = { 'a', 'b', 'a', 'c', 'A', ' ', '\n', 0xE9, 0xFF, 0, 'Q',
        '#', 0x3B1, 0x391, 0x2028, 0x17F, 0x151, 0xD83D, 0xDE00, 0xD83D, 0xD83D, 0xD83D };
    for (int round = 0; round < 18; round++) {
        uint32_t variety = round % 2 ? 3 : is_wide ? COUNT_OF(alphabet) : 12;
        uint16_t units[100], storage[100];
        // Filters pass over the long stretches of one unit.
        bool is_long = round % 3 == 2;
        uint32_t length = random_below(generator, (is_long ? COUNT_OF(units) : 10) + 1);
        for (uint32_t i = 0; i < length; i++) {
            units[i] = alphabet[random_below(generator, variety)];
            if (i && units[i - 1] == 0xD83D && random_below(generator, 4))
                units[i] = 0xDE00 + (uint16_t)random_below(generator, 3);
            else if (is_long && (i + length) % 40 > 8)
                units[i] = 'z';
        }
        text_copy(storage, is_wide, text_from_utf16(units, length));
        Text input = { .data = storage, .length = length, .is_wide = is_wide };
        uint32_t start = round < 10 ? 0 : random_below(generator, length + 1);
        CHECK_MESSAGE(agrees(code, program, input, start), "/%s/ with flags %#x, wide %d, round %d",
            generator->source, program->flags, is_wide, round);
    }
}

TEST(regexp_jit, agrees_with_the_matcher_on_random_patterns)
{
    CodeAllocator allocator = { 0 };
    Generator generator = { .seed = 1 };
    int compiled_count = 0;
    for (int i = 0; i < PATTERN_COUNT; i++) {
        generator.source[0] = 0;
        append_alternatives(&generator, i % 3 ? i % 2 : 1 + i % 2);
        RegExpFlags flags = random_below(&generator, 256);
        flags &= random_below(&generator, 256);
        flags |= i % 4 ? 0 : REGEXP_UNICODE;
        RegExpProgram *program = compile(generator.source, flags & ~REGEXP_UNICODE_SETS);
        for (int is_wide = 0; program && is_wide < 2; is_wide++) {
            RegExpMachineCode *code = regexp_jit_compile(&allocator, program, is_wide);
            REQUIRE(code);
            compiled_count++;
            compare_on_random_inputs(&generator, code, program, is_wide);
            code->release(code);
        }
        free(program);
    }
    CHECK(compiled_count > PATTERN_COUNT * 3 / 2);
    CHECK_EQUAL(allocator.used_bytes, 0);
    code_allocator_release(&allocator);
}

TEST(regexp_jit, grows_its_stack_and_can_be_stopped)
{
    enum { LENGTH = 100000 };
    CodeAllocator allocator = { 0 };
    RegExpProgram *program = compile("(a|aa)*$", 0);
    RegExpMachineCode *code = regexp_jit_compile(&allocator, program, false);
    REQUIRE(code);
    char *letters = memset(malloc(LENGTH), 'a', LENGTH);
    CHECK(agrees(code, program, text_from_latin1(letters, LENGTH), 0));

    letters[39] = 'b';
    uint32_t registers[4];
    int remaining = 10;
    Supervisor poll = { &raised_word, count_down, &remaining, NULL };
    CHECK_EQUAL(
        regexp_match_with_code(code, program, text_from_latin1(letters, 40), 0, registers, &poll),
        REGEXP_STOPPED);
    free(letters);
    code->release(code);
    free(program);
    code_allocator_release(&allocator);
}

#endif
