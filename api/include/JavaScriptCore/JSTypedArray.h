/* Typed arrays and ArrayBuffers. */
#ifndef SKIPJACK_JS_TYPED_ARRAY_H
#define SKIPJACK_JS_TYPED_ARRAY_H

#include <JavaScriptCore/JSBase.h>
#include <JavaScriptCore/JSValueRef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Making one of kJSTypedArrayTypeNone or kJSTypedArrayTypeArrayBuffer gives NULL. */

/* Filled with zeros. */
JS_EXPORT JSObjectRef JSObjectMakeTypedArray(
    JSContextRef ctx, JSTypedArrayType arrayType, size_t length, JSValueRef *exception);
JS_EXPORT JSObjectRef JSObjectMakeTypedArrayWithArrayBuffer(
    JSContextRef ctx, JSTypedArrayType arrayType, JSObjectRef buffer, JSValueRef *exception);
/* `length` counts elements. */
JS_EXPORT JSObjectRef JSObjectMakeTypedArrayWithArrayBufferAndOffset(JSContextRef ctx,
    JSTypedArrayType arrayType, JSObjectRef buffer, size_t byteOffset, size_t length,
    JSValueRef *exception);

/*
 * These use the host's bytes in place. The deallocator, which may be NULL, runs once nothing uses
 * them, even if the call throws.
 */
JS_EXPORT JSObjectRef JSObjectMakeTypedArrayWithBytesNoCopy(JSContextRef ctx,
    JSTypedArrayType arrayType, void *bytes, size_t byteLength,
    JSTypedArrayBytesDeallocator bytesDeallocator, void *deallocatorContext, JSValueRef *exception);
JS_EXPORT JSObjectRef JSObjectMakeArrayBufferWithBytesNoCopy(JSContextRef ctx, void *bytes,
    size_t byteLength, JSTypedArrayBytesDeallocator bytesDeallocator, void *deallocatorContext,
    JSValueRef *exception);

/* The rest return NULL or zero for an object of another kind. */

/* The start of the array's buffer: add JSObjectGetTypedArrayByteOffset to reach its first element.
 */
JS_EXPORT void *JSObjectGetTypedArrayBytesPtr(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);
JS_EXPORT size_t JSObjectGetTypedArrayLength(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);
JS_EXPORT size_t JSObjectGetTypedArrayByteLength(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);
JS_EXPORT size_t JSObjectGetTypedArrayByteOffset(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);
JS_EXPORT JSObjectRef JSObjectGetTypedArrayBuffer(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);

JS_EXPORT void *JSObjectGetArrayBufferBytesPtr(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);
JS_EXPORT size_t JSObjectGetArrayBufferByteLength(
    JSContextRef ctx, JSObjectRef object, JSValueRef *exception);

#ifdef __cplusplus
}
#endif

#endif
