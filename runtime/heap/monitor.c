// A monitor that spins before it sleeps: most waits are shorter than a sleep and a wake-up.
#include "runtime/heap/monitor.h"

#include "support/os/clock.h"
#include "support/os/threads.h"

#define SPIN_MILLISECONDS 0.03

static struct {
    Mutex mutex;
    ConditionVariable changed, has_work;
    uint32_t change_count; // Atomic.
} monitor;

void monitor_init(void)
{
    mutex_init(&monitor.mutex);
    condition_variable_init(&monitor.changed);
    condition_variable_init(&monitor.has_work);
}

void monitor_lock(void)
{
    enum { ATTEMPTS = 100 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (mutex_try_lock(&monitor.mutex))
            return;
    }
    mutex_lock(&monitor.mutex);
}

void monitor_unlock(void)
{
    mutex_unlock(&monitor.mutex);
}

void monitor_notify(void)
{
    __atomic_store_n(&monitor.change_count, monitor.change_count + 1, __ATOMIC_RELAXED);
    condition_variable_broadcast(&monitor.changed);
}

static bool spin_sees_change(void)
{
    uint32_t seen = monitor.change_count;
    monitor_unlock();
    double deadline = monotonic_milliseconds() + SPIN_MILLISECONDS;
    while (__atomic_load_n(&monitor.change_count, __ATOMIC_RELAXED) == seen
        && monotonic_milliseconds() < deadline) { }
    monitor_lock();
    return monitor.change_count != seen;
}

void monitor_spin(void)
{
    spin_sees_change();
}

void monitor_wait(void)
{
    if (!spin_sees_change())
        condition_variable_wait(&monitor.changed, &monitor.mutex);
}

void monitor_wait_until(double deadline)
{
    if (!spin_sees_change())
        condition_variable_wait_until(&monitor.changed, &monitor.mutex, deadline);
}

void monitor_sleep_until(double deadline)
{
    condition_variable_wait_until(&monitor.has_work, &monitor.mutex, deadline);
}

void monitor_wake_sleeper(void)
{
    condition_variable_signal(&monitor.has_work);
}
