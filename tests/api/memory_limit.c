// The memory limit counts all that a script keeps, and nothing else.
#include "control.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <sys/resource.h>

#define LIMIT (4 * MEGABYTE)

static void require_stop(const char *hog)
{
    JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
    CHECK(SJContextGroupSetMemoryLimit(JSContextGetGroup(ctx), LIMIT));
    char code[400];
    snprintf(code, sizeof(code),
        "var seen = 'nothing', all = []; try { %s } catch { seen = 'catch' } finally { seen = 1 }",
        hog);
    CHECK_CASE(stop_of(ctx, code) == kSJStopReasonMemoryLimit, hog);
    CHECK_CASE(statistic(ctx, kSJStatisticLiveBytes) < LIMIT + LIMIT / 4, hog);
    CHECK_CASE(gives(ctx, "all = null; seen", "nothing"), hog);
    CHECK_CASE(gives(ctx, "new Uint8Array(1 << 20).length", "1048576"), hog);
    JSGlobalContextRelease(ctx);
}

TEST(one_huge_request_takes_no_memory)
{
    require_stop("new Uint8Array(2 ** 30).fill(1)");
    require_stop("new SharedArrayBuffer(2 ** 30)");
    require_stop("new ArrayBuffer(8, { maxByteLength: 2 ** 30 }).resize(2 ** 30)");
    require_stop("'x'.repeat(2 ** 29)");
    require_stop("let s = 'xy'; for (let i = 0; i < 28; i++) s += s; s.indexOf('z')");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    CHECK(usage.ru_maxrss < 400 << 10);
}

TEST(every_kind_of_memory_counts)
{
    static const char *const hogs[] = {
        "for (;;) all = { all }",
        "for (;;) all.push(1.5)",
        "(() => { for (let local = []; ; ) local.push({}) })()",
        "for (let i = 0; ; i++) all.push('x'.repeat(999) + i)",
        "for (;;) all.push(new ArrayBuffer(100000))",
        "for (;;) all.push(new SharedArrayBuffer(100000))",
        "for (let i = 0; ; i++) all.push(Symbol.for('name' + i))",
        "for (;;) all.push(new WeakRef(all))",
        "for (let i = 0n; ; i++) all.push((1n << 80000n) + i)",
        "for (let map = new Map, i = 0; ; i++) map.set(i, i)",
        "for (let map = new WeakMap; ; ) { let key = {}; all.push(key); map.set(key, Array(999)) }",
        "for (let p = Promise.resolve(); ; ) p.then(Object)",
        "JSON.parse('[' + '{},'.repeat(300000) + '0]')",
        "eval('[' + 'all,'.repeat(300000) + ']')",
        "for (let i = 0; ; i++) all.push(Function('x => x;'.repeat(200) + i))",
        "/(a|ab)*c/.test('a'.repeat(1e6))",
        "new RegExp('(?:a|b)'.repeat(200000)).test('')",
        "'\\ufdfa'.repeat(500000).normalize('NFKD')",
        "(function deep() { let a, b, c, d; return [deep(a, b, c, d, Array(99))] })()",
    };
    for (size_t index = 0; index < COUNT(hogs); index++)
        require_stop(hogs[index]);
}

TEST(a_pending_wait_counts_its_buffer)
{
    SJContextGroupSetMemoryLimit(GROUP, LIMIT);
    CHECK(stop_of(ctx,
              "for (let i = 0; i < 100; i++)"
              "    Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(1 << 20)), 0, 0)")
        == kSJStopReasonMemoryLimit);
    CHECK(statistic(ctx, kSJStatisticLiveExternalBytes) >= 3 * MEGABYTE);
}

TEST(machine_code_counts)
{
    SJContextGroupSetOption(GROUP, "useJIT=1");
    SJContextGroupBeginDeferringWork(GROUP);
    evaluate(ctx, "var f = Function('x', 'x = x.a + x.b;'.repeat(500)); f(1)");
    uint64_t before = statistic(ctx, kSJStatisticLiveExternalBytes);
    SJContextGroupEndDeferringWork(GROUP);
    evaluate(ctx, "for (let i = 0; i < 1000; i++) f({ a: 1, b: 2 })");
    uint64_t code = statistic(ctx, kSJStatisticMachineCodeBytes);
    CHECK(statistic(ctx, kSJStatisticLiveExternalBytes) >= before + code / 2);
}

TEST(garbage_does_not_count)
{
    SJContextGroupSetMemoryLimit(GROUP, LIMIT);
    CHECK_SCRIPT("var kept = new ArrayBuffer(2 << 20), map = new WeakMap;"
                 "for (let i = 0; i < 100; i++) { new ArrayBuffer(500000); 'x'.repeat(200000) }"
                 "for (let i = 0; i < 300000; i++) var last = [{ i }];"
                 "for (let i = 0; i < 200; i++) map.set({}, new ArrayBuffer(100000));"
                 "'done'",
        "done");
}

TEST(cached_code_and_patterns_give_way)
{
    SJContextGroupSetMemoryLimit(GROUP, LIMIT);
    evaluate(ctx, "function use(text) { eval(text), Function(text), RegExp(text).test('') }");
    for (int round = 0; round < 3; round++) {
        CHECK_SCRIPT("for (let i = 0; i < 4000; i++) use(`${i}+1`); 'done'", "done");
        JSSynchronousGarbageCollectForDebugging(ctx);
    }
    CHECK_SCRIPT("new ArrayBuffer(3 << 20).byteLength >> 20", "3");
}

TEST(only_texts_that_recur_are_kept_and_only_while_they_do)
{
    evaluate(ctx, "function run() { for (let i = 0; i < 3000; i++) eval(`${i}+1`), RegExp(i) }");
    evaluate(ctx, "run()");
    CHECK(statistic(ctx, kSJStatisticLiveBytes) < MEGABYTE);
    JSSynchronousGarbageCollectForDebugging(ctx);
    evaluate(ctx, "run()");
    CHECK(statistic(ctx, kSJStatisticLiveBytes) > 2 * MEGABYTE);
    for (int turn = 0; turn < 2; turn++)
        JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(statistic(ctx, kSJStatisticLiveBytes) < MEGABYTE);
}

TEST(what_came_before_the_limit_counts)
{
    evaluate(ctx, "var early = new ArrayBuffer(3 << 20)");
    SJContextGroupSetMemoryLimit(GROUP, LIMIT);
    CHECK(statistic(ctx, kSJStatisticMemoryLimit) == LIMIT);
    CHECK(stop_of(ctx, "new ArrayBuffer(2 << 20)") == kSJStopReasonMemoryLimit);
    SJContextGroupSetMemoryLimit(GROUP, 0);
    CHECK_SCRIPT("new ArrayBuffer(20 << 20).byteLength >> 20", "20");
}

TEST(other_groups_do_not_count)
{
    JSGlobalContextRef other = JSGlobalContextCreate(NULL);
    volatile JSValueRef large = try_script(other, "Array.from({ length: 3e5 }, () => [{}])", NULL);
    SJContextGroupSetMemoryLimit(GROUP, LIMIT);
    CHECK_SCRIPT("for (let i = 0; i < 300000; i++) var last = [{ i }]; 'done'", "done");
    CHECK(JSValueIsArray(other, large));
    JSGlobalContextRelease(other);
}

TEST(repeated_stops_do_not_let_memory_creep)
{
    SJContextGroupSetMemoryLimit(GROUP, MEGABYTE);
    for (int turn = 0; turn < 40; turn++)
        CHECK(stop_of(ctx, "for (;;) this.all = [this.all]") == kSJStopReasonMemoryLimit);
    CHECK(statistic(ctx, kSJStatisticLiveBytes) < 4 * MEGABYTE);
}

TEST(statistics_follow_what_is_alive)
{
    uint64_t bytes = statistic(ctx, kSJStatisticLiveBytes);
    uint64_t blocks = statistic(ctx, kSJStatisticLiveBlockCount);
    CHECK(bytes > 0 && bytes < MEGABYTE / 4);
    evaluate(ctx, "var all = [new ArrayBuffer(8 << 20)]; while (all.push({}) < 9000);");
    CHECK(statistic(ctx, kSJStatisticLiveExternalBytes) >> 20 == 8);
    CHECK(statistic(ctx, kSJStatisticLiveBlockCount) >= blocks + 9000);
    CHECK(statistic(ctx, kSJStatisticProcessHeapBytes) > bytes);
    evaluate(ctx, "all = null");
    CHECK(statistic(ctx, kSJStatisticLiveBytes) < MEGABYTE / 2);
    CHECK(statistic(ctx, (SJStatistic)99) == 0);
}
