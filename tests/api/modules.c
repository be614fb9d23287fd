// Module loaders, native modules and reloading.
#include "control.h"

#include <pthread.h>

static bool settles(
    JSContextRef ctx, JSValueRef promise, SJPromiseState state, const char *expected)
{
    JSValueRef result = NULL;
    SJPromiseState actual = SJValueGetPromiseState(ctx, promise, &result);
    return result && has_text(ctx, result, expected) && actual == state;
}

#define FULFILS(code, text) \
    settles(ctx, try_script(ctx, code, NULL), kSJPromiseStateFulfilled, text)
#define REJECTS(code, text) settles(ctx, try_script(ctx, code, NULL), kSJPromiseStateRejected, text)

TEST(a_new_context_reaches_nothing)
{
    CHECK_SCRIPT("[typeof FFI, typeof read, typeof load, typeof $262] + ''",
        "undefined,undefined,undefined,undefined");
    CHECK(REJECTS("import('/dev/null')",
        "TypeError: Cannot import \"/dev/null\": the host does not load modules"));
}

TEST(native_modules_need_no_loader)
{
    JSObjectRef exports = (JSObjectRef)try_script(ctx, "({ default: 1, two: 2, 3: 3 })", NULL);
    CHECK(SJContextDefineModule(ctx, string("host"), exports, NULL));
    JSValueRef exception = NULL;
    CHECK(!SJContextDefineModule(ctx, string("host"), exports, &exception));
    CHECK_TEXT(exception, "TypeError: There is a module named \"host\" already");
    JSObjectRef promise = SJEvaluateModule(ctx,
        string("import one, { two, '3' as three } from 'host'; globalThis.sum = one + two + three"),
        string("main"), NULL);
    CHECK(settles(ctx, promise, kSJPromiseStateFulfilled, "undefined"));
    CHECK_SCRIPT("sum", "6");
    promise = SJEvaluateModule(ctx, string("await 0; throw 'late'"), string("other"), NULL);
    CHECK(settles(ctx, promise, kSJPromiseStateRejected, "late"));
}

typedef struct {
    int version;
    SJModuleRequestRef waiting;
} Library;

// A specifier of "self" means the referrer.
static JSStringRef resolve(JSContextRef ctx, JSStringRef specifier, JSStringRef referrer,
    void *data, JSValueRef *exception)
{
    if (JSStringIsEqualToUTF8CString(specifier, "forbidden")) {
        *exception = JSValueMakeString(ctx, string("refused"));
        return NULL;
    }
    return JSStringRetain(JSStringIsEqualToUTF8CString(specifier, "self") ? referrer : specifier);
}

static void load(JSContextRef ctx, JSStringRef name, SJModuleRequestRef request, void *data)
{
    Library *library = data;
    char source[99];
    snprintf(source, sizeof(source),
        "import * as self from 'self'; export default %d + import.meta.name + typeof self",
        library->version + 1);
    if (JSStringIsEqualToUTF8CString(name, "slow")) {
        library->waiting = request;
    } else if (JSStringIsEqualToUTF8CString(name, "counter")) {
        library->version++;
        SJModuleRequestProvideSource(request, string(source));
    } else if (JSStringIsEqualToUTF8CString(name, "data")) {
        SJModuleRequestProvideSource(request, string("[1, 2]"));
    } else if (JSStringIsEqualToUTF8CString(name, "native")) {
        SJModuleRequestProvideExports(request, (JSObjectRef)try_script(ctx, "({ x: 5 })", NULL));
    } else {
        SJModuleRequestFail(request, JSValueMakeString(ctx, name));
    }
}

static void initialize_meta(
    JSContextRef ctx, JSStringRef name, JSObjectRef meta, void *data, JSValueRef *exception)
{
    JSObjectSetProperty(ctx, meta, string("name"), JSValueMakeString(ctx, name), 0, NULL);
}

static const SJModuleLoader loader = { resolve, load, initialize_meta };

TEST(the_loader_answers_each_name_once)
{
    Library library = { 0 };
    SJContextSetModuleLoader(ctx, &loader, &library);
    CHECK(FULFILS("import('counter').then(m => m.default)", "1counterobject"));
    CHECK(FULFILS("import('counter').then(m => m.default)", "1counterobject"));
    CHECK(SJContextForgetModule(ctx, string("counter")));
    CHECK(!SJContextForgetModule(ctx, string("counter")));
    set_global(ctx, "again", SJImportModule(ctx, string("counter"), NULL));
    CHECK(FULFILS("again.then(m => m.default)", "2counterobject"));
    CHECK(FULFILS("import('data', { with: { type: 'json' } }).then(m => m.default)", "1,2"));
    CHECK(FULFILS("import('native').then(m => m.x)", "5"));
    CHECK(REJECTS("import('absent')", "absent"));
    CHECK(REJECTS("import('forbidden')", "refused"));

    JSGlobalContextRef sibling = JSGlobalContextCreateInGroup(GROUP, NULL);
    CHECK(settles(sibling, try_script(sibling, "import('counter').catch(e => e.name)", NULL),
        kSJPromiseStateFulfilled, "TypeError"));
    JSGlobalContextRelease(sibling);
}

static void *answer_slowly(void *request)
{
    JSStringRef source = JSStringCreateWithUTF8CString("export default 'at last'");
    SJModuleRequestProvideSource(request, source);
    JSStringRelease(source);
    return NULL;
}

static void answer_on_thread(SJModuleRequestRef request)
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, answer_slowly, request) && !pthread_join(thread, NULL));
}

TEST(another_thread_may_answer_later)
{
    Library library = { 0 };
    SJContextSetModuleLoader(ctx, &loader, &library);
    JSValueRef promise = try_script(ctx, "import('slow').then(m => m.default)", NULL);
    CHECK(SJValueGetPromiseState(ctx, promise, NULL) == kSJPromiseStatePending);
    answer_on_thread(library.waiting);
    CHECK(settles(ctx, promise, kSJPromiseStateFulfilled, "at last"));

    JSGlobalContextRef released = JSGlobalContextCreate(NULL);
    SJContextSetModuleLoader(released, &(SJModuleLoader) { .load = load }, &library);
    try_script(released, "import('slow')", NULL);
    JSGlobalContextRelease(released);
    answer_on_thread(library.waiting);
}

TEST(a_stopped_module_can_be_replaced)
{
    JSValueRef exception = NULL;
    SJContextGroupSetTimeLimit(GROUP, 0.02);
    CHECK(!SJEvaluateModule(ctx, string("for (;;);"), string("main"), &exception));
    CHECK(SJContextGetStopReason(ctx, exception) == kSJStopReasonTimeLimit);
    SJContextGroupSetTimeLimit(GROUP, 0);
    JSObjectRef promise = SJEvaluateModule(ctx, string(""), string("main"), NULL);
    CHECK(SJValueGetPromiseState(ctx, promise, NULL) == kSJPromiseStateRejected);
    SJContextForgetModule(ctx, string("main"));
    promise = SJEvaluateModule(ctx, string(""), string("main"), NULL);
    CHECK(settles(ctx, promise, kSJPromiseStateFulfilled, "undefined"));
}
