// Code with no loop and no call can still be slow, so each step that may take long notices a stop.
#include "control.h"

static bool is_armed;

// Unlike other callbacks, this one is not followed by a poll.
static void interrupt_if_armed(JSContextRef ctx, JSObjectRef object)
{
    if (is_armed)
        SJContextGroupInterrupt(GROUP);
}

static void define_interrupter(JSContextRef ctx)
{
    JSClassRef host_class
        = JSClassCreate(&(JSClassDefinition) { .initialize = interrupt_if_armed });
    set_global(ctx, "Interrupter", JSObjectMakeConstructor(ctx, host_class, NULL));
    JSClassRelease(host_class);
}

// Warms the step up, and then runs it with a stop pending.
static bool gets_past(JSContextRef ctx, const char *step, const char *arguments)
{
    char code[400];
    snprintf(code, sizeof(code),
        "var passed = [0], given = [passed, %s];"
        "var run = function (passed, a, b) { new Interrupter; const r = %s; passed[0] = 1; return "
        "r };"
        "for (let i = 0; i < 50; i++) run(...given);"
        "passed[0] = 0",
        arguments, step);
    evaluate(ctx, code);
    is_armed = true;
    CHECK_CASE(stop_of(ctx, "run(...given)") == kSJStopReasonInterrupt, step);
    is_armed = false;
    return JSValueToBoolean(ctx, evaluate(ctx, "passed[0]"));
}

TEST(a_step_over_a_whole_value_stops_first)
{
    static const char twins[] = "'a'.repeat(99), ['a'.repeat(98), 'a'].join('')";
    static const char *const cases[][2] = {
        { "a === b", twins },
        { "a < b", twins },
        { "a * 2", twins },
        { "Math.abs(a)", twins },
        { "a.has(b)", "new Set(['a'.repeat(99)]), ['a'.repeat(98), 'a'].join('')" },
        { "a.indexOf(b)", "Array(99).fill(1), 3" },
        { "Object.is(a, b)", twins },
        { "a.fill(b)", "new Uint8Array(9), 3" },
        { "Kernels.convert(a, b)", "new Uint8Array(9), new Float32Array(9)" },
        { "new Date(a)", twins },
        { "a instanceof b", "[], Map" },
        { "[...a]", "Array(999).fill(1)" },
    };
    define_interrupter(ctx);
    CHECK(gets_past(ctx, "a + b", "1, 2"));
    for (size_t index = 0; index < COUNT(cases); index++)
        CHECK_CASE(!gets_past(ctx, cases[index][0], cases[index][1]), cases[index][0]);
}
