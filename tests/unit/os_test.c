// The contracts of support/os/, which the code for every system must meet.
#include "support/os/clock.h"
#include "support/os/dynamic_library.h"
#include "support/os/files.h"
#include "support/os/memory.h"
#include "support/os/pages.h"
#include "support/os/random.h"
#include "support/os/stack.h"
#include "support/os/threads.h"
#include "tests/unit/test.h"

#include <stdlib.h>
#include <string.h>

TEST(os, pages_start_zeroed_and_outlive_their_neighbours)
{
    size_t size = page_size();
    char *pages = pages_allocate(3 * size);
    REQUIRE(pages);
    CHECK_EQUAL((uintptr_t)pages % size, 0);
    CHECK(!pages[0] && !pages[3 * size - 1]);
    memset(pages, 7, 3 * size);
    pages_discard(pages + size, size);
    pages[size] = 8;
    pages_free_part(pages + 2 * size, size);
    CHECK(pages[size - 1] == 7 && pages[size] == 8);
    pages_free_part(pages, 2 * size);
}

TEST(os, an_impossible_allocation_is_not_a_refusal)
{
    CHECK(!pages_allocate(SIZE_MAX - page_size() + 1));
    CHECK(!pages_failure_was_refusal());
}

enum { INCREMENTS = 20000 };

typedef struct Counter {
    Mutex mutex;
    ThreadExitHook hook;
    int count, exit_count;
    ThreadId other_thread;
} Counter;

static void count_up(Counter *counter)
{
    for (int round = 0; round < INCREMENTS; round++) {
        mutex_lock(&counter->mutex);
        counter->count++;
        mutex_unlock(&counter->mutex);
    }
}

static void count_on_other_thread(void *context)
{
    Counter *counter = context;
    counter->other_thread = thread_current();
    thread_exit_hook_arm(&counter->hook);
    count_up(counter);
}

static void note_exit(void *hook)
{
    CONTAINER_OF(hook, Counter, hook)->exit_count++;
}

TEST(os, a_thread_shares_a_mutex_and_runs_its_exit_hook)
{
    Counter counter = { 0 };
    mutex_init(&counter.mutex);
    thread_exit_hook_init(&counter.hook, note_exit);
    Thread thread;
    REQUIRE(thread_start(&thread, count_on_other_thread, &counter));
    count_up(&counter);
    thread_join(&thread);
    CHECK_EQUAL(counter.count, 2 * INCREMENTS);
    CHECK_EQUAL(counter.exit_count, 1);
    CHECK(counter.other_thread && counter.other_thread != thread_current());
    mutex_destroy(&counter.mutex);
}

TEST(os, a_deadline_is_on_the_monotonic_clock)
{
    Mutex mutex;
    ConditionVariable condition;
    mutex_init(&mutex);
    condition_variable_init(&condition);
    mutex_lock(&mutex);
    // On the wall clock this deadline would be long past, and the loop would spin.
    double deadline = monotonic_milliseconds() + 20;
    int wait_count = 0;
    for (; monotonic_milliseconds() < deadline; wait_count++)
        condition_variable_wait_until(&condition, &mutex, deadline);
    CHECK(wait_count < 10);
    mutex_unlock(&mutex);
    condition_variable_destroy(&condition);
    mutex_destroy(&mutex);
}

static int once_count;

static void count_once(void)
{
    once_count++;
}

TEST(os, once_runs_once)
{
    static Once once;
    once_run(&once, count_once);
    once_run(&once, count_once);
    CHECK_EQUAL(once_count, 1);
}

TEST(os, the_stack_holds_this_frame)
{
    StackBounds stack;
    REQUIRE(stack_bounds_find(&stack));
    CHECK((uintptr_t)stack.base - (uintptr_t)__builtin_frame_address(0) < stack.size);
}

TEST(os, random_bytes_differ)
{
    char first[256] = { 0 }, second[256] = { 0 };
    REQUIRE(random_bytes_fill(first, sizeof(first)) && random_bytes_fill(second, sizeof(second)));
    CHECK(memcmp(first + 240, second + 240, 16) != 0);
}

TEST(os, a_missing_library_has_a_reason)
{
    CHECK(!dynamic_library_open("no-such-library", BIND_NOW));
    const char *reason = dynamic_library_error();
    CHECK(reason && *reason);
}

TEST(os, a_text_stream_keeps_all_that_was_written)
{
    TextStream stream;
    REQUIRE(text_stream_open(&stream));
    fprintf(stream.file, "%100000s", "end");
    char *text = text_stream_close(&stream);
    REQUIRE(text);
    CHECK_STRING(text + 99996, " end");
    free(text);
}

TEST(os, memory_functions_keep_to_their_limits)
{
    const char *text = "abab";
    CHECK(memory_find_last(text, 'a', 4) == text + 2);
    CHECK(memory_find_last(text, 'a', 2) == text);
    CHECK(!memory_find_last(text, 'b', 1));
    CHECK_EQUAL(memory_string_length(text, 3), 3);
    CHECK_EQUAL(memory_string_length(text, 9), 4);
    CHECK_EQUAL(memory_block_size(NULL), 0);
}
