// The lock of a group excludes, and wakes those who wait for it.
#include "support/owned_lock.h"
#include "tests/unit/test.h"

enum { THREAD_COUNT = 3, INCREMENTS = 20000, HOLD_MICROSECONDS = 5000 };

typedef struct Counter {
    OwnedLock lock;
    int count, wrong_owner_count;
} Counter;

static void count_up(void *context)
{
    Counter *counter = context;
    for (int round = 0; round < INCREMENTS; round++) {
        owned_lock_take(&counter->lock, thread_current());
        counter->count++;
        counter->wrong_owner_count += owned_lock_owner(&counter->lock) != thread_current();
        owned_lock_release(&counter->lock);
    }
}

TEST(owned_lock, threads_take_turns)
{
    Counter counter = { 0 };
    owned_lock_init(&counter.lock);
    REQUIRE(owned_lock_try_take(&counter.lock, thread_current()));
    CHECK(!owned_lock_try_take(&counter.lock, thread_current()));
    Thread threads[THREAD_COUNT];
    for (int index = 0; index < THREAD_COUNT; index++)
        REQUIRE(thread_start(&threads[index], count_up, &counter));
    thread_sleep_microseconds(HOLD_MICROSECONDS);
    CHECK_EQUAL(counter.count, 0);
    owned_lock_release(&counter.lock);
    for (int index = 0; index < THREAD_COUNT; index++)
        thread_join(&threads[index]);
    CHECK_EQUAL(counter.count, THREAD_COUNT * INCREMENTS);
    CHECK_EQUAL(counter.wrong_owner_count, 0);
    REQUIRE(owned_lock_try_take(&counter.lock, thread_current()));
    owned_lock_destroy(&counter.lock);
}

TEST(owned_lock, a_waiter_that_a_release_has_missed_goes_on)
{
    Counter counter = { 0 };
    owned_lock_init(&counter.lock);
    REQUIRE(owned_lock_try_take(&counter.lock, thread_current()));
    Thread thread;
    REQUIRE(thread_start(&thread, count_up, &counter));
    while (!__atomic_load_n(&counter.lock.waiter_count, __ATOMIC_RELAXED))
        thread_sleep_microseconds(HOLD_MICROSECONDS);
    __atomic_store_n(&counter.lock.owner, 0, __ATOMIC_RELEASE);
    thread_join(&thread);
    CHECK_EQUAL(counter.count, INCREMENTS);
    REQUIRE(owned_lock_try_take(&counter.lock, thread_current()));
    owned_lock_destroy(&counter.lock);
}
