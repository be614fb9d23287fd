// The C stacks on which hosts call the engine: each thread's own, and those of fibers.
#pragma once

#include "support/compiler.h"

typedef struct HostStack {
    // An address that is at most `exclusive_size` below the base is surely on this stack. It is
    // atomic, and zero once the stack is gone or a fiber's lies inside it.
    char *base;
    size_t size, exclusive_size;
    uintptr_t limit; // The lowest address that a recursion may reach.
    uint32_t reference_count; // Atomic.
    bool is_gone; // Atomic.
    bool is_fiber;
} HostStack;

// Stands for any stack whose bounds are unknown. Its limit is zero.
extern HostStack unknown_stack;

static ALWAYS_INLINE bool host_stack_surely_has(const HostStack *stack, const void *address)
{
    return (uintptr_t)stack->base - (uintptr_t)address
        < __atomic_load_n(&stack->exclusive_size, __ATOMIC_RELAXED);
}

static inline bool host_stack_is_gone(const HostStack *stack)
{
    return __atomic_load_n(&stack->is_gone, __ATOMIC_ACQUIRE);
}

// The calling thread's stack or a fiber's, or else `unknown_stack`. NULL without memory.
HostStack *host_stack_find(const void *address);
void host_stack_retain(HostStack *stack);
void host_stack_release(HostStack *stack);

// Returns false without memory, and for a range that is too small or overlaps another fiber's.
MUST_USE bool host_stack_add_fiber(void *lowest, size_t size);
// Returns whether a fiber's stack started there.
bool host_stack_remove_fiber(const void *lowest);

// Around a fork.
void host_stacks_lock(void);
void host_stacks_unlock(void);
// In the child, for each stack that a VM knows: only one thread is left.
void host_stack_after_fork(HostStack *stack);
