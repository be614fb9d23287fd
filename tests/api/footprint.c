// The memory that the process takes follows what its groups keep alive.
#include "control.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSWeakPrivate.h>
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

static int64_t resident_megabytes(void)
{
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return (int64_t)pages * sysconf(_SC_PAGESIZE) >> 20;
}

// The heap is slow to shrink, so the tests that watch it grow come first.
static uint64_t heap_megabytes(JSContextRef ctx)
{
    return statistic(ctx, kSJStatisticProcessHeapBytes) / MEGABYTE;
}

// It would pin 60 MB with 2 MB of survivors.
TEST(survivors_that_pin_pages_count_toward_the_limit)
{
    SJContextGroupSetMemoryLimit(GROUP, 4 * MEGABYTE);
    try_script(ctx,
        "var kept = [];"
        "for (let size = 4; size < 60; size += 2) (function () {"
        "    const bytes = size * 8 + 16, all = [];"
        "    for (let i = 0; i < 2e6 / (bytes + 48); i++) all.push(Array(size).fill(0));"
        "    for (let i = 0; i < all.length; i += 4096 / bytes | 0) kept.push(all[i]) })()",
        NULL);
    CHECK(heap_megabytes(ctx) < 48);
}

TEST(groups_that_always_defer_are_collected_between_frames)
{
    uint64_t before = heap_megabytes(ctx);
    JSGlobalContextRef contexts[] = { ctx, JSGlobalContextCreate(NULL) };
    for (size_t index = 0; index < COUNT(contexts); index++)
        SJContextGroupBeginDeferringWork(JSContextGetGroup(contexts[index]));
    for (int frame = 0; frame < 400; frame++) {
        JSContextRef each = contexts[frame % COUNT(contexts)];
        evaluate(each, "for (var i = 0, last; i < 200; i++) last = [i, new Uint8Array(i * 40)]");
        SJContextRunDeferredWork(each, 0.005);
    }
    CHECK(heap_megabytes(ctx) < before + 100); // Of over 300 allocated.
    JSGlobalContextRelease(contexts[1]);
}

static unsigned finalized_count;

static void count_finalized(JSObjectRef object)
{
    finalized_count++;
}

// Those that wait for their finalizers must not count as alive, and put off the next collection.
TEST(objects_with_finalizers_do_not_pile_up)
{
    uint64_t before = heap_megabytes(ctx);
    JSClassRef finalized = JSClassCreate(&(JSClassDefinition) { .finalize = count_finalized });
    for (int round = 0; round < 300; round++) {
        for (int count = 0; count < 10000; count++)
            JSObjectMake(ctx, finalized, NULL);
        evaluate(ctx, "0");
    }
    CHECK(finalized_count > 2000000 && heap_megabytes(ctx) < before + 64);
    JSClassRelease(finalized);
}

static JSWeakRef weak;

CALLBACK(watch)
{
    weak = JSWeakCreate(GROUP, (JSObjectRef)arguments[0]);
    return NULL;
}

static void *leave_garbage_in_registers(void *ctx)
{
    set_global_function(ctx, "watch", watch);
    evaluate(ctx, "(function () { const garbage = {}; watch(garbage) })()");
    return NULL;
}

TEST(an_idle_group_keeps_nothing_of_its_last_call)
{
    JSGlobalContextRef idle = JSGlobalContextCreate(NULL);
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, leave_garbage_in_registers, idle));
    pthread_join(thread, NULL);
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(!JSWeakGetObject(weak));
    JSWeakRelease(JSContextGetGroup(idle), weak);
    JSGlobalContextRelease(idle);
}

TEST(a_released_groups_memory_goes_back_to_the_system)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init")) // Its allocator holds on to freed buffers.
        return;
    JSGlobalContextRef large = JSGlobalContextCreate(NULL);
    evaluate(large, "var kept = Array.from({ length: 400 }, () => new Uint8Array(3e5).fill(1))");
    int64_t before = resident_megabytes();
    JSGlobalContextRelease(large);
    for (int round = 0; round < 2; round++)
        JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(before - resident_megabytes() > 50);
}

// Whatever is stale on the stack, and with no call that asks for a collection.
TEST(so_does_that_of_its_small_objects_while_the_host_sleeps)
{
    JSGlobalContextRef large = JSGlobalContextCreate(NULL);
    evaluate(large, "var kept = Array.from({ length: 3e5 }, () => Array(50).fill(0))");
    int64_t before = resident_megabytes();
    JSGlobalContextRelease(large);
    JSGlobalContextRef next = JSGlobalContextCreate(NULL);
    for (int round = 0; round < 600 && before - resident_megabytes() < 50; round++)
        usleep(50000);
    CHECK(before - resident_megabytes() >= 50);
    JSGlobalContextRelease(next);
}

// They are too small for malloc to map, and the last one keeps it from shrinking its heap.
TEST(and_that_of_buffers_that_a_script_has_dropped)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init"))
        return;
    evaluate(ctx, "var kept = Array.from({ length: 1500 }, () => new Uint8Array(1e5).fill(1))");
    int64_t before = resident_megabytes();
    evaluate(ctx, "kept = kept.pop()");
    for (int round = 0; round < 600 && before - resident_megabytes() < 80; round++)
        usleep(50000);
    CHECK(before - resident_megabytes() >= 80);
}
