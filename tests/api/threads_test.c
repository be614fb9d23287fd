// Calling in from many threads, and from small stacks.
#include "tests/api/test.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <pthread.h>

enum { THREAD_COUNT = 4, ROUNDS = 500, SMALL_STACK_SIZE = 256 << 10 };

static void run_on_threads(int count, void *(*body)(void *), const void *argument)
{
    pthread_t threads[THREAD_COUNT];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    CHECK(!pthread_attr_setstacksize(&attributes, SMALL_STACK_SIZE));
    for (int index = 0; index < count; index++)
        CHECK(!pthread_create(&threads[index], &attributes, body, (void *)argument));
    for (int index = 0; index < count; index++)
        pthread_join(threads[index], NULL);
    pthread_attr_destroy(&attributes);
}

CALLBACK(call_first)
{
    return JSObjectCallAsFunction(ctx, (JSObjectRef)arguments[0], NULL, 0, NULL, exception);
}

static void *share_context(void *ctx)
{
    JSObjectRef step = evaluate_object(
        ctx, "n => { const mine = [n]; total++; return call(() => ({ mine })).mine[0] }");
    for (int round = 0; round < ROUNDS; round++) {
        JSValueRef given = JSValueMakeNumber(ctx, round + 0.5);
        CHECK(JSValueToNumber(ctx, JSObjectCallAsFunction(ctx, step, NULL, 1, &given, NULL), NULL)
            == round + 0.5);
        if (round % 250 == 100)
            JSSynchronousGarbageCollectForDebugging(ctx);
    }
    return NULL;
}

TEST(threads_share_a_context)
{
    set_global_function(ctx, "call", call_first);
    evaluate(ctx, "var total = 0");
    run_on_threads(THREAD_COUNT, share_context, ctx);
    CHECK(JSValueToInt32(ctx, evaluate(ctx, "total"), NULL) == THREAD_COUNT * ROUNDS);
}

static void *log_from_worker(void *ctx)
{
    evaluate(ctx, "Promise.resolve().then(() => log.push('job')); log.push('worker')");
    return NULL;
}

CALLBACK(wait_for_worker)
{
    run_on_threads(1, log_from_worker, ctx);
    return NULL;
}

TEST(callback_may_wait_for_a_thread_that_calls_in)
{
    set_global_function(ctx, "wait", wait_for_worker);
    evaluate(ctx, "var log = []; wait(); log.push('caller')");
    CHECK_SCRIPT("log", "worker,caller,job");
}

static void *churn_and_collect(void *ctx)
{
    for (int round = 0; round < 3; round++) {
        evaluate(ctx, "for (var i = 0, last; i < 2e4; i++) last = [i, 'lost' + i]");
        JSSynchronousGarbageCollectForDebugging(ctx);
    }
    return NULL;
}

// More than a thread's first log of handles has room for, and of every kind of result.
static void hold_values_while_another_thread_collects(JSContextRef ctx)
{
    JSValueRef arrays[100], exception = NULL;
    for (int index = 0; index < 100; index++) {
        JSValueRef elements[] = { make_string(ctx, "held"), JSValueMakeNumber(ctx, 0.5) };
        arrays[index] = JSObjectMakeArray(ctx, 2, elements, NULL);
    }
    JSObjectRef resolve, promise = JSObjectMakeDeferredPromise(ctx, &resolve, NULL, NULL);
    try_script(ctx, "throw Error('thrown' + 1)", &exception);
    JSValueRef number = JSValueMakeNumber(ctx, 1.5), result = evaluate(ctx, "[...'ab']");
    run_on_threads(1, churn_and_collect, ctx);
    for (int index = 0; index < 100; index++)
        CHECK_TEXT(arrays[index], "held,0.5");
    CHECK_TEXT(exception, "Error: thrown1");
    CHECK_TEXT(number, "1.5");
    CHECK_TEXT(result, "a,b");
    CHECK_TEXT(promise, "[object Promise]");
    CHECK_TEXT(JSObjectCallAsFunction(ctx, resolve, NULL, 0, NULL, NULL), "undefined");
}

CALLBACK(hold_values)
{
    hold_values_while_another_thread_collects(ctx);
    return arguments[0];
}

TEST(local_variables_keep_values_while_another_thread_collects)
{
    hold_values_while_another_thread_collects(ctx);
    set_global_function(ctx, "hold", hold_values);
    CHECK_SCRIPT("[[1], [2]].map(one => hold([one, {}]) + [one]).join(' ')",
        "1,[object Object]1 2,[object Object]2");
}

static pthread_barrier_t meeting;

CALLBACK(meet)
{
    pthread_barrier_wait(&meeting);
    return NULL;
}

static void *wait_in_callback(void *ctx)
{
    CHECK_SCRIPT("(mine => (meet(), meet(), mine))(['later'])", "later");
    return NULL;
}

static pthread_t later_thread;

CALLBACK(start_later_call)
{
    CHECK(!pthread_create(&later_thread, NULL, wait_in_callback, (void *)ctx));
    pthread_barrier_wait(&meeting);
    return NULL;
}

TEST(a_call_need_not_wait_for_a_later_one_to_end)
{
    pthread_barrier_init(&meeting, NULL, 2);
    set_global_function(ctx, "meet", meet);
    set_global_function(ctx, "start", start_later_call);
    evaluate(ctx, "var log = []; Promise.resolve().then(() => log.push('job')); start()");
    CHECK_SCRIPT("log", "job");
    churn_and_collect(ctx);
    pthread_barrier_wait(&meeting);
    pthread_join(later_thread, NULL);
    pthread_barrier_destroy(&meeting);
}

// Each script spins until all have started, so the test ends only if they run at once.
static void *meet_in_own_group(void *unused)
{
    static int32_t arrivals;
    JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
    set_global(ctx, "arrivals",
        JSObjectMakeTypedArrayWithBytesNoCopy(
            ctx, kJSTypedArrayTypeInt32Array, &arrivals, sizeof arrivals, NULL, NULL, NULL));
    evaluate(ctx, "Atomics.add(arrivals, 0, 1); while (Atomics.load(arrivals, 0) < 4);");
    CHECK_SCRIPT(
        "var list = null, n = 0; for (let i = 0; i < 50000; i++) list = { list, s: 'x' + i };"
        "for (; list; list = list.list) n += list.s.length; n",
        "288890");
    JSGlobalContextRelease(ctx);
    return NULL;
}

TEST(groups_run_in_parallel)
{
    run_on_threads(THREAD_COUNT, meet_in_own_group, NULL);
}

static void *overflow_in_every_way(void *ctx)
{
    static const char *const actions[] = {
        "function f() { f() } f()",
        "function f() { call(f) } f()",
        "const o = { toString() { return `${o}` } }; `${o}`",
        "function f() { [2, 1].sort(f) } f()",
        "function f() { 'a'.replace(/a/, f) } f()",
        "function f() { eval('f()') } f()",
        "function* g() { yield* g() } g().next()",
        "eval('('.repeat(1e5) + 1 + ')'.repeat(1e5))",
        "let a = []; for (let i = 0; i < 2e4; i++) a = [a]; JSON.stringify(a)",
        "let p = {}; for (let i = 0; i < 2e4; i++) p = new Proxy(p, {}); p.x",
    };
    for (size_t index = 0; index < sizeof actions / sizeof *actions; index++) {
        char source[256];
        snprintf(source, sizeof source, "try { (function () { %s })() } catch (e) { e.name }",
            actions[index]);
        CHECK_SCRIPT(source, "RangeError");
    }
    return NULL;
}

TEST(small_stack_gives_a_range_error)
{
    set_global_function(ctx, "call", call_first);
    run_on_threads(1, overflow_in_every_way, ctx);
}

static void *release_context(void *ctx)
{
    JSGlobalContextRelease(ctx);
    return NULL;
}

static int finalizations;

static void count_finalization(JSObjectRef object)
{
    finalizations++;
}

CALLBACK(exit_thread)
{
    pthread_exit(NULL);
}

static void *exit_in_callback(void *ctx)
{
    set_global_function(ctx, "exit", exit_thread);
    evaluate(ctx, "[{ toString: exit }].join()");
    return NULL;
}

TEST(a_thread_that_exits_in_a_callback_holds_nothing_back)
{
    JSClassRef host_class = JSClassCreate(&(JSClassDefinition) { .finalize = count_finalization });
    ctx = JSGlobalContextCreate(host_class);
    JSClassRelease(host_class);
    run_on_threads(1, exit_in_callback, ctx);
    evaluate(ctx, "var ran; Promise.resolve().then(() => ran = true)");
    CHECK_SCRIPT("ran", "true");
    release_context(ctx);
    CHECK(finalizations-- == 1);
}

TEST(any_thread_may_release)
{
    JSClassRef host_class = JSClassCreate(&(JSClassDefinition) { .finalize = count_finalization });
    run_on_threads(1, release_context, JSGlobalContextCreate(host_class));
    JSClassRelease(host_class);
    CHECK(finalizations == 1);
}
