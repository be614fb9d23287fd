/* Collecting on demand, and measuring the heap. */
#ifndef SKIPJACK_JS_BASE_PRIVATE_H
#define SKIPJACK_JS_BASE_PRIVATE_H

#include <JavaScriptCore/JSBase.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Collects before it returns, and runs the group's finalizers. */
JS_EXPORT void JSSynchronousGarbageCollectForDebugging(JSContextRef ctx);

/*
 * An object with the numbers heapSize, extraMemorySize, objectCount, protectedObjectCount and
 * protectedGlobalObjectCount for the group, and heapCapacity for the process.
 */
JS_EXPORT JSObjectRef JSGetMemoryUsageStatistics(JSContextRef ctx);

#ifdef __cplusplus
}
#endif

#endif
