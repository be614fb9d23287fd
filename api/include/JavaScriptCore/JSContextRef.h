/* Groups and contexts. */
#ifndef SKIPJACK_JS_CONTEXT_REF_H
#define SKIPJACK_JS_CONTEXT_REF_H

#include <JavaScriptCore/JSObjectRef.h>
#include <JavaScriptCore/JSValueRef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Separate groups run in parallel. NULL without memory. */
JS_EXPORT JSContextGroupRef JSContextGroupCreate(void);
JS_EXPORT JSContextGroupRef JSContextGroupRetain(JSContextGroupRef group);
/* Each retained context holds its group. The last release runs all remaining finalizers. */
JS_EXPORT void JSContextGroupRelease(JSContextGroupRef group);

/* In a group of its own. `globalObjectClass` may be NULL. */
JS_EXPORT JSGlobalContextRef JSGlobalContextCreate(JSClassRef globalObjectClass);
/* A NULL `group` means a new one. */
JS_EXPORT JSGlobalContextRef JSGlobalContextCreateInGroup(
    JSContextGroupRef group, JSClassRef globalObjectClass);
JS_EXPORT JSGlobalContextRef JSGlobalContextRetain(JSGlobalContextRef ctx);
/* The context's values and functions go on working while its group lives. */
JS_EXPORT void JSGlobalContextRelease(JSGlobalContextRef ctx);

JS_EXPORT JSObjectRef JSContextGetGlobalObject(JSContextRef ctx);
JS_EXPORT JSContextGroupRef JSContextGetGroup(JSContextRef ctx);
JS_EXPORT JSGlobalContextRef JSContextGetGlobalContext(JSContextRef ctx);

/* NULL if the context has no name. */
JS_EXPORT JSStringRef JSGlobalContextCopyName(JSGlobalContextRef ctx);
JS_EXPORT void JSGlobalContextSetName(JSGlobalContextRef ctx, JSStringRef name);

/* The setting is remembered, but there is no inspector. */
JS_EXPORT bool JSGlobalContextIsInspectable(JSGlobalContextRef ctx);
JS_EXPORT void JSGlobalContextSetInspectable(JSGlobalContextRef ctx, bool inspectable);

#ifdef __cplusplus
}
#endif

#endif
