// Running jobs by hand, looking at promises, and converting text.
#include "control.h"

CALLBACK(run_jobs)
{
    return JSValueMakeBoolean(ctx, SJContextRunJobs(ctx, exception));
}

TEST(jobs_wait_for_the_host)
{
    SJContextGroupSetRunsJobsAutomatically(GROUP, false);
    set_global_function(ctx, "runJobs", run_jobs);
    JSValueRef promise = try_script(ctx, "var n = 0; Promise.resolve().then(() => ++n)", NULL);
    CHECK(gives(ctx, "runJobs(); n", "0") && SJContextGroupHasJobs(GROUP));
    JSValueRef result = NULL;
    CHECK(SJValueGetPromiseState(ctx, promise, &result) == kSJPromiseStatePending && !result);
    CHECK(SJContextRunJobs(ctx, NULL) && !SJContextGroupHasJobs(GROUP));
    CHECK(SJValueGetPromiseState(ctx, promise, &result) == kSJPromiseStateFulfilled);
    CHECK_TEXT(result, "1");
    CHECK(SJValueGetPromiseState(ctx, result, NULL) == kSJPromiseStateNone);

    SJContextGroupSetRunsJobsAutomatically(GROUP, true);
    promise = try_script(ctx, "Promise.resolve().then(() => { throw 'no' })", NULL);
    CHECK(SJValueGetPromiseState(ctx, promise, &result) == kSJPromiseStateRejected);
    CHECK_TEXT(result, "no");
}

TEST(a_job_that_throws_leaves_the_rest)
{
    SJContextGroupSetRunsJobsAutomatically(GROUP, false);
    try_script(ctx,
        "var n = 0, odd = Promise.resolve();"
        "odd.constructor = { [Symbol.species]: function (run) { run(() => { throw 'odd' }, Object) "
        "} };"
        "odd.then(); Promise.resolve().then(() => n++)",
        NULL);
    JSValueRef exception = NULL;
    CHECK(!SJContextRunJobs(ctx, &exception) && has_text(ctx, exception, "odd"));
    CHECK(gives(ctx, "n", "0") && SJContextRunJobs(ctx, NULL) && gives(ctx, "n", "1"));
}

TEST(asynchronous_waits_time_out)
{
    CHECK(!SJContextSettleAsyncWaits(ctx, 60));
    JSValueRef result,
        promise = try_script(ctx,
            "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5).value", NULL);
    CHECK(SJContextSettleAsyncWaits(ctx, 60));
    CHECK(SJValueGetPromiseState(ctx, promise, &result) == kSJPromiseStateFulfilled);
    CHECK_TEXT(result, "timed-out");
}

static bool decodes(
    JSContextRef ctx, const char *bytes, size_t size, size_t valid, const char *escaped)
{
    size_t valid_size;
    JSStringRef text = SJStringCreateWithUTF8(bytes, size, &valid_size);
    set_global(ctx, "text", JSValueMakeString(ctx, text));
    JSStringRelease(text);
    return valid_size == valid && gives(ctx, "escape(text)", escaped);
}

TEST(utf8_loses_nothing)
{
    CHECK(decodes(ctx, NULL, 0, 0, ""));
    CHECK(decodes(ctx, "a\0\xC3\xA9", 4, 4, "a%00%E9"));
    CHECK(decodes(ctx, "a\xFF\xF0\x9F\x90\x9F", 6, 1, "a%uFFFD%uD83D%uDC1F"));

    size_t size;
    char *text = SJValueCopyUTF8(ctx, try_script(ctx, "'a\\0\\ud800z'", NULL), &size, NULL);
    CHECK(size == 6 && !memcmp(text, "a\0\xEF\xBF\xBDz", 7));
    free(text);
    JSValueRef exception = NULL, symbol = try_script(ctx, "Symbol()", NULL);
    CHECK(!SJValueCopyUTF8(ctx, symbol, NULL, &exception) && exception);
}

// The offset of the byte that matters, or -1.
static int find_malformed(JSContextRef ctx, const char *source, SJSourceKind kind)
{
    size_t offset = SJSourceFindMalformedUTF8(ctx, source, strlen(source), kind);
    return offset == strlen(source) ? -1 : (int)offset;
}

TEST(malformed_bytes_matter_only_outside_comments)
{
    static const struct {
        const char *source;
        int offset;
    } scripts[] = {
        { "", -1 },
        { "#!\xE9\n// \xE9\n/* \xE2*/ <!-- \xE9\n--> \xF0\x9F", -1 },
        { "'\xEF\xBF\xBD' // \xE9", -1 }, // A real U+FFFD.
        { "`${1 /*\xE9*/}` / 2 // \xE9", -1 },
        { "if ( // \xE9", -1 }, // Evaluating it returns the syntax error.
        { "/*\xE9\xF0\x9F\x90\x9F*/'\xE9'", 10 },
        { "'//\xE9'", 3 },
        { "'\\\xE9'", 2 },
        { "'\x83\\'", 1 }, // In Shift JIS, the second byte of a character can be a backslash.
        { "f`${1}//\xE9`", 8 },
        { "/[//\xE9]/", 4 },
        { "x\xE9", 1 },
        { "() => { '\xE9' }", 9 },
    };
    for (size_t index = 0; index < sizeof(scripts) / sizeof(*scripts); index++)
        CHECK(find_malformed(ctx, scripts[index].source, kSJSourceKindScript)
            == scripts[index].offset);
    CHECK(find_malformed(ctx, "a <!--b + '\xE9'", kSJSourceKindScript) == -1);
    CHECK(find_malformed(ctx, "a <!--b + '\xE9'", kSJSourceKindModule) == 11);
    CHECK(find_malformed(ctx, "await 1, '\xE9'", kSJSourceKindInput) == 10);
    CHECK(find_malformed(ctx, "{ a: 1, b: '\xE9' }", kSJSourceKindInput) == 12);
}
