/* Making, testing, comparing and converting values. */
#ifndef SKIPJACK_JS_VALUE_REF_H
#define SKIPJACK_JS_VALUE_REF_H

#include <JavaScriptCore/JSBase.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    kJSTypeUndefined,
    kJSTypeNull,
    kJSTypeBoolean,
    kJSTypeNumber,
    kJSTypeString,
    kJSTypeObject,
    kJSTypeSymbol,
    kJSTypeBigInt
} JSType;

typedef enum {
    kJSTypedArrayTypeInt8Array,
    kJSTypedArrayTypeInt16Array,
    kJSTypedArrayTypeInt32Array,
    kJSTypedArrayTypeUint8Array,
    kJSTypedArrayTypeUint8ClampedArray,
    kJSTypedArrayTypeUint16Array,
    kJSTypedArrayTypeUint32Array,
    kJSTypedArrayTypeFloat32Array,
    kJSTypedArrayTypeFloat64Array,
    kJSTypedArrayTypeArrayBuffer,
    kJSTypedArrayTypeNone,
    kJSTypedArrayTypeBigInt64Array,
    kJSTypedArrayTypeBigUint64Array
} JSTypedArrayType;

/* "Undefined" is for NaN, and for a comparison that throws. */
typedef enum {
    kJSRelationConditionUndefined,
    kJSRelationConditionEqual,
    kJSRelationConditionGreaterThan,
    kJSRelationConditionLessThan
} JSRelationCondition;

/* Tests. They run no script, so a proxy for an array is not an array. */

JS_EXPORT JSType JSValueGetType(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsUndefined(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsNull(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsBoolean(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsNumber(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsString(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsSymbol(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsBigInt(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsObject(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsArray(JSContextRef ctx, JSValueRef value);
JS_EXPORT bool JSValueIsDate(JSContextRef ctx, JSValueRef value);
/* True for an object of a derived class too. */
JS_EXPORT bool JSValueIsObjectOfClass(JSContextRef ctx, JSValueRef value, JSClassRef jsClass);
JS_EXPORT JSTypedArrayType JSValueGetTypedArrayType(
    JSContextRef ctx, JSValueRef value, JSValueRef *exception);

/* Comparisons: ==, ===, instanceof, and the order that ==, < and > give together. */

JS_EXPORT bool JSValueIsEqual(JSContextRef ctx, JSValueRef a, JSValueRef b, JSValueRef *exception);
JS_EXPORT bool JSValueIsStrictEqual(JSContextRef ctx, JSValueRef a, JSValueRef b);
JS_EXPORT bool JSValueIsInstanceOfConstructor(
    JSContextRef ctx, JSValueRef value, JSObjectRef constructor, JSValueRef *exception);
JS_EXPORT JSRelationCondition JSValueCompare(
    JSContextRef ctx, JSValueRef left, JSValueRef right, JSValueRef *exception);
JS_EXPORT JSRelationCondition JSValueCompareInt64(
    JSContextRef ctx, JSValueRef left, int64_t right, JSValueRef *exception);
JS_EXPORT JSRelationCondition JSValueCompareUInt64(
    JSContextRef ctx, JSValueRef left, uint64_t right, JSValueRef *exception);
JS_EXPORT JSRelationCondition JSValueCompareDouble(
    JSContextRef ctx, JSValueRef left, double right, JSValueRef *exception);

/* Making values */

JS_EXPORT JSValueRef JSValueMakeUndefined(JSContextRef ctx);
JS_EXPORT JSValueRef JSValueMakeNull(JSContextRef ctx);
JS_EXPORT JSValueRef JSValueMakeBoolean(JSContextRef ctx, bool boolean);
JS_EXPORT JSValueRef JSValueMakeNumber(JSContextRef ctx, double number);
JS_EXPORT JSValueRef JSValueMakeString(JSContextRef ctx, JSStringRef string);
JS_EXPORT JSValueRef JSValueMakeSymbol(JSContextRef ctx, JSStringRef description);

/* As BigInt() does. The results are collected like any value: there is nothing to release. */
JS_EXPORT JSValueRef JSBigIntCreateWithDouble(
    JSContextRef ctx, double value, JSValueRef *exception);
JS_EXPORT JSValueRef JSBigIntCreateWithInt64(
    JSContextRef ctx, int64_t integer, JSValueRef *exception);
JS_EXPORT JSValueRef JSBigIntCreateWithUInt64(
    JSContextRef ctx, uint64_t integer, JSValueRef *exception);
JS_EXPORT JSValueRef JSBigIntCreateWithString(
    JSContextRef ctx, JSStringRef string, JSValueRef *exception);

/* JSON */

/* NULL if the text is malformed. */
JS_EXPORT JSValueRef JSValueMakeFromJSONString(JSContextRef ctx, JSStringRef string);
/* Indents by up to ten spaces. NULL if it throws, or if JSON has no text for the value. */
JS_EXPORT JSStringRef JSValueCreateJSONString(
    JSContextRef ctx, JSValueRef value, unsigned indent, JSValueRef *exception);

/* Conversions. One that throws returns NaN, zero or NULL. Integers wrap, and may come from BigInts.
 */

JS_EXPORT bool JSValueToBoolean(JSContextRef ctx, JSValueRef value);
JS_EXPORT double JSValueToNumber(JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT int32_t JSValueToInt32(JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT uint32_t JSValueToUInt32(JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT int64_t JSValueToInt64(JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT uint64_t JSValueToUInt64(JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT JSStringRef JSValueToStringCopy(
    JSContextRef ctx, JSValueRef value, JSValueRef *exception);
JS_EXPORT JSObjectRef JSValueToObject(JSContextRef ctx, JSValueRef value, JSValueRef *exception);

/* Protect a value that is kept in a global or in allocated memory. The calls are counted. */
JS_EXPORT void JSValueProtect(JSContextRef ctx, JSValueRef value);
JS_EXPORT void JSValueUnprotect(JSContextRef ctx, JSValueRef value);

#ifdef __cplusplus
}
#endif

#endif
