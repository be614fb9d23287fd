// The timers behind setTimeout.
#pragma once

#include "shell/bindings.h"
#include "support/clock.h"
#include "support/vector.h"

typedef struct Timer {
    double due;
    double id;
    size_t argument_count;
} Timer;

// Zeroed, it has no timers. It must lie where the collector sees it.
typedef struct Timers {
    VECTOR(Timer) queue; // A binary heap, the earliest first. Cleared timers linger in it.
    JSObjectRef calls; // By id: an array of the callback, its delay and its arguments.
    double last_id;
} Timers;

void sleep_until(double milliseconds);

// Gives false if no timer is set.
bool timers_find_next(JSContextRef context, Timers *timers, double *due);
// Calls the timer that was just found.
void timers_run_next(JSContextRef context, Timers *timers, JSValueRef *exception);

HOST_FUNCTION(global_set_timeout);
HOST_FUNCTION(global_clear_timeout);
