// Time limits and interrupts stop any script, and leave its context usable.
#include "control.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSContextRefPrivate.h>
#include <dirent.h>
#include <pthread.h>
#include <signal.h>

// Long enough that a trivial call is never stopped on a busy machine.
#define AMPLE 60

CALLBACK(call_back)
{
    return JSObjectCallAsFunction(ctx, (JSObjectRef)arguments[0], NULL, 0, NULL, NULL);
}

static int count_threads(void)
{
    DIR *folder = opendir("/proc/self/task");
    CHECK(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

TEST(one_thread_serves_every_limit_and_ends_with_the_last)
{
    enum { GROUP_COUNT = sizeof(void *) == 8 ? 1000 : 50 };
    static JSContextGroupRef groups[GROUP_COUNT];
    for (int index = 0; index < GROUP_COUNT; index++) {
        groups[index] = JSContextGroupCreate();
        SJContextGroupSetOption(groups[index], "useConcurrentGC=0");
    }
    int before = count_threads();
    for (int index = 0; index < GROUP_COUNT; index++)
        CHECK(SJContextGroupSetTimeLimit(groups[index], index % 10 ? AMPLE : 0.005));
    CHECK(count_threads() == before + 1);
    for (int index = 0; index < GROUP_COUNT; index += GROUP_COUNT / 5) {
        JSGlobalContextRef patient = JSGlobalContextCreateInGroup(groups[index + 1], NULL);
        JSGlobalContextRef hasty = JSGlobalContextCreateInGroup(groups[index], NULL);
        CHECK(gives(patient, "1", "1") && stop_of(hasty, "for (;;);") == kSJStopReasonTimeLimit);
        JSGlobalContextRelease(patient);
        JSGlobalContextRelease(hasty);
    }
    for (int index = 0; index < GROUP_COUNT; index++)
        JSContextGroupRelease(groups[index]);
    while (count_threads() > before)
        pause_for(0.01);
}

TEST(no_script_sees_the_stop)
{
    static const char *const spinners[] = {
        "try { for (;;); } catch { seen++ } finally { seen++ }",
        "(function f() { try { f() } catch { f() } })()",
        "for (let x of { [Symbol.iterator]: () => ({ next: Object, return() { seen++ } }) });",
        "(async () => { for (;;); })().catch(() => seen++)",
        "(async () => { for (;;) await 0 })().catch(() => seen++)",
        "(function f() { Promise.resolve().then(f); Promise.resolve().then(f) })()",
        "Promise.resolve().then(() => seen++); for (;;);",
        "try { callBack(() => { for (;;); }) } catch { seen++ } seen++",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
    };
    set_global_function(ctx, "callBack", call_back);
    evaluate(ctx, "var seen = 0");
    for (size_t index = 0; index < COUNT(spinners); index++) {
        CHECK(SJContextGroupSetTimeLimit(GROUP, 0.02));
        double start = seconds_on(CLOCK_MONOTONIC);
        CHECK_CASE(stop_of(ctx, spinners[index]) == kSJStopReasonTimeLimit, spinners[index]);
        CHECK(seconds_on(CLOCK_MONOTONIC) - start >= 0.02);
        SJContextGroupSetTimeLimit(GROUP, AMPLE);
        CHECK_CASE(gives(ctx, "seen", "0") && gives(ctx, "seen", "0"), spinners[index]);
    }
}

TEST(each_call_has_its_own_time)
{
    SJContextGroupSetTimeLimit(GROUP, 0.25);
    for (double end = seconds_on(CLOCK_MONOTONIC) + 0.3; seconds_on(CLOCK_MONOTONIC) < end;) {
        CHECK_SCRIPT("1", "1");
        pause_for(0.01);
    }
    // Long enough for the watchdog to fall asleep.
    SJContextGroupSetTimeLimit(GROUP, 0.01);
    pause_for(0.05);
    CHECK(stop_of(ctx, "for (;;);") == kSJStopReasonTimeLimit);
    SJContextGroupSetTimeLimit(GROUP, 0);
    CHECK_SCRIPT("for (let end = Date.now() + 40; Date.now() < end; ); 1", "1");
}

CALLBACK(collect)
{
    JSSynchronousGarbageCollectForDebugging(ctx);
    return NULL;
}

TEST(collecting_a_neighbours_data_does_not_count)
{
    JSGlobalContextRef neighbour = JSGlobalContextCreate(NULL);
    evaluate(neighbour, "var kept = Array.from({ length: 200 }, () => Array(3e4).fill(Object))");
    set_global_function(ctx, "collect", collect);
    double start = seconds_on(CLOCK_MONOTONIC);
    evaluate(ctx, "collect()");
    double limit = 0.3 + seconds_on(CLOCK_MONOTONIC) - start;
    set_global(ctx, "limit", JSValueMakeNumber(ctx, limit));
    SJContextGroupSetTimeLimit(GROUP, limit);
    CHECK_SCRIPT(
        "for (const end = Date.now() + limit * 1200; Date.now() < end; ) collect(); 1", "1");
    CHECK(stop_of(ctx, "for (;;);") == kSJStopReasonTimeLimit);
    CHECK(stop_of(ctx, "for (;;) new Uint8Array(2e6)") == kSJStopReasonTimeLimit);
    JSGlobalContextRelease(neighbour);
}

TEST(a_script_cannot_fake_a_stop)
{
    SJContextGroupSetTimeLimit(GROUP, 0.01);
    CHECK(stop_of(ctx, "for (;;);") == kSJStopReasonTimeLimit);
    SJContextGroupSetTimeLimit(GROUP, 0);
    CHECK(stop_of(ctx, "throw 'JavaScript execution terminated.'") == kSJStopReasonNone);
}

static bool stop_on_third_ask(JSContextRef ctx, void *ask_count)
{
    return ++*(int *)ask_count == 3;
}

CALLBACK(nap)
{
    pause_for(0.3);
    return JSValueMakeUndefined(ctx);
}

TEST(the_compatible_limit_asks_and_counts_cpu_time)
{
    int ask_count = 0;
    JSValueRef exception = NULL;
    JSContextGroupSetExecutionTimeLimit(GROUP, 0.01, stop_on_third_ask, &ask_count);
    CHECK(!try_script(ctx, "for (;;);", &exception) && ask_count == 3);
    JSContextGroupClearExecutionTimeLimit(GROUP);
    CHECK_TEXT(exception, "JavaScript execution terminated.");
    set_global_function(ctx, "nap", nap);
    JSContextGroupSetExecutionTimeLimit(GROUP, 0.2, NULL, NULL);
    CHECK_SCRIPT("nap(); 'awake'", "awake");
}

TEST(the_compatible_limit_gives_jobs_their_own_time)
{
    JSContextGroupSetExecutionTimeLimit(GROUP, 0.05, NULL, NULL);
    CHECK_SCRIPT("var n = 0, p = Promise.resolve(); p.then(() => n++); for (;;);",
        "threw JavaScript execution terminated.");
    CHECK_SCRIPT("p.then(() => { for (;;); }); p.then(() => n++); n", "1");
    CHECK_SCRIPT("n", "1");
    CHECK_SCRIPT("n", "1");
}

static JSContextGroupRef signalled_group;
static pthread_t interrupter;

static void interrupt_from_signal(int number)
{
    SJContextGroupInterrupt(signalled_group);
}

static void *interrupt_from_thread(void *target)
{
    SJContextGroupInterrupt(target);
    return NULL;
}

CALLBACK(start_interrupter)
{
    CHECK(
        !pthread_create(&interrupter, NULL, interrupt_from_thread, (void *)JSContextGetGroup(ctx)));
    return JSValueMakeUndefined(ctx);
}

CALLBACK(raise_signal)
{
    raise(SIGUSR1);
    return JSValueMakeUndefined(ctx);
}

TEST(interrupts_come_from_threads_and_signal_handlers)
{
    set_global_function(ctx, "startInterrupter", start_interrupter);
    CHECK(stop_of(ctx, "startInterrupter(); for (;;);") == kSJStopReasonInterrupt);
    pthread_join(interrupter, NULL);

    signalled_group = GROUP;
    sigaction(SIGUSR1, &(struct sigaction) { .sa_handler = interrupt_from_signal }, NULL);
    set_global_function(ctx, "raiseSignal", raise_signal);
    CHECK(stop_of(ctx, "raiseSignal(); for (;;);") == kSJStopReasonInterrupt);

    SJContextGroupInterrupt(GROUP);
    CHECK_SCRIPT("for (let i = 0; i < 9; i++); 'unharmed'", "unharmed");
}
