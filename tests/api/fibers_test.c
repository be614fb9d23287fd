// Scripts run on a host's own stacks, which switch inside callbacks in any order.
#include "fibers.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <pthread.h>

static void call_on_unknown_stack(Fiber *fiber)
{
    JSContextRef ctx = fiber->ctx;
    CHECK(!JSContextGroupCreate() && !JSGlobalContextCreate(NULL));
    CHECK(!JSGlobalContextCreateInGroup(GROUP, NULL) && !JSObjectMake(ctx, NULL, NULL));
    JSValueRef exception = NULL;
    CHECK(!try_script(ctx, "ran = true", &exception) && exception);
    write_text(ctx, exception, fiber->outcome, sizeof fiber->outcome);
    CHECK(strstr(fiber->outcome, "SJRegisterStack") && has_text(ctx, exception, fiber->outcome));

    CHECK(SJRegisterStack(fiber->stack, FIBER_STACK_SIZE));
    CHECK_SCRIPT("ran", "false");
    CHECK(SJUnregisterStack(fiber->stack));
    CHECK(!try_script(ctx, "ran = true", NULL));
}

CALLBACK(visit_unknown_stack)
{
    Fiber *fiber = fiber_create_unregistered(ctx, call_on_unknown_stack);
    CHECK(fiber_resume(fiber));
    fiber_free_unregistered(fiber);
    return NULL;
}

TEST(an_unknown_stack_gets_an_error_that_names_the_cure)
{
    evaluate(ctx, "var ran = false");
    visit_unknown_stack(ctx, NULL, NULL, 0, NULL, NULL);
    set_global_function(ctx, "visit", visit_unknown_stack);
    CHECK_SCRIPT("[1, 2].map(n => (visit(), n * 2)) + ran", "2,4false");
}

CALLBACK(unregister_own_stack)
{
    return JSValueMakeBoolean(ctx, SJUnregisterStack(running_fiber->stack));
}

TEST(bad_registrations_are_refused)
{
    static _Alignas(16) char area[3 * FIBER_STACK_SIZE];
    char *middle = area + FIBER_STACK_SIZE;
    CHECK(!SJRegisterStack(NULL, FIBER_STACK_SIZE) && !SJRegisterStack(area, 64 << 10));
    CHECK(!SJRegisterStack(area, SIZE_MAX) && !SJUnregisterStack(middle));
    CHECK(SJRegisterStack(middle, FIBER_STACK_SIZE) && !SJRegisterStack(middle, FIBER_STACK_SIZE));
    CHECK(!SJRegisterStack(middle - 16, FIBER_STACK_SIZE) && !SJRegisterStack(area, sizeof area));
    CHECK(!SJRegisterStack(middle + 16, FIBER_STACK_SIZE) && !SJUnregisterStack(middle + 16));
    CHECK(SJRegisterStack(area, FIBER_STACK_SIZE) && SJUnregisterStack(area));
    CHECK(SJUnregisterStack(middle) && !SJUnregisterStack(middle));
    set_global_function(ctx, "unregister", unregister_own_stack);
    FINISH(fiber_start(ctx, "unregister()"), "false");
}

// Each pause comes from under other frames: a script's, a built-in's, a getter's or a generator's.
static const char worker[]
    = "function work(id, rounds) {"
      "    const mine = { id, get slowly() { return pause(this).id } };"
      "    function* steps() { for (;;) yield pause([id])[0] }"
      "    const ways = [() => pause({ id }).id, () => mine.slowly, () => steps().next().value,"
      "        () => +'a'.replace(/a/, () => pause('' + id)), () => +[{ toString: ways[0] "
      "}].join(),"
      "        () => { try { throw [id] } catch (error) { pause(); return error[0] } },"
      "        () => JSON.parse('[0]', (key, value) => key ? ways[1]() : value)[0]];"
      "    let seen = '';"
      "    for (let round = 0; round < rounds; round++) seen += ways[(id + round) % 7]() - id;"
      "    return seen === '0'.repeat(rounds) ? mine.id : seen }";

static void interleave(JSContextRef ctx, int count, int rounds, int turns_per_collection)
{
    define_pause(ctx);
    evaluate(ctx, worker);
    Fiber **fibers = calloc(count, sizeof(Fiber *));
    char text[64];
    for (int id = 0; id < count; id++) {
        snprintf(text, sizeof text, "work(%d, %d)", id, rounds);
        fibers[id] = fiber_start(ctx, text);
    }
    uint32_t seed = 1;
    for (int turn = 1, left = count; left; turn++) {
        seed = seed * 1664525 + 1013904223;
        int id = (int)((seed >> 8) % count);
        while (!fibers[id])
            id = (id + 1) % count;
        if (turn % turns_per_collection == 0)
            JSSynchronousGarbageCollectForDebugging(ctx);
        if (!fiber_resume(fibers[id]))
            continue;
        snprintf(text, sizeof text, "%d", id);
        FINISH(fibers[id], text);
        fibers[id] = NULL;
        left--;
    }
    free(fibers);
}

TEST(a_thousand_fibers_end_in_any_order)
{
    interleave(ctx, 1000, 4, 1500);
}

TEST(hot_code_is_suspended)
{
    SJContextGroupSetOption(GROUP, "forceEagerCompilation=1");
    interleave(ctx, 5, 600, 200);
}

static void print_log(const char *text, void *unused)
{
    fputs(text, stderr);
}

TEST(collections_come_at_any_allocation)
{
    SJContextGroupSetLogCallback(GROUP, print_log, NULL);
    SJContextGroupSetOption(GROUP, "verifyHeap=1");
    SJContextGroupSetOption(GROUP, "forceCollections=1");
    interleave(ctx, 4, 14, 20);
}

static void hold_value(Fiber *fiber)
{
    JSContextRef ctx = fiber->ctx;
    JSValueRef held = evaluate(ctx, "[...'held']");
    evaluate(ctx, "0");
    fiber_yield();
    write_text(ctx, held, fiber->outcome, sizeof fiber->outcome);
}

TEST(a_waiting_fibers_variables_keep_values_alive)
{
    Fiber *fiber = fiber_create(ctx, hold_value);
    fiber_resume(fiber);
    for (int round = 0; round < 2; round++) {
        JSSynchronousGarbageCollectForDebugging(ctx);
        evaluate(ctx, "for (var i = 0, last; i < 3e4; i++) last = [...'lost']");
    }
    FINISH(fiber, "h,e,l,d");
}

TEST(suspended_code_sees_what_it_took_for_constant_change)
{
    define_pause(ctx);
    evaluate(ctx,
        "var table = { get: () => 1 }, slow = { get value() { return pause(0) } };"
        "function byCall(n) { const box = { n }; pause(); return box.n + table.get() }"
        "function byGetter(n) { const box = { n }; return slow.value + box.n + table.get() }"
        "for (let i = 0; i < 2e4; i++) byCall(i), byGetter(i)");
    Fiber *first = fiber_start(ctx, "byCall(10)"), *second = fiber_start(ctx, "byGetter(20)");
    JSSynchronousGarbageCollectForDebugging(ctx);
    evaluate(ctx, "table.get = () => 0.5");
    FINISH(first, "10.5");
    FINISH(second, "20.5");
}

TEST(each_fiber_has_its_own_depth)
{
    define_pause(ctx);
    evaluate(ctx, "function deep(n) { return n ? deep(n - 1) + 1 : pause(0) }");
    Fiber *deep = fiber_start(ctx, "deep(2000)");
    Fiber *full = fiber_start(
        ctx, "(function f() { try { return f() + '' } catch (e) { pause(); return e.name } })()");
    static const char *const endless[] = { "function f() { f() } f()",
        "function f() { [2, 1].sort(f) } f()", "function f() { eval('f()') } f()",
        "function f() { try { [2, 1].sort(f) } catch (e) { new Uint8Array(1e6); throw e } } f()" };
    for (size_t index = 0; index < COUNT(endless); index++)
        FINISH(fiber_start(ctx, endless[index]), "RangeError: Maximum call stack size exceeded.");
    FINISH(fiber_start(ctx, "eval('('.repeat(1e4) + 1 + ')'.repeat(1e4))"),
        "RangeError: The code is nested too deeply");
    CHECK_SCRIPT("deep(2000)", "2000");
    FINISH(deep, "2000");
    FINISH(full, "RangeError");
}

TEST(an_array_that_another_fiber_is_joining_is_no_cycle)
{
    define_pause(ctx);
    evaluate(ctx, "var shared = [1, { toString: () => pause('two') }]");
    Fiber *first = fiber_start(ctx, "shared.join()"), *second = fiber_start(ctx, "shared.join()");
    FINISH(first, "1,two");
    CHECK_SCRIPT("shared.join()", "1,two");
    FINISH(second, "1,two");
}

CALLBACK(run_fiber)
{
    FINISH(fiber_start(ctx, "queue('job'); log.push('fiber'), 0"), "0");
    return NULL;
}

TEST(jobs_wait_for_a_threads_callback_but_not_for_a_fibers)
{
    define_pause(ctx);
    set_global_function(ctx, "runFiber", run_fiber);
    evaluate(ctx, "var log = [], queue = name => Promise.resolve().then(() => log.push(name))");
    Fiber *waiting = fiber_start(ctx, "pause(); log.push('waiter'), 0");
    evaluate(ctx, "runFiber(); log.push('caller')");
    CHECK_SCRIPT("log.splice(0)", "fiber,caller,job");
    FINISH(fiber_start(ctx, "queue('job'); log.push('fiber'), 0"), "0");
    FINISH(waiting, "0");
    CHECK_SCRIPT("log", "fiber,job,waiter");
}

static void run_timer(Fiber *fiber)
{
    CHECK(SJContextRunNextTimer(fiber->ctx, NULL));
}

TEST(an_interval_does_not_overlap_itself)
{
    define_pause(ctx);
    CHECK(SJContextEnableWebGlobals(ctx, NULL, NULL));
    evaluate(ctx, "var ticks = 0; setInterval(() => pause(ticks++), 1)");
    pause_for(0.002);
    Fiber *fiber = fiber_create(ctx, run_timer);
    CHECK(!fiber_resume(fiber) && SJContextRunNextTimer(ctx, NULL));
    CHECK_SCRIPT("ticks", "1");
    FINISH(fiber, "");
    pause_for(0.002);
    CHECK(SJContextRunNextTimer(ctx, NULL));
    CHECK_SCRIPT("ticks", "2");
}

#define STOPPED "JavaScript execution terminated."

TEST(each_fibers_call_has_its_own_time)
{
    define_pause(ctx);
    Fiber *older = fiber_start(ctx, "pause(); for (;;);");
    SJContextGroupSetTimeLimit(GROUP, 0.02);
    CHECK(FINISH(older, STOPPED) == kSJStopReasonTimeLimit);
    Fiber *first = fiber_start(ctx, "for (;;) pause()");
    Fiber *second = fiber_start(ctx, "for (;;) pause()");
    while (!first->is_done && !second->is_done && !fiber_resume(first))
        fiber_resume(second);
    CHECK(FINISH(first, STOPPED) == kSJStopReasonTimeLimit);
    CHECK(FINISH(second, STOPPED) == kSJStopReasonTimeLimit);

    SJContextGroupSetTimeLimit(GROUP, 60);
    Fiber *spared = fiber_start(ctx, "pause('spared')");
    SJContextGroupSetTimeLimit(GROUP, 0.01);
    CHECK(stop_of(ctx, "for (;;);") == kSJStopReasonTimeLimit);
    SJContextGroupSetTimeLimit(GROUP, 60);
    FINISH(spared, "spared");
}

TEST(an_interrupt_stops_every_call_in_progress)
{
    define_pause(ctx);
    Fiber *first = fiber_start(ctx, "pause(1)"), *second = fiber_start(ctx, "pause(2)");
    SJContextGroupInterrupt(GROUP);
    Fiber *later = fiber_start(ctx, "pause(3)");
    CHECK(FINISH(first, STOPPED) == kSJStopReasonInterrupt);
    FINISH(later, "3");
    CHECK(FINISH(second, STOPPED) == kSJStopReasonInterrupt);
}

TEST(what_suspended_calls_hold_counts_toward_the_memory_limit)
{
    static const char hold[] = "(a => (pause(), a.length))(new Uint8Array(6e6))";
    define_pause(ctx);
    SJContextGroupSetMemoryLimit(GROUP, 10 * MEGABYTE);
    Fiber *holder = fiber_start(ctx, hold);
    CHECK(FINISH(fiber_start(ctx, hold), STOPPED) == kSJStopReasonMemoryLimit);
    FINISH(holder, "6000000");
    FINISH(fiber_start(ctx, hold), "6000000");
}

static void *resume_here(void *fiber)
{
    fiber_resume(fiber);
    return NULL;
}

static void resume_on_new_thread(Fiber *fiber)
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, resume_here, fiber));
    pthread_join(thread, NULL);
}

static int32_t (*handler)(void);

static void set_handler(int32_t (*given)(void))
{
    handler = given;
}

static int32_t pause_and_call_handler(void)
{
    fiber_yield();
    return handler();
}

TEST(a_fiber_moves_between_threads)
{
    define_pause(ctx);
    evaluate(ctx, worker);
    Fiber *fiber = fiber_start(ctx, "work(3, 14)");
    while (!fiber->is_done) {
        resume_on_new_thread(fiber);
        JSSynchronousGarbageCollectForDebugging(ctx);
    }
    FINISH(fiber, "3");
}

TEST(a_foreign_callbacks_exception_goes_to_its_own_fiber)
{
    CHECK(SJContextEnableFFI(ctx));
    set_global(ctx, "setHandler",
        SJObjectMakeTypedFunction(
            ctx, NULL, "void(function)", (SJFunctionPointer)set_handler, NULL, NULL));
    set_global(ctx, "callHandler",
        SJObjectMakeTypedFunction(
            ctx, NULL, "i32()", (SJFunctionPointer)pause_and_call_handler, NULL, NULL));
    evaluate(ctx,
        "var count = 0;"
        "setHandler(FFI.callback({ parameters: [], result: 'i32' }, () => { throw ++count }))");
    Fiber *first = fiber_start(ctx, "callHandler()"), *second = fiber_start(ctx, "callHandler()");
    resume_on_new_thread(first);
    FINISH(second, "2");
    FINISH(first, "1");
}

static JSValueRef pause_in_getter(
    JSContextRef ctx, JSObjectRef object, JSStringRef name, JSValueRef *exception)
{
    fiber_yield();
    return NULL;
}

static int finalizations;

static void count_finalization(JSObjectRef object)
{
    finalizations++;
}

// Leaves the fiber waiting in a getter of a new group, whose context it gives out.
CALLBACK(call_other_group)
{
    JSClassRef host_class = JSClassCreate(
        &(JSClassDefinition) { .getProperty = pause_in_getter, .finalize = count_finalization });
    JSGlobalContextRef other = JSGlobalContextCreate(NULL);
    JSObjectRef object = JSObjectMake(other, host_class, NULL);
    JSClassRelease(host_class);
    *(JSGlobalContextRef *)JSObjectGetPrivate(callee) = other;
    JSObjectGetProperty(other, object, string("name"), NULL);
    return NULL;
}

TEST(a_dropped_fiber_keeps_nothing)
{
    JSGlobalContextRef other;
    JSClassRef caller = JSClassCreate(&(JSClassDefinition) { .callAsFunction = call_other_group });
    set_global(ctx, "callOther", JSObjectMake(ctx, caller, &other));
    JSClassRelease(caller);
    define_pause(ctx);
    Fiber *bystander = fiber_start(ctx, "pause('unharmed')");
    Fiber *fiber = fiber_start(ctx, "(a => [{ toString: callOther }] + a)(new Uint8Array(8e6))");
    JSGlobalContextRelease(other);
    CHECK(!finalizations && statistic(ctx, kSJStatisticLiveBytes) > 8e6);
    fiber_free(fiber);
    CHECK(finalizations == 1 && statistic(ctx, kSJStatisticLiveBytes) < 4e6);
    JSSynchronousGarbageCollectForDebugging(ctx);
    FINISH(bystander, "unharmed");
}

static SJResumeMode note_pause(JSContextRef ctx, const SJPause *pause, void *count)
{
    ++*(int *)count;
    CHECK_TEXT(SJDebuggerEvaluate(ctx, 0, string("n"), NULL), "7");
    if (running_fiber)
        fiber_yield();
    return kSJResumeModeContinue;
}

TEST(a_debugger_reaches_suspended_code)
{
    define_pause(ctx);
    evaluate(ctx,
        "function hot(n) { pause(); debugger; return n } for (let i = 0; i < 2e4; i++) hot(i)");
    Fiber *first = fiber_start(ctx, "hot(7)"), *second = fiber_start(ctx, "hot(7)");
    int count = 0;
    CHECK(SJDebuggerAttach(GROUP, note_pause, &count));
    CHECK(!fiber_resume(first) && count == 1);
    CHECK_TEXT(SJDebuggerEvaluate(ctx, 0, string("n = 8"), NULL), "8");
    FINISH(first, "8");
    CHECK(!fiber_resume(second) && count == 2);
    fiber_free(second);
    CHECK(!SJDebuggerGetFrame(ctx, 0, &(SJFrameInfo) { 0 }));
    CHECK_SCRIPT("hot(7)", "7");
    CHECK(count == 3);
    SJDebuggerDetach(GROUP);
}

TEST(samples_are_taken_while_fibers_switch)
{
    CHECK(SJContextGroupStartSampling(GROUP, 0.0001));
    for (double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + 0.1;
         seconds_on(CLOCK_THREAD_CPUTIME_ID) < end;)
        interleave(ctx, 8, 20, 1000);
    SJProfileRef profile = SJContextGroupStopSampling(GROUP);
    CHECK(SJProfileGetSampleCount(profile));
    SJProfileRelease(profile);
}

TEST(a_trace_shows_fibers_side_by_side)
{
    define_pause(ctx);
    evaluate(ctx, "function a() { pause() } function b() { pause() } function c() { pause() }");
    Capture trace;
    CHECK(SJContextGroupStartTracingCalls(GROUP, capture_open(&trace)));
    Fiber *a = fiber_start(ctx, "a()"), *b = fiber_start(ctx, "b()"), *c = fiber_start(ctx, "c()");
    FINISH(a, "undefined");
    fiber_free(c);
    FINISH(b, "undefined");
    CHECK(SJContextGroupStopTracingCalls(GROUP));
    capture_close(&trace, ctx, "json");
    CHECK_SCRIPT("JSON.parse(json).traceEvents.filter(event => event.name.length === 1)"
                 "    .map(({ name, tid, args }) => name + tid + (args.end ?? ''))",
        "a1,b2,c3,a1return,c3unfinished,b2return");
}
