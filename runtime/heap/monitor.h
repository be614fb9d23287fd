// The one lock and condition by which VMs' threads and the collector's wait for each other.
//
// Nothing slow happens under it. A thread that has a VM locked parks before it waits here.
#pragma once

#include "support/compiler.h"

// Before any other use, and again in a forked child.
void monitor_init(void);

void monitor_lock(void);
void monitor_unlock(void);

// The rest need the lock. A wait may end early.
void monitor_notify(void);
void monitor_wait(void);
// Takes a value of `monotonic_milliseconds`.
void monitor_wait_until(double deadline);
// Returns within microseconds, without sleeping.
void monitor_spin(void);

// For the helper thread while it has no work. It sleeps through notifications.
void monitor_sleep_until(double deadline);
void monitor_wake_sleeper(void);
