// What conformance tests ask of a host, and no real host needs. Only the shell links these.
#pragma once

#include <skipjack/skipjack.h>

// JSEvaluateScript, as if the text began with "use strict".
JSValueRef test_evaluate_strict_script(
    JSContextRef context, JSStringRef source, JSStringRef url, JSValueRef *exception);

// SJContextRunJobs, even while a script is running.
bool test_drain_jobs(JSContextRef context, JSValueRef *exception);

// Lets go of the targets that WeakRefs keep until the running job ends.
void test_clear_kept_objects(JSContextRef context);

// Keeps a script function from being inlined. It ignores any other value.
void test_forbid_inlining(JSContextRef context, JSValueRef function);

// The context keeps its $262 alive. It is NULL until it is set.
JSObjectRef test_get_host(JSContextRef context);
void test_set_host(JSContextRef context, JSObjectRef host);

bool test_detach_array_buffer(JSContextRef context, JSValueRef buffer, JSValueRef *exception);

// ECMA-262 #sec-IsHTMLDDA-internal-slot, as document.all has it. Calling it gives null.
// It is made when the property is first read, since optimized code is faster while there is none.
void test_define_undetectable(JSContextRef context, JSObjectRef object, JSStringRef name);

// A counted reference to a SharedArrayBuffer's memory, through which another group can share it.
typedef struct SharedMemory SharedMemory;

SharedMemory *test_shared_memory_export(
    JSContextRef context, JSValueRef buffer, JSValueRef *exception);
JSObjectRef test_shared_memory_import(
    JSContextRef context, SharedMemory *memory, JSValueRef *exception);
void test_shared_memory_release(SharedMemory *memory);
