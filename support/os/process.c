// A POSIX process.
#include "support/os/process.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

uint32_t process_id(void)
{
    return (uint32_t)getpid();
}

char *const *process_environment(void)
{
    static char *const empty[] = { NULL };
    return environ ? environ : empty; // It is NULL after clearenv.
}

// Copies of the engine share only the C library, so this borrows a stream's lock. It writes
// nothing.
void process_lock(void)
{
    flockfile(stderr);
}

void process_unlock(void)
{
    funlockfile(stderr);
}

void process_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}
