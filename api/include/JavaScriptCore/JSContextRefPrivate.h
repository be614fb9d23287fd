/* Time limits and unhandled rejections. */
#ifndef SKIPJACK_JS_CONTEXT_REF_PRIVATE_H
#define SKIPJACK_JS_CONTEXT_REF_PRIVATE_H

#include <JavaScriptCore/JSContextRef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns true to stop the script, or false to grant it the same time again. */
typedef bool (*JSShouldTerminateCallback)(JSContextRef ctx, void *context);

/* `limit` is in seconds, for each outermost call. With a NULL callback the script is stopped. */
JS_EXPORT void JSContextGroupSetExecutionTimeLimit(
    JSContextGroupRef group, double limit, JSShouldTerminateCallback callback, void *context);
JS_EXPORT void JSContextGroupClearExecutionTimeLimit(JSContextGroupRef group);

/* Once no job is left, `function` gets the promise and the reason of each unhandled rejection. */
JS_EXPORT void JSGlobalContextSetUnhandledRejectionCallback(
    JSGlobalContextRef ctx, JSObjectRef function, JSValueRef *exception);

#ifdef __cplusplus
}
#endif

#endif
