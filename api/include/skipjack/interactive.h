/* For hosts that people type into: showing values and errors, and running and completing input. */
#ifndef SKIPJACK_INTERACTIVE_H
#define SKIPJACK_INTERACTIVE_H

#include <JavaScriptCore/JavaScript.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    kSJDescriptionPlain = 0,
    kSJDescriptionColored = 1 << 0, /* With a terminal's colour codes. */
    kSJDescriptionOneLine = 1 << 1 /* And so without an error's frames. */
};
typedef unsigned SJDescriptionOptions;

/*
 * Describes a value as console.dir does, in NUL-terminated UTF-8 that you pass to free(). It runs
 * no getter, proxy trap or toString, and spells out the value's control characters. Returns NULL
 * for lack of memory or stack, or if the call is stopped.
 */
JS_EXPORT char *SJValueCopyDescription(
    JSContextRef context, JSValueRef value, SJDescriptionOptions options, JSValueRef *exception);

typedef struct {
    JSStringRef url; /* NULL if the script has none. */
    JSStringRef text; /* The whole line, without its end. */
    unsigned line, column; /* From one. Columns count UTF-16 code units. */
} SJSourceLine;

/*
 * Finds where an error was made, or where a syntax error lies. For any other value it knows only
 * the group's latest `throw` statement, and only for a while. Returns false if it does not know;
 * otherwise the strings are yours to release.
 */
JS_EXPORT bool SJExceptionCopySourceLine(
    JSContextRef context, JSValueRef exception, SJSourceLine *line);

typedef enum {
    kSJInputStatusFailed, /* The result is the exception. */
    kSJInputStatusIncomplete, /* More lines may mend it. Nothing ran; the result is the error. */
    kSJInputStatusDone, /* The result is its value. */
    kSJInputStatusAwaiting /* The result is a promise of its value. */
} SJInputStatus;

/*
 * Runs what someone has typed, as a script with three differences. It may use `await` at its top
 * level. Text in braces is an object if it can be. If it fails, the `let`, `const` and `class`
 * declarations that it never reached are withdrawn, so that they can be typed again.
 */
JS_EXPORT SJInputStatus SJEvaluateInput(
    JSContextRef context, JSStringRef input, JSStringRef url, int firstLine, JSValueRef *result);

/*
 * Takes the text before the cursor. If it ends in a name or a chain such as `a.b.c`, gives a sorted
 * array of the globals or properties that the last name could become; otherwise an empty one. It
 * runs no script, so a chain ends at a getter or a proxy. `typedLength` receives how many code
 * units of each name are there already. Returns NULL for lack of memory.
 */
JS_EXPORT JSObjectRef SJCompleteInput(JSContextRef context, JSStringRef input, size_t *typedLength);

#ifdef __cplusplus
}
#endif

#endif
