// Groups work on their own threads while another thread collects and interrupts at any instruction.
#include "control.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <pthread.h>

enum { WORKER_COUNT = 3, CONTEXTS_PER_WORKER = 6, RUNS_PER_CONTEXT = 12 };

// Each returns "true", whatever state an interrupted run has left behind.
static const char *const workloads[] = {
    "{ const keys = [], map = new WeakMap;"
    "  for (let i = 0; i < 2000; i++) {"
    "      const key = {}; map.set(key, [i]); if (i % 2) keys.push(key) }"
    "  keys.every((key, i) => map.get(key)[0] === 2 * i + 1) }",

    "{ let sum = 0;"
    "  for (let i = 0; i < 1500; i++) sum += { ['k' + i]: i + 1 }['k' + i];"
    "  sum === 1125750 }",

    "{ let count = 0;"
    "  for (let i = 1; i <= 40; i++)"
    "      count += 'ab1 '.repeat(200).match(RegExp(`[a-z]+1|x{${i}}`, 'g')).length;"
    "  count === 8000 }",

    "{ let sum = 0;"
    "  for (let i = 0; i < 20; i++)"
    "      sum += Function('n', `let t = 0; while (n--) t += { a: ${i} }.a; return t`)(1000);"
    "  sum === 190000 }",

    "{ const rows = Array.from({ length: 800 }, (_, id) => ({ id, name: 'n' + id }));"
    "  const text = JSON.stringify(rows);"
    "  JSON.stringify(JSON.parse(text).reverse().sort((a, b) => a.id - b.id)) === text }",

    "{ function* odd() {"
    "      for (let i = 0n; i < 600n; i++) try { if (i % 2n) throw [i] } catch ([n]) { yield n } }"
    "  const weak = [...new Set(odd())].map(n => new WeakRef({ n }));"
    "  weak.reduce((sum, each) => sum + each.deref().n, 0n) === 90000n }",

    "{ const a = new Float64Array(new ArrayBuffer(80000, { maxByteLength: 160000 }).transfer());"
    "  for (let i = 0; i < a.length; i++) a[i] = i * 2;"
    "  a.subarray(5000).toReversed()[0] === 19998 }",
};

static JSContextGroupRef groups[WORKER_COUNT];
static int working_count = WORKER_COUNT; // Atomic.

static void run_until_it_ends(JSContextRef ctx, const char *workload)
{
    for (int attempt = 0;; attempt++) {
        JSValueRef exception = NULL, result = try_script(ctx, workload, &exception);
        if (result) {
            CHECK_CASE(JSValueIsBoolean(ctx, result) && JSValueToBoolean(ctx, result), workload);
            return;
        }
        CHECK_CASE(SJContextGetStopReason(ctx, exception) == kSJStopReasonInterrupt, workload);
        if (attempt == 3) // A slow machine may never finish between two interrupts.
            return;
    }
}

static void *work(void *group)
{
    size_t turn = (JSContextGroupRef *)group - groups;
    for (int count = 0; count < CONTEXTS_PER_WORKER; count++) {
        JSGlobalContextRef ctx = JSGlobalContextCreateInGroup(*(JSContextGroupRef *)group, NULL);
        for (int run = 0; run < RUNS_PER_CONTEXT; run++)
            run_until_it_ends(ctx, workloads[turn++ % COUNT(workloads)]);
        JSGlobalContextRelease(ctx);
    }
    __atomic_fetch_sub(&working_count, 1, __ATOMIC_RELAXED);
    return NULL;
}

TEST(results_are_right_or_interrupted)
{
    for (size_t index = 0; index < COUNT(workloads); index++)
        CHECK_CASE(gives(ctx, workloads[index], "true"), workloads[index]);
    pthread_t threads[WORKER_COUNT];
    for (int index = 0; index < WORKER_COUNT; index++) {
        groups[index] = JSContextGroupCreate();
        SJContextGroupSetMemoryLimit(groups[index], index ? 0 : 64 * MEGABYTE);
        CHECK(!pthread_create(&threads[index], NULL, work, &groups[index]));
    }
    for (unsigned turn = 0; __atomic_load_n(&working_count, __ATOMIC_RELAXED); turn++) {
        double start = seconds_on(CLOCK_MONOTONIC);
        JSGlobalContextRef passing = JSGlobalContextCreate(NULL);
        JSSynchronousGarbageCollectForDebugging(passing);
        JSGlobalContextRelease(passing);
        SJContextGroupInterrupt(groups[turn % WORKER_COUNT]);
        pause_for(seconds_on(CLOCK_MONOTONIC) - start);
    }
    for (int index = 0; index < WORKER_COUNT; index++) {
        pthread_join(threads[index], NULL);
        JSContextGroupRelease(groups[index]);
    }
}
