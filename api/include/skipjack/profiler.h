/*
 * Seeing where a group's scripts spend their time. Neither tool costs anything while it is off.
 * Each may be started and stopped at any time, from a callback too; doing so discards the group's
 * machine code, and what is still hot is compiled again.
 *
 * Listings, the tier log and the map for Linux perf are options: give SJContextGroupSetOption
 * "dumpBytecode=1", "dumpDisassembly=1", "logTiers=1" or "perfMap=1". The first three write to the
 * callback of SJContextGroupSetLogCallback.
 */
#ifndef SKIPJACK_PROFILER_H
#define SKIPJACK_PROFILER_H

#include <skipjack/skipjack.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Sampling -------------------------------------------------------------------------------- */

/* It never changes, and outlives its group. */
typedef struct OpaqueSJProfile *SJProfileRef;

/*
 * Takes a sample of the stack each time the thread that last called into the group has used
 * `seconds` of CPU time, or at the kernel's next tick after that. Zero means a millisecond.
 *
 * The first use installs a handler for SIGPROF, which passes other timers' signals to the one it
 * replaced; and each sampled thread has that signal unblocked. A thread that sleeps gets none.
 *
 * Returns false if the group is being sampled already, `seconds` is not from 0 to 60, 64 other
 * groups are being sampled, or the system refuses a timer or memory.
 */
JS_EXPORT bool SJContextGroupStartSampling(JSContextGroupRef group, double seconds);

/* Returns the profile, which is yours to release; or NULL if the group was not being sampled. */
JS_EXPORT SJProfileRef SJContextGroupStopSampling(JSContextGroupRef group);

JS_EXPORT uint64_t SJProfileGetSampleCount(SJProfileRef profile);

typedef enum {
    kSJProfileFormatText, /* The hottest functions and lines, with their tiers. */
    kSJProfileFormatJSON, /* All functions and lines, and what was compiled. */
    kSJProfileFormatCPUProfile, /* A .cpuprofile, for Chrome DevTools. */
    kSJProfileFormatFlameGraph /* An SVG picture. */
} SJProfileFormat;

/* Writes UTF-8 and flushes the file. Returns false, with errno set, if not all was written. */
JS_EXPORT bool SJProfileWrite(SJProfileRef profile, SJProfileFormat format, FILE *file);

/* The profile may be NULL. */
JS_EXPORT void SJProfileRelease(SJProfileRef profile);

/* ---- Tracing calls --------------------------------------------------------------------------- */

/*
 * Writes the start and end of every JavaScript and native call to the file as it goes, as Chrome
 * trace JSON. The file must stay open until tracing stops, which it does at the latest when the
 * group dies. Returns false if the group is being traced already, or there is no memory.
 */
JS_EXPORT bool SJContextGroupStartTracingCalls(JSContextGroupRef group, FILE *file);

/*
 * Ends the calls that are still open, completes the JSON and flushes the file, but does not close
 * it. Returns false if the group was not being traced, or not all was written.
 */
JS_EXPORT bool SJContextGroupStopTracingCalls(JSContextGroupRef group);

#ifdef __cplusplus
}
#endif

#endif
