// VMs' time limits, and the one thread that notices when any has passed.
#pragma once

#include "runtime/vm.h"

typedef struct TimeLimit {
    double milliseconds;
    bool counts_cpu_time; // Of the calling thread. Otherwise all time counts, unless it is excused.
    // Asked at a safe point once the time is up; false grants as much again. NULL always stops.
    bool (*should_stop)(Vm *vm);
} TimeLimit;

// Starts the thread if there is none; returns false if that fails. For calls in progress, time
// starts anew.
bool watchdog_set_limit(Vm *vm, TimeLimit limit);
// The thread ends soon after the last limit has been cleared.
void watchdog_clear_limit(Vm *vm);

// These bracket the host's outermost call, if Vm.watchdog is set. They take no lock while calls
// keep coming.
void watchdog_start(Vm *vm);
void watchdog_stop(Vm *vm);

// After the running call chain has changed. Each has its own deadline.
void watchdog_follow_chain(Vm *vm);

// Handles INTERRUPT_DEADLINE, which may be left over from an earlier call.
bool watchdog_has_expired(Vm *vm);

// Around a fork. The child starts a thread of its own when it needs one.
void watchdogs_lock(void);
void watchdogs_unlock(void);
void watchdogs_forget_thread(void);
