/* Objects, functions, and classes that are written in C. */
#ifndef SKIPJACK_JS_OBJECT_REF_H
#define SKIPJACK_JS_OBJECT_REF_H

#include <JavaScriptCore/JSBase.h>
#include <JavaScriptCore/JSValueRef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    kJSPropertyAttributeNone = 0,
    kJSPropertyAttributeReadOnly = 1 << 1,
    kJSPropertyAttributeDontEnum = 1 << 2,
    kJSPropertyAttributeDontDelete = 1 << 3
};
typedef unsigned JSPropertyAttributes;

enum {
    kJSClassAttributeNone = 0,
    /* Static functions become each object's own, in place of a shared prototype's. */
    kJSClassAttributeNoAutomaticPrototype = 1 << 1
};
typedef unsigned JSClassAttributes;

/*
 * Callbacks. To throw, store a value in `*exception`; the result is then ignored. Property names
 * are lent for the call. A property callback that returns false or NULL passes the request on: to
 * the class's static tables, then to its parent class, then to the ordinary object.
 */

/* Parent classes first. */
typedef void (*JSObjectInitializeCallback)(JSContextRef ctx, JSObjectRef object);
/* Derived classes first, on any thread. Of the object, only its address and private data remain. */
typedef void (*JSObjectFinalizeCallback)(JSObjectRef object);
/* Optional: without it, getProperty answers this question too. */
typedef bool (*JSObjectHasPropertyCallback)(
    JSContextRef ctx, JSObjectRef object, JSStringRef propertyName);
typedef JSValueRef (*JSObjectGetPropertyCallback)(
    JSContextRef ctx, JSObjectRef object, JSStringRef propertyName, JSValueRef *exception);
typedef bool (*JSObjectSetPropertyCallback)(JSContextRef ctx, JSObjectRef object,
    JSStringRef propertyName, JSValueRef value, JSValueRef *exception);
typedef bool (*JSObjectDeletePropertyCallback)(
    JSContextRef ctx, JSObjectRef object, JSStringRef propertyName, JSValueRef *exception);
/* Adds the names that getProperty serves. Static and stored ones are listed without it. */
typedef void (*JSObjectGetPropertyNamesCallback)(
    JSContextRef ctx, JSObjectRef object, JSPropertyNameAccumulatorRef propertyNames);
typedef JSValueRef (*JSObjectCallAsFunctionCallback)(JSContextRef ctx, JSObjectRef function,
    JSObjectRef thisObject, size_t argumentCount, const JSValueRef arguments[],
    JSValueRef *exception);
typedef JSObjectRef (*JSObjectCallAsConstructorCallback)(JSContextRef ctx, JSObjectRef constructor,
    size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);
typedef bool (*JSObjectHasInstanceCallback)(
    JSContextRef ctx, JSObjectRef constructor, JSValueRef possibleInstance, JSValueRef *exception);
/* `type` is kJSTypeNumber or kJSTypeString. */
typedef JSValueRef (*JSObjectConvertToTypeCallback)(
    JSContextRef ctx, JSObjectRef object, JSType type, JSValueRef *exception);

typedef struct {
    const char *name;
    JSObjectGetPropertyCallback getProperty;
    JSObjectSetPropertyCallback setProperty;
    JSPropertyAttributes attributes;
} JSStaticValue;

typedef struct {
    const char *name;
    JSObjectCallAsFunctionCallback callAsFunction;
    JSPropertyAttributes attributes;
} JSStaticFunction;

/* Any field may be zero. Names are UTF-8, and each table ends with a row whose name is NULL. */
typedef struct {
    int version; /* Zero. */
    JSClassAttributes attributes;
    const char *className;
    JSClassRef parentClass;
    const JSStaticValue *staticValues;
    const JSStaticFunction *staticFunctions;
    JSObjectInitializeCallback initialize;
    JSObjectFinalizeCallback finalize;
    JSObjectHasPropertyCallback hasProperty;
    JSObjectGetPropertyCallback getProperty;
    JSObjectSetPropertyCallback setProperty;
    JSObjectDeletePropertyCallback deleteProperty;
    JSObjectGetPropertyNamesCallback getPropertyNames;
    JSObjectCallAsFunctionCallback callAsFunction;
    JSObjectCallAsConstructorCallback callAsConstructor;
    JSObjectHasInstanceCallback hasInstance;
    JSObjectConvertToTypeCallback convertToType;
} JSClassDefinition;

JS_EXPORT extern const JSClassDefinition kJSClassDefinitionEmpty;

/* Copies the definition and its tables. A class serves any group, and its objects keep it alive. */
JS_EXPORT JSClassRef JSClassCreate(const JSClassDefinition *definition);
JS_EXPORT JSClassRef JSClassRetain(JSClassRef jsClass);
JS_EXPORT void JSClassRelease(JSClassRef jsClass);

/* Making objects */

/* With no class it makes a plain object, which has no room for `data`. */
JS_EXPORT JSObjectRef JSObjectMake(JSContextRef ctx, JSClassRef jsClass, void *data);
/* A NULL `name` means "anonymous". */
JS_EXPORT JSObjectRef JSObjectMakeFunctionWithCallback(
    JSContextRef ctx, JSStringRef name, JSObjectCallAsFunctionCallback callAsFunction);
/* Its `prototype` is the class's. With no callback, `new` makes an object of the class. */
JS_EXPORT JSObjectRef JSObjectMakeConstructor(
    JSContextRef ctx, JSClassRef jsClass, JSObjectCallAsConstructorCallback callAsConstructor);
/* The arguments are the elements, even if there is only one. */
JS_EXPORT JSObjectRef JSObjectMakeArray(
    JSContextRef ctx, size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);
/* As new Date, new Error and new RegExp do. */
JS_EXPORT JSObjectRef JSObjectMakeDate(
    JSContextRef ctx, size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);
JS_EXPORT JSObjectRef JSObjectMakeError(
    JSContextRef ctx, size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);
JS_EXPORT JSObjectRef JSObjectMakeRegExp(
    JSContextRef ctx, size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);
/* A pending promise, and the functions that settle it. */
JS_EXPORT JSObjectRef JSObjectMakeDeferredPromise(
    JSContextRef ctx, JSObjectRef *resolve, JSObjectRef *reject, JSValueRef *exception);
/* As new Function does, but with a name and a place. */
JS_EXPORT JSObjectRef JSObjectMakeFunction(JSContextRef ctx, JSStringRef name,
    unsigned parameterCount, const JSStringRef parameterNames[], JSStringRef body,
    JSStringRef sourceURL, int startingLineNumber, JSValueRef *exception);

JS_EXPORT JSValueRef JSObjectGetPrototype(JSContextRef ctx, JSObjectRef object);
/* Anything but an object means null. */
JS_EXPORT void JSObjectSetPrototype(JSContextRef ctx, JSObjectRef object, JSValueRef value);

/*
 * Properties, by name, by any value as a key, and by index. A get that throws returns NULL. A
 * set that is refused throws nothing. `attributes` count only if the name is neither own nor
 * inherited.
 */

JS_EXPORT bool JSObjectHasProperty(JSContextRef ctx, JSObjectRef object, JSStringRef propertyName);
JS_EXPORT JSValueRef JSObjectGetProperty(
    JSContextRef ctx, JSObjectRef object, JSStringRef propertyName, JSValueRef *exception);
JS_EXPORT void JSObjectSetProperty(JSContextRef ctx, JSObjectRef object, JSStringRef propertyName,
    JSValueRef value, JSPropertyAttributes attributes, JSValueRef *exception);
JS_EXPORT bool JSObjectDeleteProperty(
    JSContextRef ctx, JSObjectRef object, JSStringRef propertyName, JSValueRef *exception);
JS_EXPORT bool JSObjectHasPropertyForKey(
    JSContextRef ctx, JSObjectRef object, JSValueRef propertyKey, JSValueRef *exception);
JS_EXPORT JSValueRef JSObjectGetPropertyForKey(
    JSContextRef ctx, JSObjectRef object, JSValueRef propertyKey, JSValueRef *exception);
JS_EXPORT void JSObjectSetPropertyForKey(JSContextRef ctx, JSObjectRef object,
    JSValueRef propertyKey, JSValueRef value, JSPropertyAttributes attributes,
    JSValueRef *exception);
JS_EXPORT bool JSObjectDeletePropertyForKey(
    JSContextRef ctx, JSObjectRef object, JSValueRef propertyKey, JSValueRef *exception);
JS_EXPORT JSValueRef JSObjectGetPropertyAtIndex(
    JSContextRef ctx, JSObjectRef object, unsigned propertyIndex, JSValueRef *exception);
JS_EXPORT void JSObjectSetPropertyAtIndex(JSContextRef ctx, JSObjectRef object,
    unsigned propertyIndex, JSValueRef value, JSValueRef *exception);

/* Only an object with a class has private data; for others these return NULL and false. */
JS_EXPORT void *JSObjectGetPrivate(JSObjectRef object);
JS_EXPORT bool JSObjectSetPrivate(JSObjectRef object, void *data);

/* Calls. An object of the wrong kind gives NULL with no exception. A NULL `this` is the global. */

JS_EXPORT bool JSObjectIsFunction(JSContextRef ctx, JSObjectRef object);
JS_EXPORT JSValueRef JSObjectCallAsFunction(JSContextRef ctx, JSObjectRef object,
    JSObjectRef thisObject, size_t argumentCount, const JSValueRef arguments[],
    JSValueRef *exception);
JS_EXPORT bool JSObjectIsConstructor(JSContextRef ctx, JSObjectRef object);
JS_EXPORT JSObjectRef JSObjectCallAsConstructor(JSContextRef ctx, JSObjectRef object,
    size_t argumentCount, const JSValueRef arguments[], JSValueRef *exception);

/* The names that for-in would visit, inherited ones too. The array owns its strings. */
JS_EXPORT JSPropertyNameArrayRef JSObjectCopyPropertyNames(JSContextRef ctx, JSObjectRef object);
JS_EXPORT JSPropertyNameArrayRef JSPropertyNameArrayRetain(JSPropertyNameArrayRef array);
JS_EXPORT void JSPropertyNameArrayRelease(JSPropertyNameArrayRef array);
JS_EXPORT size_t JSPropertyNameArrayGetCount(JSPropertyNameArrayRef array);
JS_EXPORT JSStringRef JSPropertyNameArrayGetNameAtIndex(JSPropertyNameArrayRef array, size_t index);

/* For a getPropertyNames callback. */
JS_EXPORT void JSPropertyNameAccumulatorAddName(
    JSPropertyNameAccumulatorRef accumulator, JSStringRef propertyName);

#ifdef __cplusplus
}
#endif

#endif
