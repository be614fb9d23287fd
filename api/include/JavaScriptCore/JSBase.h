/* The handle types, and running scripts. */
#ifndef SKIPJACK_JS_BASE_H
#define SKIPJACK_JS_BASE_H

#include <JavaScriptCore/WebKitAvailability.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Rules for the whole API:
 *
 * - What a function with Create, Copy or Retain in its name returns is the caller's to release.
 * - Values are collected. One stays alive while it is in a local variable of the thread that got it
 *   from the API, while a script can reach it, or while it is protected. Protect one that you keep
 *   in static or malloc memory, or pass to another thread. Values never move between groups.
 * - `exception` may be NULL. If the call throws, the thrown value is stored there; if not, the slot
 *   is left as it was.
 * - Any thread may call. Calls on one group take turns, and a callback gives up its turn until it
 *   returns. Promise jobs run as the outermost call on the group returns.
 */

#define JS_EXPORT __attribute__((visibility("default")))
#define JSC_OBJC_API_ENABLED 0

/* One engine: its contexts share values and a lock. */
typedef const struct OpaqueJSContextGroup *JSContextGroupRef;
/* A global object with its own built-ins. */
typedef const struct OpaqueJSContext *JSContextRef;
typedef struct OpaqueJSContext *JSGlobalContextRef;
/* Immutable text that belongs to no group. */
typedef struct OpaqueJSString *JSStringRef;
typedef struct OpaqueJSClass *JSClassRef;
typedef struct OpaqueJSPropertyNameArray *JSPropertyNameArrayRef;
typedef struct OpaqueJSPropertyNameAccumulator *JSPropertyNameAccumulatorRef;
typedef const struct OpaqueJSValue *JSValueRef;
typedef struct OpaqueJSValue *JSObjectRef;

typedef void (*JSTypedArrayBytesDeallocator)(void *bytes, void *deallocatorContext);

/*
 * Returns the script's completion value, or NULL if it throws. A NULL `thisObject` means the global
 * object. `sourceURL`, which may be NULL, and `startingLineNumber`, from 1, appear in errors.
 */
JS_EXPORT JSValueRef JSEvaluateScript(JSContextRef ctx, JSStringRef script, JSObjectRef thisObject,
    JSStringRef sourceURL, int startingLineNumber, JSValueRef *exception);

/* Runs nothing. Returns false, with a SyntaxError, if the script is malformed. */
JS_EXPORT bool JSCheckScriptSyntax(JSContextRef ctx, JSStringRef script, JSStringRef sourceURL,
    int startingLineNumber, JSValueRef *exception);

/* A hint that much has become garbage. No program needs to call it. */
JS_EXPORT void JSGarbageCollect(JSContextRef ctx);

#ifdef __cplusplus
}
#endif

#endif
