/* The whole of the API that is compatible with JavaScriptCore. */
#ifndef SKIPJACK_JAVA_SCRIPT_H
#define SKIPJACK_JAVA_SCRIPT_H

#include <JavaScriptCore/JSBase.h>
#include <JavaScriptCore/JSContextRef.h>
#include <JavaScriptCore/JSObjectRef.h>
#include <JavaScriptCore/JSStringRef.h>
#include <JavaScriptCore/JSTypedArray.h>
#include <JavaScriptCore/JSValueRef.h>

#endif
