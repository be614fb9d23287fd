// Stacks of a host's own, for fibers.
#include "runtime/heap/host_stack.h"

#include <skipjack/skipjack.h>

bool SJRegisterStack(void *lowest, size_t size)
{
    return lowest && host_stack_add_fiber(lowest, size);
}

bool SJUnregisterStack(void *lowest)
{
    return host_stack_remove_fiber(lowest);
}
