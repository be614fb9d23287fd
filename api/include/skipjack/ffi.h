/* Calling plain C functions from scripts: those that the host offers, and whole libraries. */
#ifndef SKIPJACK_FFI_H
#define SKIPJACK_FFI_H

#include <JavaScriptCore/JavaScript.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Any C function, cast to this type. */
typedef void (*SJFunctionPointer)(void);

/*
 * Makes a function object that checks and unboxes its arguments, calls `function` with them, and
 * boxes the result. `signature` spells the C prototype, result first, as in "f64(f64, i32)":
 *
 *   i8 u8 i16 u16 i32 u32 f32 f64   a number
 *   i64 u64 isize usize             a BigInt; a safe integer is accepted too
 *   bool                            a boolean
 *   cstring                         const char *, in UTF-8: a string or null
 *   buffer                          the bytes of an ArrayBuffer or of a view, or null
 *   pointer function                an address as a BigInt, or null
 *   {f32, f32}                      a struct by value, with those fields
 *   value                           JSValueRef: anything; a NULL result is undefined
 *   void                            no result
 *   ...                             the parameters after it are variadic
 *
 * These parameters take no argument from the script:
 *
 *   data        void *: the `data` given here
 *   context     JSContextRef
 *   this        JSValueRef
 *   exception   JSValueRef *: store a value there to throw it
 *
 * Strings and buffers are lent for the length of the call. A wrong or missing argument throws in
 * the script and `function` is not called. The script chooses every `pointer` and the size of every
 * `buffer`, so offer untrusted scripts `value` instead.
 *
 * `name` is UTF-8 and may be NULL. For a malformed signature this returns NULL, and stores an error
 * in `exception` unless that is NULL.
 */
JS_EXPORT JSObjectRef SJObjectMakeTypedFunction(JSContextRef context, const char *name,
    const char *signature, SJFunctionPointer function, void *data, JSValueRef *exception);

/*
 * Defines the global `FFI`, with which the context's scripts can load any library, call any
 * function in it and touch any memory: they can do all that the process can. Returns false if the
 * global object refuses the property.
 */
JS_EXPORT bool SJContextEnableFFI(JSContextRef context);

#ifdef __cplusplus
}
#endif

#endif
