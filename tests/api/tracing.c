// A trace has every call, properly nested, and is the same in every tier.
#include "tools.h"

static Capture trace;

// Leaves `events`, and `calls`: "f(g()throw)" for an f that caught what g threw.
static void stop_and_publish(JSContextRef ctx)
{
    CHECK(SJContextGroupStopTracingCalls(GROUP));
    capture_close(&trace, ctx, "json");
    evaluate(ctx,
        "var events = JSON.parse(json).traceEvents.filter(event => event.ph !== 'M');"
        "var calls = '', open = [], time = -1;"
        "for (const { name, cat, ph, ts, args } of events) {"
        "    if (ts <= time || (ph === 'E' && open.pop() !== name + cat)) throw `bad ${name}`;"
        "    time = ts;"
        "    if (ph === 'B') open.push(name + cat);"
        "    calls += ph === 'B' ? `${args.resumed ? '+' : ''}${name}(`"
        "        : `)${args.end === 'return' ? '' : args.end} `;"
        "}"
        "if (open.length) throw `${open} never ended`;"
        "calls = calls.replaceAll(' )', ')').trim();");
}

// The second time, the code is hot and has met its callees; and it was compiled before the trace.
static void check_calls(JSContextRef ctx, const char *source, const char *expected)
{
    run_file(ctx, "calls.js", source);
    evaluate(ctx, "for (let turn = 0; turn < 100; turn++) main();");
    JSObjectRef main = evaluate_object(ctx, "main");
    for (int round = 0; round < 2; round++) {
        CHECK(SJContextGroupStartTracingCalls(GROUP, capture_open(&trace)));
        for (int call = 0; call < 3; call++)
            CHECK(JSObjectCallAsFunction(ctx, main, NULL, 0, NULL, NULL));
        stop_and_publish(ctx);
        char thrice[1000];
        snprintf(thrice, sizeof(thrice), "%s %s %s", expected, expected, expected);
        CHECK_SCRIPT("calls", thrice);
        evaluate(ctx, "for (let turn = 0; turn < 100; turn++) main();");
    }
}

TEST(scripts_and_natives_nest)
{
    check_calls(ctx,
        "function twice(x) { return Math.abs(x) + 'a'.charCodeAt(0); }\n"
        "class Point { constructor() { this.x = 1; } get y() { return 2; } set y(y) {} }\n"
        "function main() { twice(...[1]); const point = new Point; point.y = point.y;"
        "    new Map().size; [1].map(twice); 'a'.replace('a', twice); }",
        "main(twice(abs() charCodeAt()) Point() y() y() Map() get size() "
        "map(twice(abs() charCodeAt())) replace(twice(abs() charCodeAt())))");
    CHECK_SCRIPT("const { cat, args } = events.findLast(e => e.name === 'Point' && e.ph === 'B');"
                 "[cat, args.tier, args.url, args.line]",
        compiles_hot_code() ? "js,baseline,calls.js,2" : "js,interpreter,calls.js,2");
    CHECK_SCRIPT("const abs = events.find(e => e.name === 'abs'); [abs.cat, abs.args.tier]",
        "native,native");
}

TEST(a_throw_ends_each_call_that_it_passes)
{
    check_calls(ctx,
        "function fail() { JSON.parse('{'); }"
        "function tidy() {}"
        "function pass() { try { 'a'.replace('a', fail); } finally { tidy(); } }"
        "function main() { try { pass(); } catch { tidy(); } }",
        "main(pass(replace(fail(parse()throw)throw)throw tidy())throw tidy())");
}

TEST(a_tail_call_ends_its_caller)
{
    check_calls(ctx,
        "'use strict';"
        "function down(n) { return n ? down(n - 1) : 0; }"
        "function spread(...rest) { return down(...rest); }"
        "function through() { return down.call(null, 0); }"
        "var bound = down.bind(null, 0);"
        "function main() { down(1); spread(0); through(); bound(); }",
        "main(down()tail call down() spread()tail call down() through()tail call call()tail call "
        "down() (bound function)()tail call down())");
}

TEST(a_coroutine_ends_when_it_suspends_and_begins_when_it_resumes)
{
    check_calls(ctx,
        "function* count() { yield arguments[0]; }"
        "async function wait() { await 0; }"
        "function main() { const a = count(1); a.next(); a.next(); wait();"
        "    const b = count(); b.next(); try { b.throw(0); } catch {} }",
        "main(count()suspend next(+count()suspend) next(+count()) wait()suspend "
        "count()suspend next(+count()suspend) throw(+count()throw)throw) +wait()");
}

CALLBACK(start_tracing)
{
    return JSValueMakeBoolean(ctx, SJContextGroupStartTracingCalls(GROUP, capture_open(&trace)));
}

CALLBACK(stop_tracing)
{
    stop_and_publish(ctx);
    return JSValueMakeUndefined(ctx);
}

CALLBACK(interrupt)
{
    SJContextGroupInterrupt(GROUP);
    return JSValueMakeUndefined(ctx);
}

TEST(tracing_starts_and_stops_under_compiled_frames)
{
    set_global_function(ctx, "start", start_tracing);
    set_global_function(ctx, "stop", stop_tracing);
    evaluate(ctx,
        "function step(turn) { if (turn === 900) start(); if (turn === 902) stop(); }"
        "for (let turn = 0; turn < 1000; turn++) { step(turn); Math.abs(turn); }");
    CHECK_SCRIPT("calls", "abs() step() abs() step(anonymous()unfinished)unfinished");
}

TEST(a_termination_ends_every_call)
{
    set_global_function(ctx, "interrupt", interrupt);
    evaluate(ctx, "function spin() { interrupt(); for (;;); }");
    CHECK(SJContextGroupStartTracingCalls(GROUP, capture_open(&trace)));
    CHECK(stop_of(ctx, "try { spin(); } finally { Math.abs(1); }") == kSJStopReasonInterrupt);
    stop_and_publish(ctx);
    CHECK_SCRIPT("calls", "global code(spin(anonymous()throw)throw)throw");
}

TEST(a_long_trace_is_written_as_it_goes)
{
    evaluate(ctx, "var name = " ODD_NAME ", odd = { " ODD_NAME "() {} }[name];");
    CHECK(SJContextGroupStartTracingCalls(GROUP, capture_open(&trace)));
    evaluate(ctx, "for (let turn = 0; turn < 2100; turn++) odd();");
    CHECK(ftell(trace.file) > 100000);
    stop_and_publish(ctx);
    CHECK_SCRIPT("events.filter(event => event.name === name).length", "4200");
}

TEST(a_dying_group_completes_its_trace)
{
    JSGlobalContextRef other = JSGlobalContextCreate(NULL);
    CHECK(SJContextGroupStartTracingCalls(JSContextGetGroup(other), capture_open(&trace)));
    evaluate(other, "1");
    JSGlobalContextRelease(other);
    capture_close(&trace, ctx, "json");
    CHECK_SCRIPT("JSON.parse(json).traceEvents.map(event => event.ph)", "M,B,E");
}

TEST(misuse_and_a_full_disk_are_reported)
{
    FILE *full = fopen("/dev/full", "w");
    CHECK(!SJContextGroupStopTracingCalls(GROUP));
    CHECK(SJContextGroupStartTracingCalls(GROUP, full));
    CHECK(!SJContextGroupStartTracingCalls(GROUP, full));
    CHECK_SCRIPT("Math.abs(-1)", "1");
    CHECK(!SJContextGroupStopTracingCalls(GROUP));
    fclose(full);
}
