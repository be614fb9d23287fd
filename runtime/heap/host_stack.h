// The C stacks on which hosts call the engine: each thread's own, and those of fibers.
#pragma once

#include "support/compiler.h"

// What has to be undone if the frame that holds this is never returned to.
typedef struct StackCleanup {
    void (*run)(void *resource);
    void *resource;
    struct StackCleanup *outer;
    struct HostStack *stack;
} StackCleanup;

typedef struct HostStack {
    // An address that is at most `exclusive_size` below the base is surely on this stack. It is
    // atomic, and zero once the stack is gone or a fiber's lies inside it.
    char *base;
    size_t size, exclusive_size;
    uintptr_t limit; // The lowest address that a recursion may reach.
    uint32_t reference_count; // Atomic.
    bool is_gone; // Atomic.
    bool is_fiber;
    // For the code that runs on it. A thread-local variable would not follow a fiber.
    StackCleanup *innermost_cleanup;
    struct ForeignCall *innermost_foreign_call;
    int foreign_errno;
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

// They nest.
static ALWAYS_INLINE void stack_cleanup_push(
    StackCleanup *cleanup, HostStack *stack, void (*run)(void *resource), void *resource)
{
    *cleanup = (StackCleanup) { run, resource, stack->innermost_cleanup, stack };
    stack->innermost_cleanup = cleanup;
}

static ALWAYS_INLINE void stack_cleanup_pop(const StackCleanup *cleanup)
{
    cleanup->stack->innermost_cleanup = cleanup->outer;
}

static inline void stack_cleanup_pop_and_run(const StackCleanup *cleanup)
{
    stack_cleanup_pop(cleanup);
    cleanup->run(cleanup->resource);
}

// Calls `run` at the end of the block, or else when its fiber's stack is removed.
#define STACK_CLEANUP(name, stack, run, resource) \
    StackCleanup name __attribute__((cleanup(stack_cleanup_pop_and_run))); \
    stack_cleanup_push(&name, stack, run, resource)

// The calling thread's stack or a fiber's, or else `unknown_stack`. NULL without memory.
HostStack *host_stack_find(const void *address);
void host_stack_retain(HostStack *stack);
void host_stack_release(HostStack *stack);

// Returns false without memory, and for a range that is too small or overlaps another fiber's.
MUST_USE bool host_stack_add_fiber(void *lowest, size_t size);
// Runs its cleanups, the innermost first. Returns false if no fiber's stack starts there, or if the
// caller is on it and there are any.
bool host_stack_remove_fiber(const void *lowest);

// Around a fork.
void host_stacks_lock(void);
void host_stacks_unlock(void);
// In the child, for each stack that a VM knows: only one thread is left.
void host_stack_after_fork(HostStack *stack);
