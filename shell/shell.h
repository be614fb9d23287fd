// One thread's context group, with the shell's globals and its event loop.
#pragma once

#include "shell/agents.h"
#include "shell/timers.h"

// Engine options, each "name=value". The command line owns the texts.
typedef VECTOR(const char *) Settings;

// It lives on the C stack, where the collector sees it.
typedef struct Shell {
    JSGlobalContextRef context;
    Settings settings;
    Timers timers;
    VECTOR(JSValueRef) running_modules; // Their promises, protected.
    AgentCluster *cluster; // Made when $262.agent is first used.
    uint32_t broadcasts_received;
    double start_time;
    bool has_uncaught_exception;
} Shell;

// Makes the calling thread's one shell, in a group that has the settings. False without memory.
MUST_USE bool shell_start(Shell *shell, JSContextGroupRef group, Settings settings);
void shell_stop(Shell *shell);
Shell *shell_of_thread(void);

// From now on, a rejection that has no handler once the jobs have run counts as uncaught.
void shell_track_rejections(Shell *shell);

void shell_report_exception(Shell *shell, JSValueRef exception);

// These report what is thrown, and go on. The first two return when no job is left; the last also
// waits for timers and waitAsync.
void shell_run_module(Shell *shell, JSStringRef source, JSStringRef name);
void shell_run_jobs(Shell *shell);
void shell_run_event_loop(Shell *shell);
