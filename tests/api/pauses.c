// Collection and compilation wait for idle time, and the tier options take effect.
#include "control.h"

static const char hot_code[] = "function add(a, b) { return a + b }"
                               "for (let i = 0; i < 20000; i++) add(i, /a+b/.test('aab'))";

static bool has_jit(void)
{
    JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
    SJContextGroupSetOption(JSContextGetGroup(ctx), "useJIT=1");
    evaluate(ctx, hot_code);
    bool has_compiled = statistic(ctx, kSJStatisticMachineCodeBytes);
    JSGlobalContextRelease(ctx);
    return has_compiled;
}

TEST(collection_waits)
{
    static const char churn[]
        = "for (let i = 0; i < 600; i++) 'x'.repeat(50000), new ArrayBuffer(1e5)";
    SJContextGroupBeginDeferringWork(GROUP);
    SJContextGroupBeginDeferringWork(GROUP);
    SJContextGroupEndDeferringWork(GROUP);
    uint64_t count = statistic(ctx, kSJStatisticProcessCollectionCount);
    evaluate(ctx, churn);
    CHECK(statistic(ctx, kSJStatisticProcessCollectionCount) == count);
    SJContextRunDeferredWork(ctx, 0);
    SJContextRunDeferredWork(ctx, 0);
    evaluate(ctx, churn);
    CHECK(statistic(ctx, kSJStatisticProcessCollectionCount) == count + 1);
    SJContextGroupEndDeferringWork(GROUP);
    evaluate(ctx, churn);
    CHECK(statistic(ctx, kSJStatisticProcessCollectionCount) > count + 1);
}

TEST(a_released_group_defers_nothing)
{
    JSContextGroupRef forgetful = JSContextGroupCreate();
    SJContextGroupBeginDeferringWork(forgetful);
    JSContextGroupRelease(forgetful);
    uint64_t count = statistic(ctx, kSJStatisticProcessCollectionCount);
    evaluate(ctx, "for (let i = 0; i < 999; i++) new ArrayBuffer(1e6)");
    CHECK(statistic(ctx, kSJStatisticProcessCollectionCount) > count);
}

TEST(compilation_waits)
{
    SJContextGroupSetOption(GROUP, "useJIT=1");
    SJContextGroupBeginDeferringWork(GROUP);
    evaluate(ctx, hot_code);
    CHECK(SJContextRunDeferredWork(ctx, 0) || !has_jit());
    CHECK(!statistic(ctx, kSJStatisticMachineCodeBytes));
    CHECK(!SJContextRunDeferredWork(ctx, 60));
    CHECK(!!statistic(ctx, kSJStatisticMachineCodeBytes) == has_jit());
    CHECK_SCRIPT("add(2, /a+b/.test('ab'))", "3");
    SJContextGroupEndDeferringWork(GROUP);
}

static void count_vector_loops(const char *text, void *count)
{
    *(int *)count += strstr(text, "loop vectorised") != NULL;
}

TEST(a_vector_loop_waits)
{
    static const char loop[] = "var a = new Int32Array(2000);"
                               "function bump() { for (let i = 0; i < 2000; i++) a[i]++ } bump()";
    int count = 0;
    SJContextGroupSetOption(GROUP, "useJIT=1");
    SJContextGroupSetOption(GROUP, "reportVectorization=1");
    SJContextGroupSetLogCallback(GROUP, count_vector_loops, &count);
    evaluate(ctx, loop);
    int count_without_waiting = count;

    // The loop needs other code for other elements.
    SJContextGroupBeginDeferringWork(GROUP);
    uint64_t size = statistic(ctx, kSJStatisticMachineCodeBytes);
    CHECK_SCRIPT("a = new Int16Array(2000), bump(), a[999]", "1");
    CHECK(statistic(ctx, kSJStatisticMachineCodeBytes) == size);
    CHECK(!SJContextRunDeferredWork(ctx, 60));
    CHECK(!count_without_waiting || statistic(ctx, kSJStatisticMachineCodeBytes) > size);
    CHECK_SCRIPT("bump(), a[999]", "2");
    SJContextGroupEndDeferringWork(GROUP);
    SJContextGroupSetLogCallback(GROUP, NULL, NULL);
}

TEST(a_host_that_never_idles_still_compiles)
{
    SJContextGroupSetOption(GROUP, "useJIT=1");
    SJContextGroupBeginDeferringWork(GROUP);
    evaluate(ctx, "function spin() { for (let i = 0; i < 20000; i++); } spin()");
    SJContextGroupEndDeferringWork(GROUP);
    JSObjectCallAsFunction(ctx, (JSObjectRef)try_script(ctx, "spin", NULL), NULL, 0, NULL, NULL);
    CHECK(!!statistic(ctx, kSJStatisticMachineCodeBytes) == has_jit());
}

static void count_lines(const char *text, void *count)
{
    *(int *)count += strstr(text, "add") != NULL;
}

TEST(options_choose_tiers_and_logs)
{
    CHECK(SJContextGroupSetOption(GROUP, "useJTI=0") == kSJOptionStatusUnknownName);
    CHECK(SJContextGroupSetOption(GROUP, "useJIT=no") == kSJOptionStatusBadValue);
    CHECK(SJContextGroupSetOption(GROUP, "useJIT=false") == kSJOptionStatusSet);
    evaluate(ctx, hot_code);
    CHECK(!statistic(ctx, kSJStatisticMachineCodeBytes));

    int count = 0;
    SJContextGroupSetLogCallback(GROUP, count_lines, &count);
    SJContextGroupSetOption(GROUP, "useJIT=1");
    SJContextGroupSetOption(GROUP, "logTiers=1");
    evaluate(ctx, hot_code);
    CHECK((count > 0) == has_jit());
    SJContextGroupSetLogCallback(GROUP, NULL, NULL);
}

TEST(every_listed_option_can_be_set)
{
    SJOptionInfo info;
    size_t index = 0;
    for (char setting[99]; SJGetOptionInfo(index, &info); index++) {
        snprintf(setting, sizeof(setting), "%s=%s", info.otherName ? info.otherName : info.name,
            info.defaultValue);
        CHECK(SJContextGroupSetOption(GROUP, setting) == kSJOptionStatusSet && *info.description);
    }
    CHECK(index >= 5);
}
