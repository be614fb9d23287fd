// The monotonic clock.
#pragma once

#include <stdint.h>
#include <time.h>

static inline double monotonic_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static inline struct timespec timespec_from_milliseconds(double milliseconds)
{
    int64_t nanoseconds = (int64_t)(milliseconds * 1e6);
    return (struct timespec) { nanoseconds / 1000000000, nanoseconds % 1000000000 };
}
