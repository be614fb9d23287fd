// A VM's time limit. The thread only raises an interrupt; the VM's own thread decides.
#include "runtime/limits/watchdog.h"

#include "support/os/clock.h"
#include "support/os/process.h"
#include "support/os/threads.h"

#include <stdlib.h>

#define MAX_MILLISECONDS 1e11 // Three years, which any system's clock can hold.

struct Watchdog {
    Vm *vm;
    // For the VM's thread.
    TimeLimit limit;
    bool has_limit;
    double due, cpu_due; // `due` is zero unless a call is being timed.
    uint32_t process; // That has the thread: a forked child does not.
    Thread thread;

    _Alignas(8) int64_t alarm; // Atomic. In microseconds, or zero.
    bool is_parked; // Atomic. The thread will not look at the alarm until signalled.
    Mutex mutex;
    ConditionVariable changed;
    double shortest_wait; // This and the next are under the mutex.
    bool should_exit;
};

static void park(Watchdog *watchdog)
{
    __atomic_store_n(&watchdog->is_parked, true, __ATOMIC_SEQ_CST);
    if (!__atomic_load_n(&watchdog->alarm, __ATOMIC_SEQ_CST))
        condition_variable_wait(&watchdog->changed, &watchdog->mutex);
    __atomic_store_n(&watchdog->is_parked, false, __ATOMIC_SEQ_CST);
}

// No call that starts during a sleep of one whole limit can be due before the sleep ends. So a busy
// host wakes the thread about once for each such span, however many calls it makes.
static void watch(void *context)
{
    Watchdog *watchdog = context;
    mutex_lock(&watchdog->mutex);
    for (bool was_idle = false; !watchdog->should_exit;) {
        int64_t alarm = __atomic_load_n(&watchdog->alarm, __ATOMIC_SEQ_CST);
        double now = monotonic_milliseconds(), due = (double)alarm / 1e3;
        if (!alarm && was_idle)
            park(watchdog);
        else if (!alarm || now < due)
            condition_variable_wait_until(
                &watchdog->changed, &watchdog->mutex, alarm ? due : now + watchdog->shortest_wait);
        else if (__atomic_compare_exchange_n(
                     &watchdog->alarm, &alarm, 0, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
            vm_request_interrupt(watchdog->vm, INTERRUPT_DEADLINE);
        was_idle = !alarm && !was_idle;
    }
    mutex_unlock(&watchdog->mutex);
}

static void wake(Watchdog *watchdog)
{
    mutex_lock(&watchdog->mutex);
    watchdog->shortest_wait = watchdog->limit.milliseconds;
    condition_variable_signal(&watchdog->changed);
    mutex_unlock(&watchdog->mutex);
}

static void set_alarm(Watchdog *watchdog, double milliseconds)
{
    watchdog->due = monotonic_milliseconds() + milliseconds;
    __atomic_store_n(&watchdog->alarm, (int64_t)(watchdog->due * 1e3) + 2, __ATOMIC_SEQ_CST);
}

void watchdog_start(Watchdog *watchdog)
{
    if (!watchdog->has_limit)
        return;
    if (watchdog->limit.counts_cpu_time)
        watchdog->cpu_due = thread_cpu_milliseconds() + watchdog->limit.milliseconds;
    set_alarm(watchdog, watchdog->limit.milliseconds);
    if (__atomic_load_n(&watchdog->is_parked, __ATOMIC_SEQ_CST)
        && watchdog->process == process_id())
        wake(watchdog);
}

void watchdog_stop(Watchdog *watchdog)
{
    watchdog->due = 0;
    __atomic_store_n(&watchdog->alarm, 0, __ATOMIC_RELAXED);
}

bool watchdog_has_expired(Vm *vm)
{
    Watchdog *watchdog = vm->watchdog;
    if (!watchdog || !watchdog->due || monotonic_milliseconds() < watchdog->due)
        return false;
    double cpu_left
        = watchdog->limit.counts_cpu_time ? watchdog->cpu_due - thread_cpu_milliseconds() : 0;
    if (cpu_left > 0) {
        set_alarm(watchdog, cpu_left);
        wake(watchdog);
        return false;
    }
    watchdog_stop(watchdog);
    if (!watchdog->limit.should_stop || watchdog->limit.should_stop(vm))
        return true;
    if (vm->watchdog)
        watchdog_start(vm->watchdog);
    return false;
}

// The thread takes none of the host's signals, and the collector never stops it.
static bool start_thread(Watchdog *watchdog)
{
    condition_variable_init(&watchdog->changed);
    mutex_init(&watchdog->mutex);
    return thread_start(&watchdog->thread, watch, watchdog);
}

bool watchdog_set_limit(Vm *vm, TimeLimit limit)
{
    if (vm->watchdog && vm->watchdog->process != process_id())
        watchdog_release(vm);
    if (!vm->watchdog) {
        Watchdog *watchdog = malloc(sizeof(Watchdog));
        if (watchdog)
            *watchdog = (Watchdog) { .vm = vm, .process = process_id() };
        if (!watchdog || !start_thread(watchdog)) {
            free(watchdog);
            return false;
        }
        static const SubsystemMethods methods = { .stop = watchdog_release };
        subsystem_attach(vm, SUBSYSTEM_watchdog, &methods, watchdog);
    }
    limit.milliseconds = limit.milliseconds > 0 ? MIN(limit.milliseconds, MAX_MILLISECONDS) : 0;
    vm->watchdog->limit = limit;
    vm->watchdog->has_limit = true;
    if (vm->top_frame)
        watchdog_start(vm->watchdog);
    wake(vm->watchdog);
    return true;
}

void watchdog_clear_limit(Vm *vm)
{
    if (!vm->watchdog)
        return;
    vm->watchdog->has_limit = false;
    watchdog_stop(vm->watchdog);
}

void watchdog_release(Vm *vm)
{
    Watchdog *watchdog = vm->watchdog;
    if (watchdog && watchdog->process == process_id()) {
        mutex_lock(&watchdog->mutex);
        watchdog->should_exit = true;
        condition_variable_signal(&watchdog->changed);
        mutex_unlock(&watchdog->mutex);
        thread_join(&watchdog->thread);
        condition_variable_destroy(&watchdog->changed);
        mutex_destroy(&watchdog->mutex);
    }
    free(watchdog);
    vm->watchdog = NULL;
}
