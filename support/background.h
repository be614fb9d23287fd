// The compiler's thread, which serves every VM in the process.
//
// It starts with the first task, and ends once it has had none for a while.
#pragma once

#include "support/compiler.h"

typedef struct BackgroundTask {
    void (*run)(struct BackgroundTask *task); // It may touch nothing that its owner's thread does.
    struct BackgroundTask *next;
    uint8_t state;
} BackgroundTask;

// Returns false if the thread cannot start. Otherwise the task must not be freed before it is done
// or withdrawn.
MUST_USE bool background_submit(BackgroundTask *task);
bool background_is_done(const BackgroundTask *task);
// Takes back a task that has not begun, and returns whether it was one.
bool background_try_withdraw(BackgroundTask *task);
// Likewise, but one that has begun is waited for.
bool background_withdraw(BackgroundTask *task);

// Around a fork: waits until no task is running. The child forgets instead of unlocking.
void background_lock(void);
void background_unlock(void);
void background_forget_thread(void);
