// What a job throws reaches the host, however jobs are run.
#include "test.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <skipjack/skipjack.h>

#define GROUP JSContextGetGroup(ctx)

// "NULL" if there is none.
#define CHECK_NEXT_EXCEPTION(expected) \
    do { \
        JSValueRef next = NULL; \
        bool has_succeeded = SJContextRunJobs(ctx, &next); \
        CHECK(has_succeeded == !next); \
        CHECK_TEXT(next, expected); \
    } while (0)

static void prepare(JSContextRef ctx)
{
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    evaluate(ctx, "function fail(what) { queueMicrotask(() => { throw what; }); }");
}

TEST(the_first_fails_the_call_and_the_rest_wait)
{
    prepare(ctx);
    CHECK_SCRIPT(
        "var ran; fail('a'); fail(undefined); queueMicrotask(() => ran = true)", "threw a");
    CHECK_SCRIPT("ran", "true");
    CHECK(SJContextGroupHasJobs(GROUP));
    CHECK_NEXT_EXCEPTION("undefined");
    CHECK(!SJContextGroupHasJobs(GROUP));
    CHECK_NEXT_EXCEPTION("NULL");
}

TEST(calls_and_timers_fail_too)
{
    prepare(ctx);
    JSObjectRef fail = evaluate_object(ctx, "fail");
    JSValueRef exception = NULL, what = make_string(ctx, "called");
    CHECK(!JSObjectCallAsFunction(ctx, fail, NULL, 1, &what, &exception));
    CHECK_TEXT(exception, "called");
    what = make_string(ctx, "constructed");
    CHECK(!JSObjectCallAsConstructor(ctx, fail, 1, &what, &exception));
    CHECK_TEXT(exception, "constructed");
    evaluate(ctx, "setTimeout(fail, 0, 'timed')");
    CHECK(!SJContextRunNextTimer(ctx, &exception));
    CHECK_TEXT(exception, "timed");
    CHECK_NEXT_EXCEPTION("NULL");
}

TEST(it_waits_if_the_call_cannot_take_it)
{
    prepare(ctx);
    CHECK_SCRIPT("fail('after a throw'); throw 'own'", "threw own");
    CHECK_TEXT(try_script(ctx, "fail('no argument'); 'result'", NULL), "result");
    JSValueRef exception = NULL,
               odd = evaluate(ctx, "({ valueOf() { fail('aside'); return 1; } })");
    CHECK(JSValueToNumber(ctx, odd, &exception) == 1 && !exception);
    NAME(source, "fail('module')");
    NAME(name, "main");
    CHECK(SJEvaluateModule(ctx, source, name, &exception) && !exception);
    CHECK_NEXT_EXCEPTION("after a throw");
    CHECK_NEXT_EXCEPTION("no argument");
    CHECK_NEXT_EXCEPTION("aside");
    CHECK_NEXT_EXCEPTION("module");
    CHECK_NEXT_EXCEPTION("NULL");
}

TEST(jobs_that_the_host_runs)
{
    prepare(ctx);
    SJContextGroupSetRunsJobsAutomatically(GROUP, false);
    evaluate(ctx, "fail('a'); setTimeout(fail, 0, 'b')");
    CHECK(SJContextRunNextTimer(ctx, NULL));
    CHECK_NEXT_EXCEPTION("a");
    CHECK_NEXT_EXCEPTION("b");
    CHECK_NEXT_EXCEPTION("NULL");
}

TEST(a_cleanup_callback)
{
    evaluate(ctx,
        "var registry = new FinalizationRegistry(held => { throw held; });"
        "for (let i = 0; i < 50; i++) registry.register({}, 'cleaned')");
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK_NEXT_EXCEPTION("cleaned");
}

TEST(a_stop_comes_first)
{
    prepare(ctx);
    CHECK(SJContextGroupSetTimeLimit(GROUP, 0.2));
    CHECK_SCRIPT("fail('before'); queueMicrotask(() => { for (;;); })",
        "threw JavaScript execution terminated.");
    SJContextGroupSetTimeLimit(GROUP, 0);
    CHECK_NEXT_EXCEPTION("before");
}

TEST(a_host_that_never_asks_keeps_only_a_hundred)
{
    prepare(ctx);
    try_script(ctx, "for (let i = 0; i < 500; i++) fail(i)", NULL);
    int count = 0;
    for (JSValueRef exception; !SJContextRunJobs(ctx, &exception); count++)
        CHECK(JSValueToNumber(ctx, exception, NULL) == count);
    CHECK(count == 100);
}
