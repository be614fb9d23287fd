// <skipjack/interactive.h>: descriptions, source lines, and running and completing input.
#include "test.h"

#include <skipjack/skipjack.h>

#define CHECK_DESCRIPTION(source, options, expected) \
    do { \
        char *text = SJValueCopyDescription(ctx, evaluate(ctx, source), options, NULL); \
        check_same_text(text, expected, __FILE__, __LINE__); \
        free(text); \
    } while (0)

TEST(descriptions)
{
    CHECK_DESCRIPTION("'a\\0'", kSJDescriptionPlain, "'a\\x00'");
    CHECK_DESCRIPTION("[0.5]", kSJDescriptionColored, "[ \033[33m0.5\033[0m ]");
    CHECK_DESCRIPTION("[new Error('a\\nb')]", kSJDescriptionOneLine, "[ Error: a\\nb ]");
}

TEST(source_lines)
{
    NAME(source, "1;\r\n  'é' + absent;\r\n");
    NAME(url, "file.js");
    JSValueRef exception = NULL;
    JSEvaluateScript(ctx, source, NULL, url, 10, &exception);
    SJSourceLine line;
    CHECK(SJExceptionCopySourceLine(ctx, exception, &line));
    CHECK(JSStringIsEqual(line.url, url) && line.line == 11 && line.column == 9);
    CHECK(JSStringIsEqualToUTF8CString(line.text, "  'é' + absent;"));
    JSStringRelease(line.url);
    JSStringRelease(line.text);
    CHECK(!SJExceptionCopySourceLine(ctx, JSValueMakeNumber(ctx, 1), &line));
}

static SJInputStatus type(JSContextRef ctx, const char *text, JSValueRef *result)
{
    NAME(input, text);
    return SJEvaluateInput(ctx, input, NULL, 1, result);
}

TEST(input_that_needs_more_lines)
{
    static const char *const incomplete[] = { "f(\n", "1 +\n", "`a\n", "`${\n", "/* a\n", "'a\\\n",
        "{ a: 1,\n b: 2,\n", "{ let a;\n", "try {}\n", "class A {\n", "await\n" };
    static const char *const wrong[] = { "f(]\n", "'a\n", "/a\n", "}\n", "1 1\n", "eval('(')\n" };
    for (size_t index = 0; index < sizeof incomplete / sizeof *incomplete; index++)
        check_that(type(ctx, incomplete[index], NULL) == kSJInputStatusIncomplete,
            incomplete[index], __FILE__, __LINE__);
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++)
        check_that(type(ctx, wrong[index], NULL) == kSJInputStatusFailed, wrong[index], __FILE__,
            __LINE__);
}

TEST(input_in_braces)
{
    JSValueRef result;
    CHECK(type(ctx, "{ a: 1 } // an object", &result) == kSJInputStatusDone);
    CHECK_TEXT(get_property(ctx, result, "a"), "1");
    CHECK(type(ctx, "{ let a = 2; a }", &result) == kSJInputStatusDone);
    CHECK_TEXT(result, "2");
}

TEST(input_that_awaits)
{
    JSValueRef promise, result;
    CHECK(type(ctx, "let a = await 1; var b = 2; class C {} function f() {} a + b", &promise)
        == kSJInputStatusAwaiting);
    CHECK(SJValueGetPromiseState(ctx, promise, &result) == kSJPromiseStateFulfilled);
    CHECK_TEXT(result, "3");
    CHECK_SCRIPT("[a, b, C.name, f.name]", "1,2,C,f");
    CHECK(type(ctx, "(async () => await 1)()", NULL) == kSJInputStatusDone);
}

TEST(declarations_that_were_not_reached_are_withdrawn)
{
    CHECK(type(ctx, "let kept = 1, lost = absent; function get() { return lost; }", NULL)
        == kSJInputStatusFailed);
    CHECK(type(ctx, "const lost = await absent", NULL) == kSJInputStatusAwaiting);
    CHECK_SCRIPT("typeof lost", "undefined");
    CHECK(type(ctx, "const lost = 2", NULL) == kSJInputStatusDone);
    CHECK(type(ctx, "let kept", NULL) == kSJInputStatusFailed);
    CHECK_SCRIPT("[kept, get()]", "1,2");
}

#define CHECK_COMPLETION(text, typed, expected) \
    do { \
        NAME(input, text); \
        size_t typed_length; \
        CHECK_TEXT(SJCompleteInput(ctx, input, &typed_length), expected); \
        CHECK(typed_length == (typed)); \
    } while (0)

TEST(completion)
{
    evaluate(ctx,
        "const parsed = { list: [1], text: 'a', toy: 1, 'to go': 2, toString() {},"
        " get trap() { throw 1; }, proxy: new Proxy({}, { ownKeys() { throw 1; } }) }");
    CHECK_COMPLETION("1 + pars", 4, "parseFloat,parseInt,parsed");
    CHECK_COMPLETION("[...parsed?.to", 2, "toLocaleString,toString,toy");
    CHECK_COMPLETION("parsed.list.l", 1, "lastIndexOf,length");
    CHECK_COMPLETION("parsed.text.pad", 3, "padEnd,padStart");
    CHECK_COMPLETION("this.Math.SQ", 2, "SQRT1_2,SQRT2");
    CHECK_COMPLETION("parsed.trap.", 0, "");
    CHECK_COMPLETION("parsed.proxy.", 0, "");
    CHECK_COMPLETION("f().parsed.to", 2, "");
    CHECK_COMPLETION("1 + ", 0, "");
}
