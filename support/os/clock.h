// Clocks. None of them can fail.
#pragma once

#include <stdint.h>

// From an arbitrary start. It never goes back, and all threads see the same clock.
double monotonic_milliseconds(void);

// How long the calling thread has run on a CPU.
double thread_cpu_milliseconds(void);

// Since the start of 1970 in UTC. The user can set this clock, so it may jump either way.
typedef struct WallTime {
    int64_t seconds;
    int64_t nanoseconds; // Less than a second, and not negative.
} WallTime;

WallTime wall_clock_now(void);
double wall_clock_milliseconds(void);
