// What keeps values, contexts and groups alive, and what happens when nothing does.
#include "tests/api/test.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSWeakPrivate.h>

enum { COUNT = 1000, MOST = COUNT * 9 / 10 };

typedef struct Record {
    JSObjectRef object;
    JSWeakRef weak;
    int finalizations;
} Record;

static void finalize_record(JSObjectRef object)
{
    Record *record = JSObjectGetPrivate(object);
    CHECK(record->object == object && !(record->weak && JSWeakGetObject(record->weak)));
    record->finalizations++;
}

// In memory that the collector does not scan.
static __attribute__((noinline)) Record *make_records(JSContextRef ctx)
{
    JSClassRef host_class = JSClassCreate(&(JSClassDefinition) { .finalize = finalize_record });
    Record *records = calloc(COUNT, sizeof(Record));
    for (Record *record = records; record < records + COUNT; record++)
        JSValueProtect(ctx, record->object = JSObjectMake(ctx, host_class, record));
    JSClassRelease(host_class);
    return records;
}

static int count_finalized(const Record *records)
{
    int count = 0;
    for (int index = 0; index < COUNT; index++) {
        CHECK(records[index].finalizations <= 1);
        count += records[index].finalizations;
    }
    return count;
}

static double statistic(JSContextRef ctx, const char *name)
{
    return JSValueToNumber(ctx, get_property(ctx, JSGetMemoryUsageStatistics(ctx), name), NULL);
}

TEST(protection_ends_value_by_value)
{
    ctx = JSGlobalContextCreate(NULL);
    Record *records = make_records(ctx);
    double protected_count = statistic(ctx, "protectedObjectCount");
    for (int index = 0; index < COUNT; index += 2)
        JSValueUnprotect(ctx, records[index].object);
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(count_finalized(records) > MOST / 2);
    for (int index = 1; index < COUNT; index += 2) {
        CHECK(!records[index].finalizations);
        JSValueUnprotect(ctx, records[index].object);
    }
    CHECK(statistic(ctx, "protectedObjectCount") == protected_count - COUNT);
    JSGlobalContextRelease(ctx);
    CHECK(count_finalized(records) == COUNT);
    free(records);
}

TEST(weak_references_clear_before_finalizers)
{
    ctx = JSGlobalContextCreate(NULL);
    JSContextGroupRef group = JSContextGetGroup(ctx);
    Record *records = make_records(ctx);
    for (Record *record = records; record < records + COUNT; record++) {
        record->weak = JSWeakCreate(group, record->object);
        JSWeakRetain(group, record->weak);
        JSWeakRelease(group, record->weak);
    }
    JSSynchronousGarbageCollectForDebugging(ctx);
    for (Record *record = records; record < records + COUNT; record++) {
        CHECK(JSWeakGetObject(record->weak) == record->object);
        JSValueUnprotect(ctx, record->object);
    }
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(count_finalized(records) > MOST);
    for (Record *record = records; record < records + COUNT; record++) {
        JSWeakRelease(group, record->weak);
        record->weak = NULL;
    }
    JSGlobalContextRelease(ctx);
    free(records);
}

TEST(dead_objects_keep_their_memory_until_finalized)
{
    JSGlobalContextRef idle = JSGlobalContextCreate(NULL);
    Record *records = make_records(idle);
    for (int index = 0; index < COUNT; index++)
        JSValueUnprotect(idle, records[index].object);
    for (int round = 0; round < 2; round++) {
        JSSynchronousGarbageCollectForDebugging(ctx);
        evaluate(ctx,
            "for (var i = 0, o; i < 30000; i++) o = [{ i }, { a: i, b: i, c: i, d: i, e: i, f: i "
            "}]");
    }
    JSGlobalContextRelease(idle);
    CHECK(count_finalized(records) == COUNT);
    free(records);
}

TEST(protected_numbers_stay)
{
    JSValueRef *numbers = malloc(COUNT * sizeof(JSValueRef));
    for (int index = 0; index < COUNT; index++)
        JSValueProtect(ctx, numbers[index] = JSValueMakeNumber(ctx, index + 0.5));
    JSSynchronousGarbageCollectForDebugging(ctx);
    for (int index = 0; index < 10 * COUNT; index++)
        JSValueMakeNumber(ctx, 0.25);
    for (int index = 0; index < COUNT; index++)
        CHECK(JSValueToNumber(ctx, numbers[index], NULL) == index + 0.5);
    free((void *)numbers);
}

CALLBACK(read_own_global)
{
    return evaluate(ctx, "home");
}

TEST(functions_outlive_their_context)
{
    JSGlobalContextRef other = JSGlobalContextCreateInGroup(JSContextGetGroup(ctx), NULL);
    set_global(ctx, "scripted", evaluate(other, "var home = 'other'; () => home"));
    set_global(ctx, "native", JSObjectMakeFunctionWithCallback(other, NULL, read_own_global));
    JSGlobalContextRelease(other);
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK_SCRIPT("var home = 'mine'; [scripted(), native()]", "other,other");
}

static int deallocations;

static void count_deallocation(void *bytes, void *context)
{
    deallocations++;
}

CALLBACK(release_own_context)
{
    JSGlobalContextRelease(JSContextGetGlobalContext(ctx));
    CHECK(!deallocations);
    return NULL;
}

TEST(callback_may_drop_the_last_reference)
{
    static char bytes[4] = { 7 };
    ctx = JSGlobalContextCreate(NULL);
    deallocations = 0;
    set_global(ctx, "bytes",
        JSObjectMakeTypedArrayWithBytesNoCopy(
            ctx, kJSTypedArrayTypeInt8Array, bytes, 4, count_deallocation, NULL, NULL));
    set_global_function(ctx, "release", release_own_context);
    try_script(ctx, "release(); bytes[1] = bytes[0]", NULL);
    CHECK(deallocations == 1 && bytes[1] == 7);
}

TEST(lent_bytes_outlive_a_transfer)
{
    static char bytes[COUNT];
    ctx = JSGlobalContextCreate(NULL);
    deallocations = 0;
    JSObjectRef transfer
        = evaluate_object(ctx, "var all = []; buffer => { all.push(buffer); buffer.transfer() }");
    for (int index = 0; index < COUNT; index++) {
        JSValueRef buffer = JSObjectMakeArrayBufferWithBytesNoCopy(
            ctx, &bytes[index], 1, count_deallocation, NULL, NULL);
        CHECK(JSObjectGetArrayBufferBytesPtr(ctx, (JSObjectRef)buffer, NULL) == &bytes[index]);
        JSObjectCallAsFunction(ctx, transfer, NULL, 1, &buffer, NULL);
    }
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(!deallocations);
    JSGlobalContextRelease(ctx);
    CHECK(deallocations == COUNT);
}

TEST(statistics_follow_the_heap)
{
    double before = statistic(ctx, "heapSize");
    evaluate(ctx, "var kept = Array.from({ length: 50000 }, (_, i) => ({ i }))");
    CHECK(statistic(ctx, "heapSize") > before + 50000 * 16);
}
