// Waiting, and the signals that a terminal sends to an interactive shell.
#include "shell/signals.h"

#include "support/compiler.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>

static const int numbers[NOTICE_COUNT] = { SIGINT, SIGWINCH, SIGCONT };
static JSContextGroupRef interrupted_group;
static pthread_t catching_thread;
static _Thread_local volatile sig_atomic_t notices[NOTICE_COUNT];

static void take_signal(int number)
{
    if (!pthread_equal(pthread_self(), catching_thread)) {
        pthread_kill(catching_thread, number);
        return;
    }
    for (Notice notice = 0; notice < NOTICE_COUNT; notice++)
        notices[notice] |= number == numbers[notice];
    if (number == SIGINT)
        SJContextGroupInterrupt(interrupted_group);
}

void signals_catch(JSContextGroupRef group)
{
    interrupted_group = group;
    catching_thread = pthread_self();
    for (Notice notice = 0; notice < NOTICE_COUNT; notice++) {
        // Ctrl-C must also end a script's readline().
        struct sigaction action = { .sa_handler = take_signal,
            .sa_flags = notice == NOTICE_INTERRUPT ? 0 : SA_RESTART };
        sigaction(numbers[notice], &action, NULL);
    }
}

bool signals_have(Notice notice)
{
    return notices[notice];
}

bool signals_take(Notice notice)
{
    if (!notices[notice])
        return false;
    notices[notice] = false;
    return true;
}

bool wait_for_input(int descriptor, double seconds)
{
    enum { LONGEST_WAIT = 3600 };
    int64_t nanoseconds = (int64_t)(MIN(seconds, LONGEST_WAIT) * 1e9);
    struct timespec timeout = { nanoseconds / 1000000000, nanoseconds % 1000000000 };
    struct pollfd request = { .fd = descriptor, .events = POLLIN };

    // Blocked until the wait begins, so that none slips in after the check.
    sigset_t interrupt, usual;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, &usual);
    bool is_ready = !signals_have(NOTICE_INTERRUPT) && ppoll(&request, 1, &timeout, &usual) > 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return is_ready;
}
