// <skipjack/web.h>: opting in, receiving the console, and driving timers.
#include "test.h"

#include <math.h>
#include <skipjack/skipjack.h>
#include <unistd.h>

typedef struct Transcript {
    char text[256];
    bool has_color;
} Transcript;

static void record(JSContextRef ctx, SJConsoleLevel level, const char *text, size_t size,
    void *data, JSValueRef *exception)
{
    Transcript *transcript = data;
    size_t used = strlen(transcript->text);
    CHECK(!text[size] && text[size - 1] == '\n');
    snprintf(transcript->text + used, sizeof(transcript->text) - used, "%d %s", (int)level, text);
    if (strstr(text, "refuse"))
        *exception = make_string(ctx, "refused");
}

static bool wants_color(SJConsoleLevel level, void *data)
{
    return ((const Transcript *)data)->has_color;
}

static void run_timers(JSContextRef ctx)
{
    for (double delay; isfinite(delay = SJContextGroupGetTimerDelay(JSContextGetGroup(ctx)));) {
        usleep((useconds_t)(delay * 1e6));
        CHECK(SJContextRunNextTimer(ctx, NULL));
    }
}

TEST(one_call_opts_in)
{
    const char *count = "['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval',"
                        " 'queueMicrotask', 'structuredClone', 'TextEncoder', 'TextDecoder',"
                        " 'atob', 'btoa', 'performance'].filter(name => this[name]).length";
    CHECK_SCRIPT(count, "0");
    CHECK(SJContextEnableWebGlobals(ctx, NULL, NULL));
    CHECK_SCRIPT(count, "11");
    CHECK_SCRIPT("console.log('%s', { toString() { throw 'not silent'; } })", "undefined");
    CHECK_SCRIPT("Object.keys(this).length", "0");
}

TEST(a_permanent_global_is_kept)
{
    evaluate(ctx, "var atob = 'mine'");
    CHECK(!SJContextEnableWebGlobals(ctx, NULL, NULL));
    CHECK_SCRIPT("[atob, typeof btoa]", "mine,function");
}

TEST(the_host_receives_the_console)
{
    Transcript transcript = { "", false };
    evaluate(ctx, "var { log } = console");
    CHECK(SJContextEnableWebGlobals(ctx, &(SJConsole) { record, wants_color }, &transcript));
    evaluate(
        ctx, "console.debug(0); log('é', [1]); console.info(2); console.warn(3); console.error(4)");
    transcript.has_color = true;
    CHECK_SCRIPT("log('refuse', 5)", "threw refused");
    check_same_text(transcript.text, "0 0\n1 é [ 1 ]\n2 2\n3 3\n4 4\n1 refuse \033[33m5\033[0m\n",
        __FILE__, __LINE__);
}

TEST(the_host_drives_timers)
{
    JSContextGroupRef group = JSContextGetGroup(ctx);
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    CHECK(isinf(SJContextGroupGetTimerDelay(group)) && SJContextRunNextTimer(ctx, NULL));
    evaluate(ctx, "var log = [], far = setTimeout(() => log.push('far'), 1e6)");
    CHECK(SJContextGroupGetTimerDelay(group) > 900 && SJContextGroupGetTimerDelay(group) <= 1000);
    CHECK(SJContextRunNextTimer(ctx, NULL));
    evaluate(ctx,
        "setTimeout(() => { queueMicrotask(() => log.push('job')); throw 'thrown'; });"
        "setTimeout(() => log.push('second'), 1); clearTimeout(far)");
    CHECK(SJContextGroupGetTimerDelay(group) == 0);
    JSValueRef exception = NULL;
    CHECK(!SJContextRunNextTimer(ctx, &exception));
    CHECK_TEXT(exception, "thrown");
    CHECK_SCRIPT("log", "job");
    run_timers(ctx);
    CHECK_SCRIPT("log", "job,second");
}

CALLBACK(run_next_timer)
{
    return JSValueMakeBoolean(ctx, SJContextRunNextTimer(ctx, exception));
}

TEST(no_timer_runs_inside_a_script)
{
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    set_global_function(ctx, "runNextTimer", run_next_timer);
    CHECK_SCRIPT(
        "var ran = false; setTimeout(() => ran = true); [runNextTimer(), ran]", "true,false");
}

TEST(clearing_spares_other_contexts)
{
    JSGlobalContextRef other = JSGlobalContextCreateInGroup(JSContextGetGroup(ctx), NULL);
    SJContextEnableWebGlobals(other, NULL, NULL);
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    evaluate(other, "for (let i = 0; i < 100; i++) setInterval(() => { throw 'not cleared'; }, i)");
    evaluate(ctx, "var ran = false; setTimeout(() => ran = true, 1)");
    SJContextClearTimers(other);
    JSGlobalContextRelease(other);
    run_timers(ctx);
    CHECK_SCRIPT("ran", "true");
}

TEST(timers_count_toward_the_memory_limit)
{
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    CHECK(SJContextGroupSetMemoryLimit(JSContextGetGroup(ctx), 2 << 20));
    CHECK_SCRIPT(
        "for (let i = 0; i < 50000; i++) clearTimeout(setTimeout(Object, 1e6)); 'kept none'",
        "kept none");
    JSValueRef exception = NULL;
    try_script(ctx, "for (;;) setTimeout(Object, 1e6)", &exception);
    CHECK(SJContextGetStopReason(ctx, exception) == kSJStopReasonMemoryLimit);
}

TEST(performance_entries_count_toward_the_memory_limit)
{
    SJContextEnableWebGlobals(ctx, NULL, NULL);
    CHECK(SJContextGroupSetMemoryLimit(JSContextGetGroup(ctx), 2 << 20));
    CHECK_SCRIPT("for (let i = 0; i < 30000; i++) {"
                 "    performance.mark(i); performance.measure('span', String(i));"
                 "    performance.clearMarks(i); performance.clearMeasures();"
                 "} performance.getEntries().length",
        "0");
    JSValueRef exception = NULL;
    try_script(ctx, "for (;;) performance.mark('again')", &exception);
    CHECK(SJContextGetStopReason(ctx, exception) == kSJStopReasonMemoryLimit);
}
