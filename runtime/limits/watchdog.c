// A VM's time limit. The thread only raises an interrupt; the VM's own thread decides.
#include "runtime/limits/watchdog.h"

#include "support/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_MILLISECONDS 1e11 // Three years, which any time_t can hold.

struct Watchdog {
    Vm *vm;
    // For the VM's thread.
    TimeLimit limit;
    bool has_limit;
    double due, cpu_due; // `due` is zero unless a call is being timed.
    pid_t process; // That has the thread: a forked child does not.
    pthread_t thread;

    _Alignas(8) int64_t alarm; // Atomic. In microseconds, or zero.
    bool is_parked; // Atomic. The thread will not look at the alarm until signalled.
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    double shortest_wait; // This and the next are under the mutex.
    bool should_exit;
};

static void sleep_until(Watchdog *watchdog, double milliseconds)
{
    struct timespec until = timespec_from_milliseconds(milliseconds);
    pthread_cond_timedwait(&watchdog->changed, &watchdog->mutex, &until);
}

static void park(Watchdog *watchdog)
{
    __atomic_store_n(&watchdog->is_parked, true, __ATOMIC_SEQ_CST);
    if (!__atomic_load_n(&watchdog->alarm, __ATOMIC_SEQ_CST))
        pthread_cond_wait(&watchdog->changed, &watchdog->mutex);
    __atomic_store_n(&watchdog->is_parked, false, __ATOMIC_SEQ_CST);
}

// No call that starts during a sleep of one whole limit can be due before the sleep ends. So a busy
// host wakes the thread about once for each such span, however many calls it makes.
static void *watch(void *context)
{
    Watchdog *watchdog = context;
    pthread_mutex_lock(&watchdog->mutex);
    for (bool was_idle = false; !watchdog->should_exit;) {
        int64_t alarm = __atomic_load_n(&watchdog->alarm, __ATOMIC_SEQ_CST);
        double now = monotonic_milliseconds(), due = (double)alarm / 1e3;
        if (!alarm && was_idle)
            park(watchdog);
        else if (!alarm || now < due)
            sleep_until(watchdog, alarm ? due : now + watchdog->shortest_wait);
        else if (__atomic_compare_exchange_n(
                     &watchdog->alarm, &alarm, 0, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
            vm_request_interrupt(watchdog->vm, INTERRUPT_DEADLINE);
        was_idle = !alarm && !was_idle;
    }
    pthread_mutex_unlock(&watchdog->mutex);
    return NULL;
}

static void wake(Watchdog *watchdog)
{
    pthread_mutex_lock(&watchdog->mutex);
    watchdog->shortest_wait = watchdog->limit.milliseconds;
    pthread_cond_signal(&watchdog->changed);
    pthread_mutex_unlock(&watchdog->mutex);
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
    if (__atomic_load_n(&watchdog->is_parked, __ATOMIC_SEQ_CST) && watchdog->process == getpid())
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
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&watchdog->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&watchdog->mutex, NULL);

    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    int error = pthread_create(&watchdog->thread, NULL, watch, watchdog);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return !error;
}

bool watchdog_set_limit(Vm *vm, TimeLimit limit)
{
    if (vm->watchdog && vm->watchdog->process != getpid())
        watchdog_release(vm);
    if (!vm->watchdog) {
        Watchdog *watchdog = malloc(sizeof(Watchdog));
        if (watchdog)
            *watchdog = (Watchdog) { .vm = vm, .process = getpid() };
        if (!watchdog || !start_thread(watchdog)) {
            free(watchdog);
            return false;
        }
        vm->watchdog = watchdog;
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
    if (watchdog && watchdog->process == getpid()) {
        pthread_mutex_lock(&watchdog->mutex);
        watchdog->should_exit = true;
        pthread_cond_signal(&watchdog->changed);
        pthread_mutex_unlock(&watchdog->mutex);
        pthread_join(watchdog->thread, NULL);
        pthread_cond_destroy(&watchdog->changed);
        pthread_mutex_destroy(&watchdog->mutex);
    }
    free(watchdog);
    vm->watchdog = NULL;
}
