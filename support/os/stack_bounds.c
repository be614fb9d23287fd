// Finds the calling thread's stack.
#include "support/os/pages.h"
#include "support/os/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MAX_INITIAL_STACK_SIZE = 64 << 20, // Linux keeps other mappings farther off than this.
    UNLIMITED_STACK_SIZE = 8 << 20, // All that qemu-user provides when there is no limit.
};

static bool ask_c_library(StackBounds *bounds)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes))
        return false;
    void *lowest = NULL;
    pthread_attr_getstack(&attributes, &lowest, &bounds->size);
    pthread_attr_destroy(&attributes);
    bounds->base = (char *)lowest + bounds->size;
    return true;
}

// The arguments and the environment lie above `base`, and count towards the stack's limit. A
// mapping that touches the stack only makes the result too large, which is safe.
static size_t bytes_mapped_above(uintptr_t base, size_t most)
{
    uintptr_t end = round_up(base, page_size());
    unsigned char is_resident;
    while (end - base < most && !mincore((void *)end, page_size(), &is_resident))
        end += page_size();
    return end - base;
}

// The kernel puts the bytes of AT_RANDOM on the initial stack, above the first frame.
static bool find_initial_stack(StackBounds *bounds, rlim_t largest_limit)
{
    uintptr_t base = getauxval(AT_RANDOM) & -sizeof(void *);
    struct rlimit limit;
    if (!base || gettid() != getpid() || getrlimit(RLIMIT_STACK, &limit)
        || limit.rlim_cur > largest_limit)
        return false;
    size_t size = limit.rlim_cur == RLIM_INFINITY
        ? UNLIMITED_STACK_SIZE
        : (size_t)MIN(limit.rlim_cur, (rlim_t)MAX_INITIAL_STACK_SIZE);
    size -= MIN(size, bytes_mapped_above(base, (size_t)sysconf(_SC_ARG_MAX)));
    *bounds = (StackBounds) { (char *)base, size };
    return base - (uintptr_t)__builtin_frame_address(0) < size; // A fork may have kept another.
}

bool stack_bounds_find(StackBounds *bounds)
{
    // For the main thread glibc reads /proc, which is slow, and which a sandbox may lack. Only it
    // can tell the size of a stack that may grow until it meets another mapping.
    return find_initial_stack(bounds, MAX_INITIAL_STACK_SIZE) || ask_c_library(bounds)
        || find_initial_stack(bounds, RLIM_INFINITY);
}
