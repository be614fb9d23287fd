// Values, strings, properties, scripts and buffers, at their edges.
#include "tests/api/test.h"

#include <JavaScriptCore/JSContextRefPrivate.h>
#include <math.h>

TEST(numbers_survive_their_handles)
{
    const double numbers[] = { 0, -0.0, -1, 0x1p29 - 1, 0x1p29, -0x1p29, -0x1p29 - 1, -0x1p31,
        0x1p31, 0.1, 5e-324, -INFINITY };
    JSObjectRef identity = evaluate_object(ctx, "x => x");
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        JSValueRef given = JSValueMakeNumber(ctx, numbers[index]);
        JSValueRef returned = JSObjectCallAsFunction(ctx, identity, NULL, 1, &given, NULL);
        double number = JSValueToNumber(ctx, returned, NULL);
        CHECK(JSValueIsNumber(ctx, returned) && !JSValueIsObject(ctx, returned));
        CHECK(number == numbers[index] && !signbit(number) == !signbit(numbers[index]));
    }
    union {
        uint64_t bits;
        double number;
    } odd_nan = { UINT64_MAX };
    CHECK_TEXT(JSValueMakeNumber(ctx, odd_nan.number), "NaN");
}

TEST(null_handle_is_null)
{
    JSValueRef nothing[] = { NULL, JSValueMakeBoolean(ctx, true) };
    CHECK(JSValueIsNull(ctx, NULL));
    CHECK_TEXT(JSObjectCallAsFunction(
                   ctx, evaluate_object(ctx, "(a, b) => `${a} ${b}`"), NULL, 2, nothing, NULL),
        "null true");
}

TEST(conversions_wrap_and_take_bigints)
{
    CHECK(JSValueToNumber(ctx, evaluate(ctx, "5n"), NULL) == 5);
    CHECK(JSValueToInt32(ctx, evaluate(ctx, "2n ** 32n + 5n"), NULL) == 5);
    CHECK(JSValueToInt64(ctx, evaluate(ctx, "2 ** 64 + 4096"), NULL) == 4096);
    CHECK(JSValueToInt64(ctx, evaluate(ctx, "-(2 ** 63)"), NULL) == INT64_MIN);
    CHECK(JSValueToUInt64(ctx, evaluate(ctx, "-1"), NULL) == UINT64_MAX);
    CHECK(JSValueToInt64(ctx, evaluate(ctx, "1 / 0"), NULL) == 0);
    CHECK(JSValueCompareInt64(ctx, evaluate(ctx, "2 ** 53"), (1LL << 53) + 1, NULL)
        == kJSRelationConditionLessThan);
    CHECK(JSValueCompareInt64(ctx, JSValueMakeNull(ctx), 0, NULL) == kJSRelationConditionEqual);
    CHECK(
        JSValueCompareDouble(ctx, evaluate(ctx, "1"), NAN, NULL) == kJSRelationConditionUndefined);
}

TEST(utf8_at_its_edges)
{
    char bytes[16];
    NAME(face, "a\xF0\x9F\x98\x80");
    CHECK(JSStringGetLength(face) == 3 && JSStringGetCharactersPtr(face)[1] == 0xD83D);
    CHECK(JSStringGetUTF8CString(face, bytes, 5) == 2 && !strcmp(bytes, "a"));
    CHECK(
        JSStringGetUTF8CString(face, bytes, 6) == 6 && JSStringGetUTF8CString(face, bytes, 0) == 0);
    NAME(malformed, "ab\xC3");
    CHECK(JSStringGetLength(malformed) == 0);
    JSStringRef units = JSStringCreateWithCharacters((JSChar[]) { 'a', 0, 0xE9, 0xD800, 'b' }, 5);
    CHECK(JSStringGetUTF8CString(units, bytes, sizeof bytes) == 5
        && !memcmp(bytes, "a\0\xC3\xA9", 5));
    JSStringRelease(units);
    JSStringRef wide = JSStringCreateWithCharacters((JSChar[]) { 'P', 'I' }, 2);
    CHECK(JSStringIsEqualToUTF8CString(wide, "PI"));
    CHECK(JSObjectHasProperty(ctx, evaluate_object(ctx, "Math"), wide));
    JSStringRelease(wide);
}

TEST(attributes_count_only_for_a_new_name)
{
    JSObjectRef object = evaluate_object(ctx, "var o = Object.create({ old: 0 }); o");
    NAME(old, "old");
    NAME(fresh, "fresh");
    JSValueRef one = JSValueMakeNumber(ctx, 1), exception = NULL;
    JSObjectSetProperty(ctx, object, old, one, kJSPropertyAttributeDontEnum, NULL);
    JSObjectSetProperty(ctx, object, fresh, one,
        kJSPropertyAttributeReadOnly | kJSPropertyAttributeDontDelete, NULL);
    JSObjectSetProperty(ctx, object, fresh, object, kJSPropertyAttributeNone, &exception);
    CHECK(!JSObjectDeleteProperty(ctx, object, fresh, &exception) && !exception);
    JSObjectSetPropertyAtIndex(ctx, object, UINT32_MAX, one, NULL);
    CHECK_SCRIPT("JSON.stringify(o)", "{\"old\":1,\"fresh\":1,\"4294967295\":1}");
}

TEST(names_may_reuse_an_address_and_serve_two_groups)
{
    JSGlobalContextRef other = JSGlobalContextCreate(NULL);
    JSContextRef contexts[] = { ctx, other };
    const char *source = "new Proxy({}, { get: (_, name) => name })";
    JSObjectRef echoes[] = { evaluate_object(ctx, source), evaluate_object(other, source) };
    for (int round = 0; round < 60; round++) {
        char text[16];
        snprintf(text, sizeof text, round % 3 ? "name%d" : "%d", round % 7);
        NAME(name, text);
        for (int turn = round / 2; turn < round / 2 + 3; turn++) {
            JSContextRef ctx = contexts[turn / 2 % 2];
            CHECK_TEXT(JSObjectGetProperty(ctx, echoes[turn / 2 % 2], name, NULL), text);
        }
    }
    JSGlobalContextRelease(other);
}

TEST(failed_get_gives_null)
{
    JSObjectRef object = evaluate_object(ctx, "({ get x() { throw 1 }, toString() { throw 2 } })");
    JSValueRef exception = NULL;
    CHECK(!JSObjectGetPropertyForKey(ctx, object, make_string(ctx, "x"), &exception));
    CHECK_TEXT(exception, "1");
    CHECK(!JSObjectGetPropertyForKey(ctx, object, object, &exception));
    CHECK_TEXT(exception, "2");
}

TEST(made_function_keeps_its_parts_apart)
{
    NAME(name, "f");
    NAME(body, "return [typeof f, new Error().line]");
    NAME(escape, "} + function () {");
    JSObjectRef function = JSObjectMakeFunction(ctx, name, 0, NULL, body, NULL, 10, NULL);
    CHECK_TEXT(JSObjectCallAsFunction(ctx, function, NULL, 0, NULL, NULL), "undefined,12");
    CHECK(!JSObjectMakeFunction(ctx, name, 0, NULL, escape, NULL, 1, NULL));
    CHECK(!JSObjectMakeFunction(ctx, escape, 0, NULL, body, NULL, 1, NULL));
}

TEST(console_is_silent_and_replaceable)
{
    CHECK_SCRIPT("[typeof console.log(1), Object.keys(this).length, (console = 5, console)]",
        "undefined,0,5");
}

TEST(unhandled_rejections_are_reported_after_the_jobs)
{
    JSGlobalContextSetUnhandledRejectionCallback(ctx,
        evaluate_object(
            ctx, "var seen = []; (p, why) => { seen.push(p instanceof Promise && why); throw 0 }"),
        NULL);
    evaluate(ctx,
        "Promise.reject('a'); var late = Promise.reject('b'); Promise.resolve().then(() => { "
        "late.catch(() => {}); throw 'c' })");
    CHECK_SCRIPT("seen", "a,c");
}

TEST(every_kind_of_typed_array)
{
    for (JSTypedArrayType type = 0; type <= kJSTypedArrayTypeBigUint64Array; type++) {
        JSObjectRef array = JSObjectMakeTypedArray(ctx, type, 3, NULL);
        CHECK(!array == (type == kJSTypedArrayTypeArrayBuffer || type == kJSTypedArrayTypeNone));
        if (!array)
            continue;
        double size = JSValueToNumber(ctx, get_property(ctx, array, "BYTES_PER_ELEMENT"), NULL);
        CHECK(JSValueGetTypedArrayType(ctx, array, NULL) == type);
        CHECK(JSObjectGetTypedArrayByteLength(ctx, array, NULL) == 3 * size);
    }
    JSObjectRef view = evaluate_object(ctx, "new DataView(new ArrayBuffer(9), 2, 4)");
    CHECK(JSObjectGetTypedArrayLength(ctx, view, NULL) == 4
        && JSObjectGetTypedArrayByteOffset(ctx, view, NULL) == 2);
    JSObjectRef buffer = JSObjectGetTypedArrayBuffer(ctx, view, NULL);
    CHECK_TEXT(
        JSObjectMakeTypedArrayWithArrayBuffer(ctx, kJSTypedArrayTypeInt32Array, buffer, NULL),
        "0,0");
    JSValueRef exception = NULL;
    CHECK(!JSObjectMakeTypedArrayWithArrayBufferAndOffset(
        ctx, kJSTypedArrayTypeInt32Array, buffer, 4, SIZE_MAX, &exception));
    CHECK_TEXT(get_property(ctx, exception, "name"), "RangeError");
}
