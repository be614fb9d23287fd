// Long work of each kind, and a way to interrupt it in the middle. A benchmark uses this too.
#pragma once

#include "control.h"

#include <signal.h>
#include <sys/time.h>

static const char *const long_jobs[] = {
    "(function hot(i) { for (;;) i = i * 3 | 0 })(1)",
    "/(a*)*b/.test('a'.repeat(60))",
    "/\\p{L}+x/u.test(wide)",
    "wide.toUpperCase()",
    "wide.normalize('NFD')",
    "wide.localeCompare(wide)",
    "narrow.indexOf('a'.repeat(40) + 'baa')",
    "narrow.split('a')",
    "narrow.replaceAll('a', 'bb')",
    "'ab'.repeat(2e8)",
    "[narrow, wide, narrow, wide, narrow, wide].join()",
    "(narrow + wide + narrow + wide + narrow + wide).indexOf('b')",
    "JSON.stringify(lines)",
    "JSON.parse(list)",
    "eval(list)",
    "encodeURIComponent(wide)",
    "bytes.fill(1)",
    "bytes.reverse()",
    "bytes.toSorted()",
    "bytes.lastIndexOf(7)",
    "bytes.toBase64()",
    "new Float32Array(bytes)",
    "Array.prototype.indexOf.call(new Proxy({ length: 2 ** 50 }, {}), 1)",
    "Iterator.from({ next: Object }).drop(Infinity).next()",
    "let p = {}; for (let i = 0; i < 60; i++) p = new Proxy(p, Reflect); Object.isExtensible(p)",
    "Math.max(...Array(1e4).fill(' '.repeat(1e5)))",
    "Math.max(...Array(1e4).fill({ valueOf: [].indexOf.bind(Array(1e5).fill(0), 1) }))",
    "for (let n = 3n; ; ) n = n * n % (1n << 99999n)",
};

static JSContextGroupRef running_group;
static volatile double interrupt_time; // In the thread's CPU time.

static void interrupt(int number)
{
    interrupt_time = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    SJContextGroupInterrupt(running_group);
}

CALLBACK(arm)
{
    setitimer(ITIMER_REAL, &(struct itimerval) { .it_value.tv_usec = 2000 }, NULL);
    return JSValueMakeUndefined(ctx);
}

static inline void prepare_long_jobs(JSGlobalContextRef ctx)
{
    running_group = GROUP;
    sigaction(SIGALRM, &(struct sigaction) { .sa_handler = interrupt }, NULL);
    set_global_function(ctx, "arm", arm);
    CHECK(try_script(ctx,
        "var narrow = 'a'.repeat(3e7), wide = '\\u00e9\\u0394'.repeat(4e6), lines = "
        "'\\n'.repeat(1e7);"
        "var list = `[${'{},'.repeat(3e6)}0]`, bytes = new Uint8Array(1e8); list.at(0)",
        NULL));
}

// Returns whether the job was stopped before it had finished once.
static inline bool interrupt_long_job(JSGlobalContextRef ctx, size_t index)
{
    char code[200];
    snprintf(code, sizeof(code), "var finished = false; arm(); for (;;) { %s; finished = true }",
        long_jobs[index]);
    SJContextRunDeferredWork(ctx, 0);
    // A collection cannot be cut short. The first job is there to be compiled, and allocates
    // nothing.
    if (index)
        SJContextGroupBeginDeferringWork(GROUP);
    CHECK_CASE(stop_of(ctx, code) == kSJStopReasonInterrupt, long_jobs[index]);
    if (index)
        SJContextGroupEndDeferringWork(GROUP);
    return gives(ctx, "finished", "false");
}
