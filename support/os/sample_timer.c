// POSIX timers on threads' CPU clocks, and the process's one SIGPROF handler.
#include "support/os/sample_timer.h"

#include "support/os/signal_context.h"
#include "support/os/signals.h"
#include "support/os/threads.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id // The name that timer_create(2) uses; glibc has it from 2.41.
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum { MAX_TIMERS = 64 };

struct SampleTimer {
    // Atomic, and whole words, since RISC-V cannot exchange a byte. The rest are under the lock.
    uint32_t is_taken, is_locked;
    pid_t process, thread; // Zero while there is no timer.
    timer_t id;
    uint32_t microseconds;
    uint32_t missed_intervals; // Atomic.
    SampleHandler handler;
    void *context;
};

// Static, because a signal may arrive after its timer has been deleted and its VM has gone.
static SampleTimer timers[MAX_TIMERS];
static struct sigaction hosts_action;

static bool try_lock(SampleTimer *timer)
{
    return !__atomic_exchange_n(&timer->is_locked, true, __ATOMIC_ACQUIRE);
}

void sample_timer_lock(SampleTimer *timer)
{
    while (!try_lock(timer))
        sched_yield();
}

void sample_timer_unlock(SampleTimer *timer)
{
    __atomic_store_n(&timer->is_locked, false, __ATOMIC_RELEASE);
}

static void pass_to_host(int number, siginfo_t *info, void *context)
{
    if (hosts_action.sa_handler == SIG_DFL || hosts_action.sa_handler == SIG_IGN)
        return;
    if (hosts_action.sa_flags & SA_SIGINFO)
        hosts_action.sa_sigaction(number, info, context);
    else
        hosts_action.sa_handler(number);
}

static void handle_signal(int number, siginfo_t *info, void *context)
{
    SampleTimer *timer = info->si_value.sival_ptr;
    if (info->si_code != SI_TIMER || (uintptr_t)timer - (uintptr_t)timers >= sizeof(timers)) {
        pass_to_host(number, info, context);
        return;
    }
    __atomic_fetch_add(&timer->missed_intervals, 1 + info->si_overrun, __ATOMIC_RELAXED);
    if (!try_lock(timer))
        return;
    int saved_errno = errno;
    uint64_t intervals = __atomic_exchange_n(&timer->missed_intervals, 0, __ATOMIC_RELAXED);
    if (timer->thread == gettid())
        timer->handler(timer->context, signal_context_read(context),
            (uint32_t)MIN(intervals * timer->microseconds, UINT32_MAX));
    errno = saved_errno;
    sample_timer_unlock(timer);
}

// It stays for good: without it, a late signal would end the process.
static void install_handler(void)
{
    struct sigaction action
        = { .sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO | SA_RESTART };
    sigaction(SIGPROF, NULL, &hosts_action);
    sigaction(SIGPROF, &action, NULL);
}

static bool arm(SampleTimer *timer, const struct itimerspec *times)
{
    signal_unblock(SIGPROF);
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF, .sigev_value.sival_ptr = timer
    };
    event.sigev_notify_thread_id = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->id))
        return false;
    timer->process = getpid();
    timer->thread = event.sigev_notify_thread_id;
    return !timer_settime(timer->id, 0, times, NULL);
}

// Returns the time that was left, or zero. A forked child inherits no timer.
static struct timespec disarm(SampleTimer *timer)
{
    struct itimerspec times = { 0 };
    if (timer->process == getpid()) {
        timer_gettime(timer->id, &times);
        timer_delete(timer->id);
    }
    timer->process = timer->thread = 0;
    return times.it_value;
}

// What was left of the interval carries over, or a host that changes threads often would never be
// sampled.
static bool move_to_this_thread(SampleTimer *timer)
{
    sample_timer_lock(timer);
    struct timespec left = disarm(timer);
    struct timespec interval
        = { (time_t)(timer->microseconds / 1000000), (long)(timer->microseconds % 1000000) * 1000 };
    bool is_armed = arm(
        timer, &(struct itimerspec) { interval, left.tv_sec || left.tv_nsec ? left : interval });
    sample_timer_unlock(timer);
    return is_armed;
}

void sample_timer_follow(SampleTimer *timer)
{
    if (timer->thread != gettid())
        move_to_this_thread(timer);
}

SampleTimer *sample_timer_start(uint32_t microseconds, SampleHandler handler, void *context)
{
    static Once once;
    once_run(&once, install_handler);
    for (SampleTimer *timer = timers; timer < timers + MAX_TIMERS; timer++) {
        if (__atomic_exchange_n(&timer->is_taken, true, __ATOMIC_ACQUIRE))
            continue;
        timer->microseconds = microseconds;
        timer->handler = handler;
        timer->context = context;
        __atomic_store_n(&timer->missed_intervals, 0, __ATOMIC_RELAXED);
        if (move_to_this_thread(timer))
            return timer;
        sample_timer_stop(timer);
        break;
    }
    return NULL;
}

void sample_timer_stop(SampleTimer *timer)
{
    sample_timer_lock(timer);
    disarm(timer);
    sample_timer_unlock(timer);
    __atomic_store_n(&timer->is_taken, false, __ATOMIC_RELEASE);
}
