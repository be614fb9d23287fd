// Typed host functions, against C functions whose calling convention the compiler chose.
#include "test.h"

#include <skipjack/skipjack.h>
#include <stdarg.h>
#include <stdint.h>

#define DEFINE(function, signature) DEFINE_WITH(function, signature, NULL)
#define DEFINE_WITH(function, signature, data) \
    set_global(ctx, #function, \
        SJObjectMakeTypedFunction( \
            ctx, #function, signature, (SJFunctionPointer)function, data, NULL))

static char text[256];

static const char *narrow(int8_t a, uint8_t b, int16_t c, uint16_t d, bool e, uint32_t f)
{
    snprintf(text, sizeof(text), "%d %d %d %d %d %d", a, b, c, d, e, f == UINT32_MAX);
    return text;
}

static const char *doubles(double a, int32_t b, double c, const char *d, double e)
{
    snprintf(text, sizeof(text), "%g %d %g %s %g", a, b, c, d, e);
    return text;
}

static float floats(float a, int32_t b, float c, float d)
{
    return a * (float)b - c / d;
}

static const char *mixed(float a, double b, float c, int32_t d, int64_t e, uint64_t f)
{
    snprintf(text, sizeof(text), "%g %g %g %d %lld %llu", a, b, c, d, (long long)e,
        (unsigned long long)f);
    return text;
}

static int8_t low_byte(int32_t number)
{
    return (int8_t)number;
}

static uint32_t complement(uint32_t number)
{
    return ~number;
}

static double variadic(int32_t count, ...)
{
    va_list numbers;
    va_start(numbers, count);
    double digits = 0;
    while (count--)
        digits = digits * 10 + va_arg(numbers, double);
    va_end(numbers);
    return digits;
}

TEST(scalars)
{
    DEFINE(narrow, "cstring(i8, u8, i16, u16, bool, u32)");
    DEFINE(doubles, "cstring(f64,i32,f64,cstring,f64)");
    DEFINE(floats, " f32 ( f32, i32, f32, f32 ) ");
    DEFINE(mixed, "cstring(f32, f64, f32, i32, i64, u64)");
    DEFINE(low_byte, "i8(i32)");
    DEFINE(complement, "u32(u32)");
    DEFINE(variadic, "f64(i32, ..., f64, f32, f64)");
    CHECK_SCRIPT("narrow(-128, 255, -2, 65535, true, 2 ** 32 - 1)", "-128 255 -2 65535 1 1");
    CHECK_SCRIPT("doubles(0.5, -3, 7, 'é', -1e100)", "0.5 -3 7 é -1e+100");
    CHECK_SCRIPT("floats(1.5, 4, 1, 4)", "5.75");
    CHECK_SCRIPT("mixed(1, 2, 3, 4, -(2 ** 40), 2n ** 64n - 1n)",
        "1 2 3 4 -1099511627776 18446744073709551615");
    CHECK_SCRIPT("[low_byte(0x1ff), complement(1), variadic(3, 4, 5, 6)]", "-1,4294967294,456");
    CHECK_SCRIPT("[floats.name, floats.length]", "floats,4");
    CHECK_SCRIPT("low_byte('1')",
        "threw TypeError: low_byte: argument 1 (i32) must be an integer, not \"1\"");
}

typedef struct Point {
    float x, y;
} Point;

typedef struct Body {
    uint8_t kind;
    Point position;
    double mass;
    const char *name;
} Body;

typedef struct Sample {
    int64_t time;
    double level;
} Sample;

static Body move(Body body, Point step)
{
    body.position = (Point) { body.position.x + step.x, body.position.y + step.y };
    return body;
}

static const char *describe(Body body)
{
    snprintf(text, sizeof(text), "%d %g %g %g %d", body.kind, body.position.x, body.position.y,
        body.mass, !body.name);
    return text;
}

static double crowded(double first, int a, int b, int c, int d, int e, Sample sample)
{
    return first + a + b + c + d + e + (double)sample.time * sample.level;
}

TEST(structs)
{
#define BODY "{u8, {f32, f32}, f64, cstring}"
    DEFINE(move, BODY "(" BODY ", {f32, f32})");
    DEFINE(describe, "cstring(" BODY ")");
    DEFINE(crowded, "f64(f64, i32, i32, i32, i32, i32, {i64, f64})");
    CHECK_SCRIPT(
        "describe(move([7, [1, 2], 0.25, null], Float32Array.of(10, 20)))", "7 11 22 0.25 1");
    CHECK_SCRIPT("crowded(0.5, 1, 2, 3, 4, 5, [10, 100])", "1015.5");
}

static void count(int32_t step, int *total)
{
    *total += step;
}

static JSValueRef apply(JSContextRef ctx, JSValueRef this_value, JSValueRef function,
    JSValueRef *exception, JSValueRef argument)
{
    JSObjectRef callee = JSValueToObject(ctx, function, exception);
    return JSObjectCallAsFunction(ctx, callee, (JSObjectRef)this_value, 1, &argument, exception);
}

static JSValueRef nothing(void)
{
    return NULL;
}

TEST(host_types)
{
    int total = 0;
    DEFINE_WITH(count, "void(i32, data)", &total);
    CHECK_SCRIPT("for (let i = 0; i < 3000; i++) count(i); count.length", "1");
    CHECK_SCRIPT("try { count(0.5) } catch (error) { error.name }", "RangeError");
    CHECK(total == 2999 * 3000 / 2);

    DEFINE(apply, "value(context, this, value, exception, value)");
    DEFINE(nothing, "value(void)");
    CHECK_SCRIPT(
        "({ apply, size: 0.5 }).apply(function (n) { return this.size * n }, 2.5)", "1.25");
    CHECK_SCRIPT("({ apply }).apply(n => typeof n)", "undefined");
    CHECK_SCRIPT("({ apply }).apply(n => { throw n }, 1.5)", "threw 1.5");
    CHECK_SCRIPT("nothing()", "undefined");
}

TEST(malformed_signatures)
{
    static const char *const cases[][2] = {
        { "", "SyntaxError: f: expected a type at offset 0 of the signature \"\"" },
        { "i32", "SyntaxError: f: expected '(' at offset 3 of the signature \"i32\"" },
        { "u8(u8 u8)",
            "SyntaxError: f: expected ',' or ')' at offset 6 of the signature \"u8(u8 u8)\"" },
        { "{u8()", "SyntaxError: f: expected ',' or '}' at offset 3 of the signature \"{u8()\"" },
        { "u8();", "SyntaxError: f: expected the end at offset 4 of the signature \"u8();\"" },
        { "double()", "TypeError: f: unknown type \"double\"" },
        { "data()", "TypeError: f: the result cannot be data" },
        { "u8({value})", "TypeError: f: a field cannot be value" },
        { "u8(u8, void)", "TypeError: f: a parameter cannot be void" },
        { "{{{{{{{{{{{{{{{{{", "RangeError: f: structs nest more than 16 deep" },
        { NULL, "TypeError: f: the signature is NULL" },
    };
    for (size_t index = 0; index < sizeof(cases) / sizeof(cases[0]); index++) {
        JSValueRef exception = NULL;
        CHECK(!SJObjectMakeTypedFunction(
            ctx, "f", cases[index][0], (SJFunctionPointer)nothing, NULL, &exception));
        CHECK_TEXT(exception, cases[index][1]);
    }
    CHECK(!SJObjectMakeTypedFunction(ctx, NULL, "void()", NULL, NULL, NULL));
}
