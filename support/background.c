// Runs compilers' tasks on one thread, in the order they come.
#include "support/background.h"

#include "support/os/clock.h"
#include "support/os/threads.h"

enum { LINGER_MILLISECONDS = 200 };
enum { TASK_WAITING, TASK_RUNNING, TASK_DONE };

static struct {
    Once once;
    Mutex mutex; // For all the rest, and for changing a task's state.
    ConditionVariable has_work, has_finished;
    BackgroundTask *first;
    bool has_thread, is_running, is_forking;
    Thread thread;
} background;

static void set_state(BackgroundTask *task, uint8_t state)
{
    __atomic_store_n(&task->state, state, __ATOMIC_RELEASE);
}

bool background_is_done(const BackgroundTask *task)
{
    return __atomic_load_n(&task->state, __ATOMIC_ACQUIRE) == TASK_DONE;
}

static void run_first_task(void)
{
    BackgroundTask *task = background.first;
    background.first = task->next;
    background.is_running = true;
    set_state(task, TASK_RUNNING);
    mutex_unlock(&background.mutex);
    task->run(task);
    mutex_lock(&background.mutex);
    set_state(task, TASK_DONE);
    background.is_running = false;
    condition_variable_broadcast(&background.has_finished);
}

static void serve(void *unused)
{
    mutex_lock(&background.mutex);
    double deadline = monotonic_milliseconds() + LINGER_MILLISECONDS;
    while (background.first || monotonic_milliseconds() < deadline) {
        if (background.first && !background.is_forking) {
            run_first_task();
            deadline = monotonic_milliseconds() + LINGER_MILLISECONDS;
        } else if (background.first) {
            condition_variable_wait(&background.has_work, &background.mutex);
        } else {
            condition_variable_wait_until(&background.has_work, &background.mutex, deadline);
        }
    }
    background.has_thread = false;
    mutex_unlock(&background.mutex);
}

void background_forget_thread(void)
{
    mutex_init(&background.mutex);
    condition_variable_init(&background.has_work);
    condition_variable_init(&background.has_finished);
    background.has_thread = false;
}

// A child could never finish a task that had begun. Those that wait, it can take back.
void background_lock(void)
{
    once_run(&background.once, background_forget_thread);
    mutex_lock(&background.mutex);
    while (background.is_running) {
        background.is_forking = true;
        condition_variable_wait(&background.has_finished, &background.mutex);
    }
    background.is_forking = false;
}

void background_unlock(void)
{
    condition_variable_signal(&background.has_work);
    mutex_unlock(&background.mutex);
}

// The link that points to the task, or for NULL the last link.
static BackgroundTask **link_to(const BackgroundTask *task)
{
    BackgroundTask **link = &background.first;
    while (*link != task)
        link = &(*link)->next;
    return link;
}

bool background_submit(BackgroundTask *task)
{
    once_run(&background.once, background_forget_thread);
    mutex_lock(&background.mutex);
    if (!background.has_thread && thread_start(&background.thread, serve, NULL)) {
        thread_detach(&background.thread);
        background.has_thread = true;
    }
    bool has_thread = background.has_thread;
    if (has_thread) {
        task->next = NULL;
        set_state(task, TASK_WAITING);
        *link_to(NULL) = task;
    }
    mutex_unlock(&background.mutex);
    condition_variable_signal(&background.has_work);
    return has_thread;
}

static bool withdraw(BackgroundTask *task, bool waits)
{
    mutex_lock(&background.mutex);
    bool is_waiting = task->state == TASK_WAITING;
    if (is_waiting)
        *link_to(task) = task->next;
    while (waits && task->state == TASK_RUNNING)
        condition_variable_wait(&background.has_finished, &background.mutex);
    mutex_unlock(&background.mutex);
    return is_waiting;
}

bool background_try_withdraw(BackgroundTask *task)
{
    return withdraw(task, false);
}

bool background_withdraw(BackgroundTask *task)
{
    return withdraw(task, true);
}
