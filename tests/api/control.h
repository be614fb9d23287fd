// What the tests of <skipjack/skipjack.h> share.
#pragma once

#include "test.h"

#include <skipjack/skipjack.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define MEGABYTE ((size_t)1 << 20)

// For one case of many: a failure names it.
#define CHECK_CASE(condition, name) check_that(condition, name, __FILE__, __LINE__)

// The group of the test's context.
#define GROUP JSContextGetGroup(ctx)

// Lasts for the next few calls.
static inline JSStringRef string(const char *text)
{
    static _Thread_local JSStringRef recent[16];
    static _Thread_local unsigned next;
    JSStringRef *slot = &recent[next++ % COUNT(recent)];
    if (*slot)
        JSStringRelease(*slot);
    return *slot = JSStringCreateWithUTF8CString(text);
}

static inline bool has_text(JSContextRef ctx, JSValueRef value, const char *expected)
{
    char *text = SJValueCopyUTF8(ctx, value, NULL, NULL);
    bool is_same = text && !strcmp(text, expected);
    if (!is_same)
        fprintf(stderr, "got: %s\n", text ? text : "(no text)");
    free(text);
    return is_same;
}

// Whether the script's result, or what it throws, has that text.
static inline bool gives(JSContextRef ctx, const char *code, const char *expected)
{
    JSValueRef exception = NULL, result = try_script(ctx, code, &exception);
    return has_text(ctx, result ? result : exception, expected);
}

static inline SJStopReason stop_of(JSContextRef ctx, const char *code)
{
    JSValueRef exception = NULL, result = try_script(ctx, code, &exception);
    CHECK(!result != !exception);
    return SJContextGetStopReason(ctx, exception);
}

static inline uint64_t statistic(JSContextRef ctx, SJStatistic which)
{
    return SJContextGroupGetStatistic(JSContextGetGroup(ctx), which);
}

static inline double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline void pause_for(double seconds)
{
    for (double end = seconds_on(CLOCK_MONOTONIC) + seconds; seconds_on(CLOCK_MONOTONIC) < end;)
        nanosleep(&(struct timespec) { .tv_nsec = 1000000 }, NULL);
}
