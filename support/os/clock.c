// POSIX clocks.
#include "support/os/clock.h"

#include <time.h>

static inline double clock_milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double monotonic_milliseconds(void)
{
    return clock_milliseconds(CLOCK_MONOTONIC);
}

double thread_cpu_milliseconds(void)
{
    return clock_milliseconds(CLOCK_THREAD_CPUTIME_ID);
}

WallTime wall_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (WallTime) { now.tv_sec, now.tv_nsec };
}

double wall_clock_milliseconds(void)
{
    return clock_milliseconds(CLOCK_REALTIME);
}
