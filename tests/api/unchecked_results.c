// Hosts seldom check what they make, so no script can cause that to fail.
#include "control.h"

static int initialized_count, failure_count;
static bool interrupts_initializer;

static void initialize(JSContextRef ctx, JSObjectRef object)
{
    initialized_count++;
    if (interrupts_initializer)
        SJContextGroupInterrupt(GROUP);
}

static JSClassRef initialized_class(void)
{
    static JSClassRef host_class;
    if (!host_class)
        host_class = JSClassCreate(&(JSClassDefinition) { .initialize = initialize });
    return host_class;
}

static bool makes_everything(JSContextRef ctx)
{
    JSObjectRef bytes = JSObjectMakeTypedArray(ctx, kJSTypedArrayTypeUint8Array, 8, NULL);
    return bytes && JSObjectGetTypedArrayBytesPtr(ctx, bytes, NULL)
        && JSObjectMake(ctx, initialized_class(), NULL) && JSValueMakeString(ctx, string("text"))
        && JSValueMakeSymbol(ctx, NULL) && JSObjectMakeArray(ctx, 0, NULL, NULL)
        && JSObjectMakeFunctionWithCallback(ctx, NULL, NULL)
        && JSObjectMakeConstructor(ctx, initialized_class(), NULL)
        && JSObjectMakeDeferredPromise(ctx, NULL, NULL, NULL);
}

CALLBACK(make)
{
    char volatile large_frame[4096];
    large_frame[0] = makes_everything(ctx);
    failure_count += !large_frame[0];
    return JSValueMakeUndefined(ctx);
}

TEST(at_the_end_of_either_stack)
{
    set_global_function(ctx, "make", make);
    initialized_count = failure_count = 0;
    evaluate(ctx,
        "function nearTheEnd(descend) {"
        "    let tries = 0;"
        "    (function deeper() {"
        "        try { descend(deeper) } catch {}"
        "        if (tries++ < 300) { make(); make(1); make(1, 2); make(1, 2, 3, 4, 5); }"
        "    })();"
        "}"
        "nearTheEnd(next => next());"
        "nearTheEnd(next => '-'.replace('-', next));");
    CHECK(initialized_count > 1000 && failure_count == 0);
}

TEST(while_a_script_is_being_stopped)
{
    set_global_function(ctx, "make", make);
    failure_count = 0;
    interrupts_initializer = true;
    CHECK(stop_of(ctx, "for (;;) make();") == kSJStopReasonInterrupt);
    CHECK(failure_count == 0);
    CHECK(makes_everything(ctx));
    JSGlobalContextRef other = JSGlobalContextCreateInGroup(GROUP, initialized_class());
    interrupts_initializer = false;
    CHECK(other && gives(other, "6 * 7", "42"));
    JSGlobalContextRelease(other);
}

TEST(over_the_memory_limit)
{
    evaluate(ctx, "var kept = new Array(1e6).fill(0)");
    SJContextGroupSetMemoryLimit(GROUP, MEGABYTE);
    for (int turn = 0; turn < 2000; turn++)
        CHECK(JSValueMakeSymbol(ctx, NULL) && JSObjectMake(ctx, initialized_class(), NULL));
    CHECK(stop_of(ctx, "for (let list;;) list = { list };") == kSJStopReasonMemoryLimit);
}

TEST(an_object_that_could_not_be_made_has_no_properties)
{
    JSValueRef key = make_string(ctx, "x");
    JSObjectSetProperty(ctx, NULL, string("x"), key, kJSPropertyAttributeReadOnly, NULL);
    JSObjectSetPropertyForKey(ctx, NULL, key, key, kJSPropertyAttributeNone, NULL);
    JSObjectSetPropertyAtIndex(ctx, NULL, 0, key, NULL);
    JSObjectSetPrototype(ctx, NULL, key);
    CHECK(!JSObjectGetPrototype(ctx, NULL) && !JSObjectHasProperty(ctx, NULL, string("x")));
    CHECK(!JSObjectGetPropertyAtIndex(ctx, NULL, 0, NULL));
    CHECK(!JSObjectDeletePropertyForKey(ctx, NULL, key, NULL));
    CHECK(!SJContextDefineModule(ctx, string("x"), NULL, NULL));
}

TEST(a_string_that_could_not_be_made_is_empty)
{
    char text[] = "stale";
    JSStringRef failed = JSValueToStringCopy(ctx, evaluate(ctx, "Symbol()"), NULL);
    CHECK(!failed && !JSStringGetUTF8CString(failed, text, sizeof(text)) && !text[0]);
}
