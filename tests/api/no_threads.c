// The engine starts a thread only when it has work for one, and does without if none can start.
#include "control.h"

#include <errno.h>
#include <pthread.h>

static int attempts;

// Stands in for the C library's.
JS_EXPORT int pthread_create(
    pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument)
{
    attempts++;
    return EAGAIN;
}

TEST(a_short_script_starts_none)
{
    JSGlobalContextRef other = JSGlobalContextCreate(NULL);
    evaluate(other, "JSON.stringify(Array.from({ length: 1000 }, (_, id) => ({ id })))");
    JSGlobalContextRelease(other);
    CHECK(!attempts);
}

TEST(collection_goes_on_without_one)
{
    uint64_t count = statistic(ctx, kSJStatisticProcessCollectionCount);
    CHECK_SCRIPT("var kept = [];"
                 "for (let i = 0; i < 2000; i++) kept[i & 15] = [i, new Uint8Array(1e5)];"
                 "kept[15][0]",
        "1999");
    CHECK(attempts && statistic(ctx, kSJStatisticProcessCollectionCount) > count);
    CHECK(statistic(ctx, kSJStatisticProcessHeapBytes) < 100 * MEGABYTE);
}

TEST(a_time_limit_is_refused)
{
    CHECK(!SJContextGroupSetTimeLimit(GROUP, 0.001));
    CHECK_SCRIPT("for (let end = Date.now() + 5; Date.now() < end; ); 1", "1");
}
