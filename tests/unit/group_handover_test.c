// Checks that a thread discards prefetched instructions whenever it takes a group from another,
// which may have written code. Emulators never fetch stale ones, so the test counts the calls.
#include "tests/unit/test.h"

#include <JavaScriptCore/JavaScript.h>
#include <pthread.h>

static _Thread_local unsigned synchronization_count;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void __real_instruction_cache_synchronize(void);

void __wrap_instruction_cache_synchronize(void)
{
    synchronization_count++;
    __real_instruction_cache_synchronize();
}
// NOLINTEND(bugprone-reserved-identifier)

// Returns how often the calling thread synchronised.
static unsigned evaluate(JSContextRef context, const char *text)
{
    JSStringRef source = JSStringCreateWithUTF8CString(text);
    synchronization_count = 0;
    CHECK(JSEvaluateScript(context, source, NULL, NULL, 1, NULL));
    JSStringRelease(source);
    return synchronization_count;
}

static void *visit(void *context)
{
    CHECK_EQUAL(evaluate(context, "1"), 1);
    return NULL;
}

static void let_another_thread_visit(JSContextRef context)
{
    pthread_t thread;
    REQUIRE(!pthread_create(&thread, NULL, visit, (void *)context));
    pthread_join(thread, NULL);
}

static JSValueRef lend_group(JSContextRef context, JSObjectRef function, JSObjectRef this_object,
    size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    let_another_thread_visit(context);
    return function;
}

TEST(group_handover, synchronizes_only_after_another_thread)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    CHECK_EQUAL(evaluate(context, "1"), 0);
    let_another_thread_visit(context);
    CHECK_EQUAL(evaluate(context, "1"), 1);
    CHECK_EQUAL(evaluate(context, "1"), 0);
    JSGlobalContextRelease(context);
}

TEST(group_handover, synchronizes_before_a_callback_returns_to_the_script)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSStringRef name = JSStringCreateWithUTF8CString("lendGroup");
    JSObjectSetProperty(context, JSContextGetGlobalObject(context), name,
        JSObjectMakeFunctionWithCallback(context, name, lend_group), 0, NULL);
    JSStringRelease(name);
    CHECK_EQUAL(evaluate(context, "lendGroup(); lendGroup()"), 2);
    JSGlobalContextRelease(context);
}
