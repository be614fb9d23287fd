// A lock that knows its owner, and takes one atomic operation to lock and unlock where a Mutex
// takes two. That is most of the cost of a short call into a group.
//
// Unlocking is a plain store, so it can miss a thread that has only just begun to wait. Waiters
// therefore look again by themselves.
#pragma once

#include "support/os/threads.h"

typedef struct OwnedLock {
    ThreadId owner; // Atomic. Zero while it is unlocked.
    uint32_t waiter_count; // Atomic. Changed under the mutex.
    Mutex mutex;
    ConditionVariable was_unlocked;
} OwnedLock;

void owned_lock_init(OwnedLock *lock);
// For the owner, in place of releasing it.
void owned_lock_destroy(OwnedLock *lock);

void owned_lock_wait_and_take(OwnedLock *lock, ThreadId self);
void owned_lock_release_and_wake(OwnedLock *lock);

static ALWAYS_INLINE ThreadId owned_lock_owner(const OwnedLock *lock)
{
    return __atomic_load_n(&lock->owner, __ATOMIC_RELAXED);
}

MUST_USE static ALWAYS_INLINE bool owned_lock_try_take(OwnedLock *lock, ThreadId self)
{
    ThreadId nobody = 0;
    return __atomic_compare_exchange_n(
        &lock->owner, &nobody, self, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
}

// Not recursive.
static ALWAYS_INLINE void owned_lock_take(OwnedLock *lock, ThreadId self)
{
    if (UNLIKELY(!owned_lock_try_take(lock, self)))
        owned_lock_wait_and_take(lock, self);
}

static ALWAYS_INLINE void owned_lock_release(OwnedLock *lock)
{
    if (UNLIKELY(__atomic_load_n(&lock->waiter_count, __ATOMIC_RELAXED)))
        owned_lock_release_and_wake(lock);
    else
        __atomic_store_n(&lock->owner, 0, __ATOMIC_RELEASE);
}

// In a forked child, where the waiters are gone and one of them may have had the mutex.
void owned_lock_forget_waiters(OwnedLock *lock);
