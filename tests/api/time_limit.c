// Time limits and interrupts stop any script, and leave its context usable.
#include "control.h"

#include <JavaScriptCore/JSContextRefPrivate.h>
#include <pthread.h>
#include <signal.h>

// Long enough that a trivial call is never stopped on a busy machine.
#define AMPLE 60

CALLBACK(call_back)
{
    return JSObjectCallAsFunction(ctx, (JSObjectRef)arguments[0], NULL, 0, NULL, NULL);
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
