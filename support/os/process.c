// A POSIX process.
#include "support/os/process.h"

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
