// One thread's VM, with the shell's globals and its event loop.
#pragma once

#include "runtime/builtins/builtin.h"
#include "shell/agents.h"
#include "shell/timers.h"

// It lives on the C stack, where the collector sees it.
typedef struct Shell {
    Vm *vm;
    Realm *realm;
    VmEntry entry;
    Timers timers;
    HEAP_VECTOR(Promise *) rejections; // That had no handler at the time.
    AgentCluster *cluster; // Made when $262.agent is first used.
    uint32_t broadcasts_received;
    double start_time;
    bool has_uncaught_exception;
} Shell;

static inline Shell *shell_of(const Vm *vm)
{
    return vm->host_data;
}

// Makes a VM and enters it. Gives false without memory.
MUST_USE bool shell_start(Shell *shell, const Options *options);
void shell_stop(Shell *shell);

// From now on, a rejection that has no handler once the jobs have run counts as uncaught.
void shell_track_rejections(Shell *shell);

// Prints and clears the pending exception.
void shell_report_exception(Shell *shell);

// Both report what is thrown, and go on. The second also waits for timers and waitAsync.
void shell_run_jobs(Shell *shell);
void shell_run_event_loop(Shell *shell);
