// POSIX signal masks.
#include "support/os/signals.h"

#include <signal.h>

// Hosts and other libraries take real-time signals from the bottom up.
enum { SKIPPED_REAL_TIME_SIGNALS = 6 };

_Static_assert(sizeof(sigset_t) <= sizeof(SignalMask), "SignalMask must hold a sigset_t");

int signal_find_unused(int number)
{
    for (int each = MAX(number + 1, SIGRTMIN + SKIPPED_REAL_TIME_SIGNALS); each < SIGRTMAX;
         each++) {
        struct sigaction action;
        if (!sigaction(each, NULL, &action) && action.sa_handler == SIG_DFL)
            return each;
    }
    return 0;
}

void signal_mask_save(SignalMask *mask)
{
    pthread_sigmask(SIG_BLOCK, NULL, (sigset_t *)mask);
}

void signal_mask_restore(const SignalMask *mask)
{
    pthread_sigmask(SIG_SETMASK, (const sigset_t *)mask, NULL);
}

void signal_unblock(int number)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
