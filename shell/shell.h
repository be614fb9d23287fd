// One thread's context group, with the shell's globals.
#pragma once

#include "shell/agents.h"
#include "shell/bindings.h"
#include "shell/flags.h"
#include "support/vector.h"

enum { STATUS_USAGE = 2, STATUS_UNCAUGHT_EXCEPTION = 3, STATUS_UNREADABLE_FILE = 3 };

// Engine options, each "name=value". The command line owns the texts.
typedef VECTOR(const char *) Settings;

// A module from the command line that has yet to finish.
typedef struct RunningModule {
    JSValueRef promise; // Protected.
    const char *label; // For messages. It outlives the shell.
} RunningModule;

// It lives on the C stack, where the collector sees it.
typedef struct Shell {
    JSGlobalContextRef context;
    const Flags *flags;
    Settings settings;
    VECTOR(RunningModule) running_modules;
    AgentCluster *cluster; // Made when $262.agent is first used.
    uint32_t broadcasts_received;
    uint32_t async_test_completions;
    const char *expected_exception; // The name of its class, until something is thrown.
    bool is_agent;
    bool has_timed_out; // And that is yet to be reported.
    bool was_stopped; // At any time, by a limit or Ctrl-C. That drops jobs.
    bool has_failed;
} Shell;

// Makes the calling thread's one shell, in a group that has the settings. False without memory.
MUST_USE bool shell_start(
    Shell *shell, JSContextGroupRef group, const Flags *flags, Settings settings);
void shell_stop(Shell *shell);
Shell *shell_of_thread(void);

// Lets the tools finish, and ends the process.
_Noreturn void shell_exit(Shell *shell, int status);
