// Long built-ins, regexes and the parser notice an interrupt soon.
#include "control.h"

#include <signal.h>
#include <sys/time.h>

// In the thread's CPU time, so that a busy machine does not matter. Emulators get more.
static double allowed_seconds(void)
{
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (volatile double turn = 0; turn < 2e6; turn += 1)
        continue;
    return 0.01 + seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

static JSContextGroupRef running_group;
static volatile double interrupt_time;

static void interrupt(int number)
{
    if (!interrupt_time)
        interrupt_time = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    SJContextGroupInterrupt(running_group);
}

// The signal comes once the script is in the middle of its work.
CALLBACK(arm)
{
    setitimer(ITIMER_REAL, &(struct itimerval) { .it_value.tv_usec = 3000 }, NULL);
    return JSValueMakeUndefined(ctx);
}

TEST(long_work_stops_soon)
{
    static const char *const jobs[] = {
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
        "for (let n = 3n; ; ) n = n * n % (1n << 99999n)",
    };
    double allowed = allowed_seconds();
    running_group = GROUP;
    sigaction(SIGALRM, &(struct sigaction) { .sa_handler = interrupt }, NULL);
    set_global_function(ctx, "arm", arm);
    CHECK(try_script(ctx,
        "var narrow = 'a'.repeat(3e7), wide = '\\u00e9\\u0394'.repeat(4e6), lines = "
        "'\\n'.repeat(1e7);"
        "var list = `[${'{},'.repeat(3e6)}0]`, bytes = new Uint8Array(1e8); list.at(0)",
        NULL));
    for (size_t index = 0; index < COUNT(jobs); index++) {
        char code[200];
        snprintf(code, sizeof(code), "arm(); for (;;) %s", jobs[index]);
        SJContextRunDeferredWork(ctx, 0);
        SJContextGroupBeginDeferringWork(GROUP);
        if (!index) // The first is there to be compiled, and allocates nothing.
            SJContextGroupEndDeferringWork(GROUP);
        interrupt_time = 0;
        CHECK_CASE(stop_of(ctx, code) == kSJStopReasonInterrupt, jobs[index]);
        double delay = seconds_on(CLOCK_THREAD_CPUTIME_ID) - interrupt_time;
        CHECK_CASE(delay < allowed, jobs[index]);
        SJContextGroupEndDeferringWork(GROUP);
    }
}
