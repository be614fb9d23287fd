/*
 * Skipjack's own API: control over what scripts may take and reach. It adds to
 * <JavaScriptCore/JavaScript.h>, on the same handles and with the same rules:
 *
 *   - What "Create" or "Copy" returns is yours to release.
 *   - An `exception` argument may be NULL, and is left alone on success.
 *   - Any thread may call any function. So may a fiber, once its stack is registered.
 *
 * A new context reaches no file, process or library. It has only what you give it.
 */
#ifndef SKIPJACK_SKIPJACK_H
#define SKIPJACK_SKIPJACK_H

#include <JavaScriptCore/JavaScript.h>
#include <skipjack/debugger.h>
#include <skipjack/ffi.h>
#include <skipjack/interactive.h>
#include <skipjack/web.h>

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library's, as in "1.2.3". The string is static. */
JS_EXPORT const char *SJGetVersion(void);

/* ---- Globals --------------------------------------------------------------------------------- */

typedef struct {
    const char *name; /* UTF-8, and not an array index. */
    JSObjectCallAsFunctionCallback function;
    /*
     * If `function` is NULL: returns the value, or NULL for lack of memory. It may make values and
     * set their properties, but must run no script.
     */
    JSValueRef (*make)(JSContextRef context);
} SJGlobal;

/*
 * Defines globals as the built-in ones are: writable, configurable, not enumerable, and made only
 * when they are first touched. The array is copied. Returns false if the global object refuses one.
 */
JS_EXPORT bool SJContextDefineGlobals(JSContextRef context, const SJGlobal *globals, size_t count);

/* ---- Text ------------------------------------------------------------------------------------ */

/*
 * Makes a string from `size` bytes of UTF-8, which may include NULs. Malformed bytes become U+FFFD;
 * `validSize`, unless NULL, receives the offset of the first, or `size` if there is none. Returns
 * NULL if the text is too long or there is no memory.
 */
JS_EXPORT JSStringRef SJStringCreateWithUTF8(const char *bytes, size_t size, size_t *validSize);

typedef enum {
    kSJSourceKindScript,
    kSJSourceKindModule,
    kSJSourceKindInput /* As SJEvaluateInput takes it. */
} SJSourceKind;

/*
 * Malformed UTF-8 does no harm in a comment. This returns the offset of the first malformed byte
 * that is anywhere else in the source, or `size` if the text from SJStringCreateWithUTF8 is safe to
 * evaluate: it then either means what its author wrote or has a syntax error. It runs nothing.
 */
JS_EXPORT size_t SJSourceFindMalformedUTF8(
    JSContextRef context, const char *bytes, size_t size, SJSourceKind kind);

/*
 * Converts a value as `${value}` would, to NUL-terminated UTF-8 that you pass to free(). A lone
 * surrogate becomes U+FFFD. `size`, unless NULL, receives the length in bytes. Returns NULL if the
 * conversion throws.
 */
JS_EXPORT char *SJValueCopyUTF8(
    JSContextRef context, JSValueRef value, size_t *size, JSValueRef *exception);

/* ---- Limits ------------------------------------------------------------------------------------
 *
 * Each of these stops the group's running script: no `catch`, `finally` or promise handler sees the
 * stop, and your outermost call fails with an exception that SJContextGetStopReason explains. Jobs
 * that were waiting are dropped. The group and its contexts can be used again at once.
 */

typedef enum {
    kSJStopReasonNone, /* An ordinary exception. */
    kSJStopReasonInterrupt,
    kSJStopReasonTimeLimit,
    kSJStopReasonMemoryLimit /* The group's, or the system's. */
} SJStopReason;

/*
 * Limits what the group keeps alive: objects, strings, BigInts, buffers, parsed scripts and machine
 * code. Garbage does not count. A script may pass the limit by an eighth before it is stopped; one
 * request that cannot fit stops it before any memory is taken. Zero removes the limit. Returns
 * false if there is no memory.
 */
JS_EXPORT bool SJContextGroupSetMemoryLimit(JSContextGroupRef group, size_t bytes);

/*
 * Limits the real time of each outermost call, with the callbacks and jobs that it runs. Waiting
 * for other groups' collections does not count. Zero removes the limit. One thread serves all the
 * limits in the process; returns false if it cannot start.
 */
JS_EXPORT bool SJContextGroupSetTimeLimit(JSContextGroupRef group, double seconds);

/*
 * Stops the calls that are in progress in the group, on every thread and fiber; with none, it has
 * no effect. It never blocks, and is safe in a signal handler. The group must stay alive until it
 * returns.
 */
JS_EXPORT void SJContextGroupInterrupt(JSContextGroupRef group);

/* Tells a stop from an exception that a script threw, however alike they look. */
JS_EXPORT SJStopReason SJContextGetStopReason(JSContextRef context, JSValueRef exception);

/* ---- Fibers ------------------------------------------------------------------------------------
 *
 * Scripts can run on stacks of your own, as from makecontext or a coroutine library. A callback may
 * switch to any other fiber, and its own may go on later, on any thread. Only finalizers,
 * deallocators, SJGlobal's `make`, and the log and time limit callbacks must not switch.
 *
 * On a stack that is neither registered nor the thread's own, making a group or a context returns
 * NULL. Other calls fail with a string that JSValueToStringCopy and SJValueCopyUTF8 can read there.
 */

/*
 * Makes a stack known to all groups, before the first call on it. Leave out any guard page. Returns
 * false if it is smaller than 128 KB or overlaps a registered one, or if there is no memory.
 */
JS_EXPORT bool SJRegisterStack(void *lowest, size_t size);

/*
 * Call this before you free or overwrite the stack. Its variables then keep no value alive. If it
 * is suspended in a callback, its calls are dropped and it must never go on; this waits for its
 * turn in their groups. Returns false if no registered stack starts there, or from inside a
 * callback on that stack.
 */
JS_EXPORT bool SJUnregisterStack(void *lowest);

/* ---- Avoiding pauses ------------------------------------------------------------------------- */

/*
 * Between these two, the group starts no collection and compiles no machine code; hot code stays
 * interpreted and the heap grows instead. They nest. Other groups go on collecting, which needs
 * this one for a moment: between its calls if possible, or else inside one that runs for 100 ms.
 */
JS_EXPORT void SJContextGroupBeginDeferringWork(JSContextGroupRef group);
JS_EXPORT void SJContextGroupEndDeferringWork(JSContextGroupRef group);

/*
 * For idle time, even between the two calls above. It does or starts a collection that is nearly
 * due, which cannot be cut short, then compiles what the group put off until `seconds` have passed.
 * Returns true if there is more to do.
 */
JS_EXPORT bool SJContextRunDeferredWork(JSContextRef context, double seconds);

/* ---- Jobs and promises ----------------------------------------------------------------------- */

/*
 * Jobs (promise reactions, and the steps of loading a module) run just before each outermost call
 * returns. With `false`, they run only in SJContextRunJobs.
 *
 * A job can throw, as a callback of queueMicrotask or of a FinalizationRegistry may. The first
 * exception of an automatic job fails JSEvaluateScript, JSObjectCallAsFunction,
 * JSObjectCallAsConstructor or SJContextRunNextTimer, if that has an `exception` argument and has
 * not failed already. Any other waits for SJContextRunJobs; up to 100 can wait.
 */
JS_EXPORT void SJContextGroupSetRunsJobsAutomatically(JSContextGroupRef group, bool automatically);

/* Whether SJContextRunJobs has a job to run or an exception to give. */
JS_EXPORT bool SJContextGroupHasJobs(JSContextGroupRef group);

/*
 * Runs the jobs of the context's whole group until none is left. Returns false if one throws, or if
 * the exception of an earlier one was waiting; the rest then stay queued, unless jobs run
 * automatically. From inside a callback it runs nothing.
 */
JS_EXPORT bool SJContextRunJobs(JSContextRef context, JSValueRef *exception);

/*
 * For event loops whose scripts use Atomics.waitAsync. Blocks, holding the group, until such a wait
 * ends or `seconds` have passed; the promises of all that have ended are then fulfilled. Returns
 * false at once if there is no wait that could end.
 */
JS_EXPORT bool SJContextSettleAsyncWaits(JSContextRef context, double seconds);

typedef enum {
    kSJPromiseStateNone, /* The value is not a promise. */
    kSJPromiseStatePending,
    kSJPromiseStateFulfilled,
    kSJPromiseStateRejected
} SJPromiseState;

/* Runs no script. Once the promise has settled, `result`, unless NULL, gets its value or reason. */
JS_EXPORT SJPromiseState SJValueGetPromiseState(
    JSContextRef context, JSValueRef value, JSValueRef *result);

/* ---- Modules -----------------------------------------------------------------------------------
 *
 * A context runs the module of each name once. Names are yours to choose: paths, URLs or keys.
 */

/* The engine's wish for one module's text. */
typedef struct OpaqueSJModuleRequest *SJModuleRequestRef;

typedef struct {
    /*
     * Returns the name of the module that a specifier means, which the engine releases; or sets the
     * exception. `referrer` is the importing module's name or script's URL, and may be NULL. If
     * this function is NULL, specifiers are names.
     */
    JSStringRef (*resolve)(JSContextRef context, JSStringRef specifier, JSStringRef referrer,
        void *data, JSValueRef *exception);

    /*
     * Must answer the request exactly once: before returning, or later from any thread. Until then
     * the request keeps the context alive.
     */
    void (*load)(JSContextRef context, JSStringRef name, SJModuleRequestRef request, void *data);

    /* Fills in a module's `import.meta` when it is first used. May be NULL. */
    void (*initializeImportMeta)(JSContextRef context, JSStringRef name, JSObjectRef meta,
        void *data, JSValueRef *exception);
} SJModuleLoader;

/* Copies the loader. With none, as at first, only the modules that you define can be imported. */
JS_EXPORT void SJContextSetModuleLoader(
    JSContextRef context, const SJModuleLoader *loader, void *data);

/* Whether the import asked for the type "json". */
JS_EXPORT bool SJModuleRequestWantsJSON(SJModuleRequestRef request);

/* The three answers. Each ends the request. The text is JSON if the import asked for that type. */
JS_EXPORT void SJModuleRequestProvideSource(SJModuleRequestRef request, JSStringRef source);
JS_EXPORT void SJModuleRequestProvideExports(SJModuleRequestRef request, JSObjectRef exports);
JS_EXPORT void SJModuleRequestFail(SJModuleRequestRef request, JSValueRef error);

/*
 * Defines a native module, which exports the present values of the object's own enumerable
 * properties. A specifier equal to the name means this module, and the loader is not asked. Fails
 * if the name is taken.
 */
JS_EXPORT bool SJContextDefineModule(
    JSContextRef context, JSStringRef name, JSObjectRef exports, JSValueRef *exception);

/*
 * Runs `source` as the module of that name, unless the context has one already. Returns a promise
 * that is fulfilled when the module has finished, and rejected if it or an import fails; look at
 * it, for nothing else reports the failure. Returns NULL only if the call is stopped.
 */
JS_EXPORT JSObjectRef SJEvaluateModule(
    JSContextRef context, JSStringRef source, JSStringRef name, JSValueRef *exception);

/* The same for `import(specifier)`, with no referrer. The promise gives the module's namespace. */
JS_EXPORT JSObjectRef SJImportModule(
    JSContextRef context, JSStringRef specifier, JSValueRef *exception);

/*
 * Lists the context's modules that are paused at a top-level `await`, from index zero until it
 * returns false. If no job, timer or event of yours is left, they will never finish. The line's URL
 * is the module's name, and its strings are yours to release. Each call looks through all the
 * modules.
 */
JS_EXPORT bool SJContextCopyAwaitingLine(JSContextRef context, size_t index, SJSourceLine *line);

/*
 * For reloading, or retrying after a failure: the next import of the name loads it afresh. Those
 * who have imported it keep the old one. Returns whether there was such a module.
 */
JS_EXPORT bool SJContextForgetModule(JSContextRef context, JSStringRef name);

/* ---- Options --------------------------------------------------------------------------------- */

typedef enum {
    kSJOptionStatusSet,
    kSJOptionStatusUnknownName,
    kSJOptionStatusBadValue
} SJOptionStatus;

/*
 * Takes "name=value" as the shell does, such as "useJIT=0" or "forceEagerCompilation=true". Code
 * that has run already may keep the old setting.
 */
JS_EXPORT SJOptionStatus SJContextGroupSetOption(JSContextGroupRef group, const char *setting);

/* The present value, as a static string; NULL if there is no such option. */
JS_EXPORT const char *SJContextGroupGetOption(JSContextGroupRef group, const char *name);

typedef struct {
    const char *name;
    const char *otherName; /* NULL for most. */
    const char *defaultValue;
    const char *description;
} SJOptionInfo;

/* Lists the options, from index zero until it returns false. The strings are static. */
JS_EXPORT bool SJGetOptionInfo(size_t index, SJOptionInfo *info);

/* Receives what the dump and report options write, as UTF-8. It must not call into the group. */
typedef void (*SJLogCallback)(const char *text, void *data);
JS_EXPORT void SJContextGroupSetLogCallback(
    JSContextGroupRef group, SJLogCallback callback, void *data);

/* ---- Statistics ------------------------------------------------------------------------------ */

typedef enum {
    /* Each of these three walks what the group keeps alive, but collects nothing. */
    kSJStatisticLiveBytes, /* What the memory limit is compared with. */
    kSJStatisticLiveExternalBytes, /* The part of that outside the collected heap. */
    kSJStatisticLiveBlockCount, /* Objects, strings, and the engine's own records. */

    /* These cost nothing. */
    kSJStatisticMemoryLimit,
    kSJStatisticMachineCodeBytes,
    kSJStatisticProcessHeapBytes, /* For all groups, with garbage and free room. */
    kSJStatisticProcessCollectionCount,

    /* These count only under the option verifyJIT, which logs each mismatch. */
    kSJStatisticVerifierExecutedBytecodes, /* By compiled code. */
    kSJStatisticVerifierComparedBytecodes, /* Those of them that the interpreter replayed. */
    kSJStatisticVerifierMismatches,
    kSJStatisticMissedWriteBarriers /* Only under the option verifyHeap, which logs the first few.
                                     */
} SJStatistic;

/* Returns zero for a statistic that this version does not know. */
JS_EXPORT uint64_t SJContextGroupGetStatistic(JSContextGroupRef group, SJStatistic statistic);

#ifdef __cplusplus
}
#endif

#endif
