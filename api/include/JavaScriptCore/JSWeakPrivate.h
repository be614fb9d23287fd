/* References that do not keep an object alive. */
#ifndef SKIPJACK_JS_WEAK_PRIVATE_H
#define SKIPJACK_JS_WEAK_PRIVATE_H

#include <JavaScriptCore/JSObjectRef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef const struct OpaqueJSWeak *JSWeakRef;

JS_EXPORT JSWeakRef JSWeakCreate(JSContextGroupRef group, JSObjectRef object);
JS_EXPORT void JSWeakRetain(JSContextGroupRef group, JSWeakRef weak);
JS_EXPORT void JSWeakRelease(JSContextGroupRef group, JSWeakRef weak);
/* NULL once the object has been collected. */
JS_EXPORT JSObjectRef JSWeakGetObject(JSWeakRef weak);

#ifdef __cplusplus
}
#endif

#endif
