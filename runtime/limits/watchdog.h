// A VM's time limit, and the thread that notices when it has passed.
#pragma once

#include "runtime/vm.h"

typedef struct TimeLimit {
    double milliseconds;
    bool counts_cpu_time; // Of the calling thread. Otherwise all time counts.
    // Asked at a safe point once the time is up; false grants as much again. NULL always stops.
    bool (*should_stop)(Vm *vm);
} TimeLimit;

// The first limit starts the thread; returns false if that fails. Inside a call, time starts anew.
bool watchdog_set_limit(Vm *vm, TimeLimit limit);
void watchdog_clear_limit(Vm *vm);

// These bracket the host's outermost call, if Vm.watchdog is set. They take no lock while calls
// keep coming.
void watchdog_start(Watchdog *watchdog);
void watchdog_stop(Watchdog *watchdog);

// Handles INTERRUPT_DEADLINE, which may be left over from an earlier call.
bool watchdog_has_expired(Vm *vm);

// Ends the thread.
void watchdog_release(Vm *vm);
