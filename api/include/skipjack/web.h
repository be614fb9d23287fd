/* The globals that scripts know from the web: a console, timers, text encoding and cloning. */
#ifndef SKIPJACK_WEB_H
#define SKIPJACK_WEB_H

#include <JavaScriptCore/JavaScript.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    kSJConsoleLevelDebug,
    kSJConsoleLevelLog, /* Also dir, table and group. */
    kSJConsoleLevelInfo, /* Also count and time. */
    kSJConsoleLevelWarning,
    kSJConsoleLevelError /* Also assert and trace. */
} SJConsoleLevel;

typedef struct {
    /*
     * Receives what one call of a console method has to say: `size` bytes of UTF-8 that end with a
     * line feed, then a NUL. They last until it returns. It may set the exception, to throw.
     */
    void (*write)(JSContextRef context, SJConsoleLevel level, const char *text, size_t size,
        void *data, JSValueRef *exception);

    /* Whether the next message may hold a terminal's colour codes. NULL means never. */
    bool (*wantsColor)(SJConsoleLevel level, void *data);
} SJConsole;

/*
 * Gives the context's scripts setTimeout, setInterval, clearTimeout, clearInterval, queueMicrotask,
 * structuredClone, TextEncoder, TextDecoder, atob, btoa, and performance with the classes of its
 * entries, each made when it is first touched, and sends their `console` to yours, which is copied.
 * With NULL the console stays silent. None of them reaches a file or a process. Returns false if
 * the global object refuses one.
 */
JS_EXPORT bool SJContextEnableWebGlobals(
    JSContextRef context, const SJConsole *console, void *data);

/*
 * Timers, like jobs, belong to the group, and keep their context's scripts alive. No thread waits
 * for them: your event loop does. This returns the seconds until the first is due, which is zero if
 * it is due now and infinity if none is set.
 */
JS_EXPORT double SJContextGroupGetTimerDelay(JSContextGroupRef group);

/*
 * Calls the group's first timer if it is due, and never waits. Returns false if that throws or is
 * stopped; other timers stay set, and so does an interval. From inside a callback it runs nothing.
 */
JS_EXPORT bool SJContextRunNextTimer(JSContextRef context, JSValueRef *exception);

/* Clears the timers that this context's scripts have set. */
JS_EXPORT void SJContextClearTimers(JSContextRef context);

#ifdef __cplusplus
}
#endif

#endif
