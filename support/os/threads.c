// POSIX threads.
#include "support/os/threads.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#define ASSERT_FITS(Native, Storage) \
    _Static_assert(sizeof(Native) <= sizeof(Storage) && _Alignof(Native) <= _Alignof(Storage), \
        #Storage " must hold a " #Native)

ASSERT_FITS(pthread_t, uintptr_t);
ASSERT_FITS(pthread_key_t, uintptr_t);
ASSERT_FITS(pthread_once_t, Once);
ASSERT_FITS(pthread_mutex_t, Mutex);
ASSERT_FITS(pthread_cond_t, ConditionVariable);
_Static_assert(PTHREAD_ONCE_INIT == 0, "a Once starts as zero");

// The C library declares the functions behind these two `const`. Callers must not learn that.
NEVER_INLINE ThreadId thread_current(void)
{
    __asm__ volatile("");
    return (ThreadId)pthread_self();
}

NEVER_INLINE int *thread_errno(void)
{
    __asm__ volatile("");
    return &errno;
}

void thread_sleep_microseconds(uint32_t microseconds)
{
    usleep(microseconds);
}

static void *thread_main(void *started)
{
    const Thread *thread = started;
    thread->run(thread->context);
    return NULL;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context)
{
    *thread = (Thread) { .run = run, .context = context };
    // A thread inherits its creator's signal mask.
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    int error = pthread_create((pthread_t *)&thread->handle, NULL, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return !error;
}

void thread_join(Thread *thread)
{
    pthread_join(*(pthread_t *)&thread->handle, NULL);
}

void thread_detach(Thread *thread)
{
    pthread_detach(*(pthread_t *)&thread->handle);
}

void thread_exit_hook_init(ThreadExitHook *hook, void (*run)(void *hook))
{
    pthread_key_create((pthread_key_t *)&hook->key, run);
}

void thread_exit_hook_arm(ThreadExitHook *hook)
{
    pthread_setspecific(*(pthread_key_t *)&hook->key, hook);
}

void once_run(Once *once, void (*run)(void))
{
    pthread_once((pthread_once_t *)once, run);
}

void mutex_init(Mutex *mutex)
{
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void mutex_destroy(Mutex *mutex)
{
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

bool mutex_try_lock(Mutex *mutex)
{
    return !pthread_mutex_trylock((pthread_mutex_t *)mutex);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void condition_variable_init(ConditionVariable *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init((pthread_cond_t *)condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_variable_destroy(ConditionVariable *condition)
{
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void condition_variable_signal(ConditionVariable *condition)
{
    pthread_cond_signal((pthread_cond_t *)condition);
}

void condition_variable_broadcast(ConditionVariable *condition)
{
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void condition_variable_wait(ConditionVariable *condition, Mutex *mutex)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void condition_variable_wait_until(ConditionVariable *condition, Mutex *mutex, double deadline)
{
    int64_t nanoseconds = (int64_t)(deadline * 1e6);
    struct timespec until
        = { .tv_sec = nanoseconds / 1000000000, .tv_nsec = nanoseconds % 1000000000 };
    pthread_cond_timedwait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex, &until);
}
