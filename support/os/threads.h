// Threads and locks. The fields of these types belong to the implementation, and a value must not
// move once it is in use.
#pragma once

#include "support/compiler.h"

// Never zero, and unique among running threads. A later thread may reuse it.
typedef uintptr_t ThreadId;

// Across a callback it may change, since a fiber can move to another thread.
ThreadId thread_current(void);

// Likewise, the address of `errno`, which a compiler takes for constant.
int *thread_errno(void);

// For less than a second. It may end early, or as late as the system's next tick.
void thread_sleep_microseconds(uint32_t microseconds);

typedef struct Thread {
    uintptr_t handle;
    void (*run)(void *context);
    void *context;
} Thread;

// The new thread handles none of the host's signals. A forked child does not inherit it, and must
// not join it.
MUST_USE bool thread_start(Thread *thread, void (*run)(void *context), void *context);
void thread_join(Thread *thread);
// Instead of joining. The Thread must last until `run` has been called.
void thread_detach(Thread *thread);

typedef struct ThreadExitHook {
    uintptr_t key;
} ThreadExitHook;

// As a thread that has armed the hook exits, it calls `run` with the hook.
void thread_exit_hook_init(ThreadExitHook *hook, void (*run)(void *hook));
void thread_exit_hook_arm(ThreadExitHook *hook);

// Starts as zero.
typedef struct Once {
    uintptr_t state;
} Once;

// Only the first call runs the function. The others wait until it has returned.
void once_run(Once *once, void (*run)(void));

// Not recursive.
typedef struct Mutex {
    uint64_t storage[6];
} Mutex;

void mutex_init(Mutex *mutex);
void mutex_destroy(Mutex *mutex);
void mutex_lock(Mutex *mutex);
MUST_USE bool mutex_try_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

typedef struct ConditionVariable {
    uint64_t storage[6];
} ConditionVariable;

void condition_variable_init(ConditionVariable *condition);
void condition_variable_destroy(ConditionVariable *condition);
void condition_variable_signal(ConditionVariable *condition);
void condition_variable_broadcast(ConditionVariable *condition);

// Both release the mutex while they wait, and may wake spuriously. The deadline is a finite value
// of `monotonic_milliseconds`.
void condition_variable_wait(ConditionVariable *condition, Mutex *mutex);
void condition_variable_wait_until(ConditionVariable *condition, Mutex *mutex, double deadline);
