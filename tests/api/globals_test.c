// SJContextDefineGlobals, and reading a group's options.
#include "test.h"

#include <skipjack/skipjack.h>

static int made_count;

static JSValueRef make_settings(JSContextRef ctx)
{
    made_count++;
    return JSObjectMakeArray(ctx, 1, &(JSValueRef) { JSValueMakeNumber(ctx, 0.5) }, NULL);
}

static JSValueRef make_nothing(JSContextRef ctx)
{
    return NULL;
}

CALLBACK(count_arguments)
{
    return JSValueMakeNumber(ctx, (double)count);
}

static const SJGlobal globals[] = {
    { "settings", .make = make_settings },
    { "nothing", .make = make_nothing },
    { "compté", .function = count_arguments },
};

TEST(a_global_is_made_once_on_first_touch)
{
    made_count = 0;
    CHECK(SJContextDefineGlobals(ctx, globals, 3));
    CHECK_SCRIPT("[compté(1, 2), compté.name]", "2,compté");
    CHECK(made_count == 0);
    CHECK_SCRIPT("settings === settings", "true");
    CHECK_SCRIPT("JSON.stringify(Object.getOwnPropertyDescriptor(this, 'settings'))",
        "{\"value\":[0.5],\"writable\":true,\"enumerable\":false,\"configurable\":true}");
    CHECK(made_count == 1);
    CHECK_SCRIPT("nothing", "threw RangeError: Out of memory");
}

TEST(a_global_is_made_in_its_own_context)
{
    JSGlobalContextRef other = JSGlobalContextCreateInGroup(JSContextGetGroup(ctx), NULL);
    CHECK(SJContextDefineGlobals(other, globals, 3));
    set_global(ctx, "other", JSContextGetGlobalObject(other));
    CHECK_SCRIPT("[other.settings instanceof other.Array, other.compté instanceof other.Function]",
        "true,true");
    JSGlobalContextRelease(other);
}

TEST(hot_code_sees_a_replaced_global)
{
    evaluate(ctx,
        "this.settings = 1; function get() { return settings; } for (var i = 0; i < 1e3; i++) "
        "get()");
    CHECK(SJContextDefineGlobals(ctx, globals, 1));
    CHECK_SCRIPT("get()", "0.5");
}

TEST(the_global_object_may_refuse)
{
    CHECK(!SJContextDefineGlobals(ctx, &(SJGlobal) { "NaN", .function = count_arguments }, 1));
    CHECK(!SJContextDefineGlobals(ctx, &(SJGlobal) { "0", .function = count_arguments }, 1));
    evaluate(ctx, "Object.preventExtensions(this)");
    CHECK(!SJContextDefineGlobals(ctx, globals, 1));
    CHECK_SCRIPT("[NaN, typeof this[0], typeof settings]", "NaN,undefined,undefined");
}

TEST(options_read_back)
{
    JSContextGroupRef group = JSContextGetGroup(ctx);
    SJContextGroupSetOption(group, "useDFGJIT=false");
    CHECK(!strcmp(SJContextGroupGetOption(group, "useOptimizingJIT"), "0"));
    CHECK(!SJContextGroupGetOption(group, "absent"));
}
