/*
 * A debugger for a context group: breakpoints, stepping, and looking into paused frames. It follows
 * the rules of <skipjack/skipjack.h>, which includes it.
 *
 * A group costs nothing extra until a debugger is attached. While one is, all its code is
 * interpreted. Without one, the functions below do nothing and return zero, false or NULL.
 */
#ifndef SKIPJACK_DEBUGGER_H
#define SKIPJACK_DEBUGGER_H

#include <JavaScriptCore/JavaScript.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Pausing --------------------------------------------------------------------------------- */

typedef enum {
    kSJPauseReasonStep,
    kSJPauseReasonBreakpoint,
    kSJPauseReasonDebuggerStatement,
    kSJPauseReasonException,
    kSJPauseReasonRequest
} SJPauseReason;

typedef struct {
    SJPauseReason reason;
    unsigned breakpoint; /* Its id, or zero. */
    /* What was thrown; or after a step out of a call, what the call gave; or NULL. */
    JSValueRef value;
} SJPause;

/* A step starts from the innermost frame. It follows its function across `await`. */
typedef enum {
    kSJResumeModeContinue,
    kSJResumeModeStepIn, /* To the next statement that runs. */
    kSJResumeModeStepOver, /* Likewise, but not into a call. */
    kSJResumeModeStepOut /* To the caller, just after the call. */
} SJResumeMode;

/*
 * Runs on the script's thread, and the script stays paused until it returns. Meanwhile any thread
 * may use the group, and nothing that it runs pauses. `context` is the innermost frame's.
 */
typedef SJResumeMode (*SJPauseCallback)(JSContextRef context, const SJPause *pause, void *data);

/*
 * At any time, even from a callback: the functions on the stack can be debugged at once. Returns
 * false if the group has a debugger already.
 */
JS_EXPORT bool SJDebuggerAttach(JSContextGroupRef group, SJPauseCallback callback, void *data);

/* Forgets the breakpoints and settings, and lets compiled code run again. Allowed during a pause.
 */
JS_EXPORT void SJDebuggerDetach(JSContextGroupRef group);

/*
 * Pauses at the next statement that runs, now or in a later call. It never blocks, and is safe in a
 * signal handler. The debugger must stay attached until it returns.
 */
JS_EXPORT void SJDebuggerRequestPause(JSContextGroupRef group);

typedef enum {
    kSJPauseOnNoExceptions, /* At first. */
    kSJPauseOnUncaughtExceptions, /* Those that no `catch` clause on the stack is waiting for. */
    kSJPauseOnAllExceptions
} SJPauseOnExceptions;

/* The pause comes where the exception is thrown, before any frame is left. */
JS_EXPORT void SJDebuggerSetPauseOnExceptions(JSContextGroupRef group, SJPauseOnExceptions mode);

/* ---- Breakpoints ----------------------------------------------------------------------------- */

/* Both count from one, and a column counts UTF-16 code units. */
typedef struct {
    unsigned line, column;
} SJSourcePosition;

/*
 * Sets a breakpoint in each of the group's scripts and modules, loaded now or later, whose URL is
 * `url` or ends with a slash and `url`. It goes on the first statement that starts at or after the
 * position. With a `condition`, which may be NULL, it pauses only if that is true in the frame, or
 * throws. Returns an id, or zero if there is no memory or the line is zero.
 */
JS_EXPORT unsigned SJDebuggerAddBreakpoint(
    JSContextRef context, JSStringRef url, SJSourcePosition position, JSStringRef condition);

/* Where it last found a statement. Returns false until it has, and for an unknown id. */
JS_EXPORT bool SJDebuggerGetBreakpointPosition(
    JSContextRef context, unsigned breakpoint, SJSourcePosition *position);

JS_EXPORT bool SJDebuggerRemoveBreakpoint(JSContextRef context, unsigned breakpoint);

/* ---- Frames ------------------------------------------------------------------------------------
 *
 * These work during a pause. Frame zero is the innermost; built-ins and your callbacks have none.
 * Values are safe from collection while they are on your stack, as elsewhere.
 */

typedef struct {
    JSValueRef function; /* NULL at the top level of a script, a module or an eval. */
    JSValueRef name; /* A string, which may be empty. */
    JSValueRef url; /* A string, or NULL if the script has none. */
    JSValueRef source; /* A string: the script's whole text. */
    unsigned firstLine; /* The number of that text's first line. */
    SJSourcePosition position;
} SJFrameInfo;

/* Returns false past the outermost frame. Going through them in order takes linear time. */
JS_EXPORT bool SJDebuggerGetFrame(JSContextRef context, size_t frame, SJFrameInfo *info);

typedef enum {
    kSJVariableScopeLocal, /* Of the function, or of a block in it. */
    kSJVariableScopeClosure,
    kSJVariableScopeModule,
    kSJVariableScopeGlobal /* Only those that the frame's own script declares. */
} SJVariableScope;

typedef struct {
    JSValueRef name; /* A string. */
    JSValueRef value; /* NULL if it has none yet, or none that was kept. */
    SJVariableScope scope;
    bool isConstant;
} SJVariableInfo;

typedef void (*SJVariableCallback)(JSContextRef context, const SJVariableInfo *info, void *data);

/*
 * Lists "this" and then the variables that the frame can see, the innermost first. It runs no
 * script. Returns false if there is no such frame, or no memory.
 */
JS_EXPORT bool SJDebuggerListVariables(
    JSContextRef context, size_t frame, SJVariableCallback callback, void *data);

/*
 * Runs the text as a direct `eval` at the frame's position would, so assignments take effect.
 * Returns NULL and sets the exception if it throws, or if there is no such frame.
 */
JS_EXPORT JSValueRef SJDebuggerEvaluate(
    JSContextRef context, size_t frame, JSStringRef source, JSValueRef *exception);

#ifdef __cplusplus
}
#endif

#endif
