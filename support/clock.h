// The monotonic clock, and the thread's CPU time.
#pragma once

#include <stdint.h>
#include <time.h>

static inline double clock_milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline double monotonic_milliseconds(void)
{
    return clock_milliseconds(CLOCK_MONOTONIC);
}

static inline double thread_cpu_milliseconds(void)
{
    return clock_milliseconds(CLOCK_THREAD_CPUTIME_ID);
}

static inline struct timespec timespec_from_milliseconds(double milliseconds)
{
    int64_t nanoseconds = (int64_t)(milliseconds * 1e6);
    return (struct timespec) { nanoseconds / 1000000000, nanoseconds % 1000000000 };
}
