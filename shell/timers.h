// The timers behind setTimeout.
#pragma once

#include "runtime/execution/call.h"
#include "support/clock.h"

typedef struct Timer {
    double due;
    uint64_t id;
} Timer;

// Zeroed, it has no timers.
typedef struct Timers {
    HEAP_VECTOR(Timer) queue; // A binary heap, the earliest first. Cleared timers linger in it.
    Object *calls; // By id: an array of the callback and its arguments.
    uint64_t last_id;
} Timers;

void sleep_until(double milliseconds);

// Gives false if no timer is set.
bool timers_find_next(Vm *vm, Timers *timers, double *due);
// Calls the timer that was just found. Gives false if that throws.
bool timers_run_next(Vm *vm, Timers *timers);

Value global_set_timeout(Vm *vm, const Arguments *args);
Value global_clear_timeout(Vm *vm, const Arguments *args);
