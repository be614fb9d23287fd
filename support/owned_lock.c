// What an OwnedLock does when threads contend for it.
#include "support/owned_lock.h"

#include "support/os/clock.h"

// A wake-up is missed only by a release that was under way as the wait began, so the looks can
// become rare.
#define FIRST_WAIT_MILLISECONDS 0.05
#define LONGEST_WAIT_MILLISECONDS 1000

void owned_lock_init(OwnedLock *lock)
{
    lock->owner = 0;
    owned_lock_forget_waiters(lock);
}

void owned_lock_forget_waiters(OwnedLock *lock)
{
    lock->waiter_count = 0;
    mutex_init(&lock->mutex);
    condition_variable_init(&lock->was_unlocked);
}

void owned_lock_destroy(OwnedLock *lock)
{
    // The owner before may still be waking a waiter.
    mutex_lock(&lock->mutex);
    mutex_unlock(&lock->mutex);
    mutex_destroy(&lock->mutex);
    condition_variable_destroy(&lock->was_unlocked);
}

void owned_lock_wait_and_take(OwnedLock *lock, ThreadId self)
{
    mutex_lock(&lock->mutex);
    __atomic_fetch_add(&lock->waiter_count, 1, __ATOMIC_SEQ_CST);
    double wait = FIRST_WAIT_MILLISECONDS;
    while (!owned_lock_try_take(lock, self)) {
        condition_variable_wait_until(
            &lock->was_unlocked, &lock->mutex, monotonic_milliseconds() + wait);
        wait = MIN(2 * wait, LONGEST_WAIT_MILLISECONDS);
    }
    __atomic_fetch_sub(&lock->waiter_count, 1, __ATOMIC_RELAXED);
    mutex_unlock(&lock->mutex);
}

void owned_lock_release_and_wake(OwnedLock *lock)
{
    mutex_lock(&lock->mutex);
    __atomic_store_n(&lock->owner, 0, __ATOMIC_RELEASE);
    condition_variable_signal(&lock->was_unlocked);
    mutex_unlock(&lock->mutex);
}
