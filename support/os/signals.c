// POSIX signal masks.
#include "support/os/signals.h"

#include <signal.h>
#include <stddef.h>

void signal_unblock(int number)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
