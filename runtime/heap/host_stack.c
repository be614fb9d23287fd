// Finds the stack that an address is on, and keeps the list of fibers.
#include "runtime/heap/host_stack.h"

#include "support/os/stack.h"
#include "support/os/threads.h"
#include "support/vector.h"

#include <string.h>

enum {
    // Left for the C library, the collector, signal handlers, and making the RangeError.
    STACK_MARGIN = 64 << 10,
    MAX_STACK_USE = 64 << 20,
};

HostStack unknown_stack = { .reference_count = 1 };

static struct {
    Once once;
    ThreadExitHook on_thread_exit;
    Mutex mutex;
    VECTOR(HostStack *) fibers; // By address.
} stacks;

static _Thread_local HostStack *thread_stack;

static HostStack *stack_create(char *base, size_t size)
{
    HostStack *stack = malloc(sizeof(HostStack));
    if (stack) {
        *stack = (HostStack) { .base = base,
            .size = size,
            .exclusive_size = size,
            .limit = (uintptr_t)base - MIN(size, MAX_STACK_USE) + STACK_MARGIN,
            .reference_count = 1 };
    }
    return stack;
}

static bool stack_has(const HostStack *stack, const void *address)
{
    return (uintptr_t)stack->base - 1 - (uintptr_t)address < stack->size;
}

static void mark_gone(HostStack *stack)
{
    __atomic_store_n(&stack->exclusive_size, 0, __ATOMIC_RELAXED);
    __atomic_store_n(&stack->is_gone, true, __ATOMIC_RELEASE);
}

void host_stack_retain(HostStack *stack)
{
    __atomic_fetch_add(&stack->reference_count, 1, __ATOMIC_RELAXED);
}

void host_stack_release(HostStack *stack)
{
    if (!__atomic_sub_fetch(&stack->reference_count, 1, __ATOMIC_ACQ_REL)
        && stack != &unknown_stack)
        free(stack);
}

static void forget_thread(void *unused)
{
    mark_gone(thread_stack);
    host_stack_release(thread_stack);
    thread_stack = NULL;
}

static void start(void)
{
    thread_exit_hook_init(&stacks.on_thread_exit, forget_thread);
    mutex_init(&stacks.mutex);
}

// The index of the first fiber whose base is above the address.
static uint32_t position_of(const void *address)
{
    uint32_t low = 0, high = stacks.fibers.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if ((uintptr_t)stacks.fibers.items[middle]->base > (uintptr_t)address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static HostStack *fiber_at(uint32_t position)
{
    return position < stacks.fibers.count ? stacks.fibers.items[position] : NULL;
}

static HostStack *find_thread_stack(void)
{
    StackBounds bounds;
    if (!thread_stack && stack_bounds_find(&bounds)) {
        // An unlimited stack's bounds take in addresses that malloc may yet hand out.
        thread_stack = stack_create(bounds.base, MIN(bounds.size, MAX_STACK_USE));
        if (thread_stack)
            thread_exit_hook_arm(&stacks.on_thread_exit);
    }
    return thread_stack;
}

// Inlined, it could reuse the address of `thread_stack` from before a fiber changed threads.
NEVER_INLINE HostStack *host_stack_find(const void *address)
{
    if (thread_stack && host_stack_surely_has(thread_stack, address))
        return thread_stack;
    host_stacks_lock();
    HostStack *fiber = fiber_at(position_of(address));
    bool is_on_fiber = fiber && stack_has(fiber, address);
    host_stacks_unlock();
    if (is_on_fiber)
        return fiber;
    HostStack *stack = find_thread_stack();
    return !stack || stack_has(stack, address) ? stack : &unknown_stack;
}

static bool insert_fiber(HostStack *fiber, const char *lowest)
{
    uint32_t position = position_of(lowest);
    const HostStack *above = fiber_at(position);
    if ((above && above->base - above->size < fiber->base) || !vector_push(&stacks.fibers, fiber))
        return false;
    HostStack **place = &stacks.fibers.items[position];
    memmove(place + 1, place, (stacks.fibers.count - 1 - position) * sizeof(HostStack *));
    *place = fiber;
    return true;
}

bool host_stack_add_fiber(void *lowest, size_t size)
{
    once_run(&stacks.once, start);
    HostStack *own = find_thread_stack();
    char *base = (char *)(((uintptr_t)lowest + size) & -sizeof(void *));
    if (!own || size < 2 * STACK_MARGIN || (uintptr_t)base < (uintptr_t)lowest)
        return false;
    HostStack *fiber = stack_create(base, (size_t)(base - (char *)lowest));
    if (!fiber)
        return false;
    fiber->is_fiber = true;
    if (stack_has(own, lowest))
        __atomic_store_n(&own->exclusive_size, 0, __ATOMIC_RELAXED);
    host_stacks_lock();
    bool is_added = insert_fiber(fiber, lowest);
    host_stacks_unlock();
    if (!is_added)
        free(fiber);
    return is_added;
}

bool host_stack_remove_fiber(const void *lowest)
{
    host_stacks_lock();
    uint32_t position = position_of(lowest);
    HostStack *fiber = fiber_at(position);
    bool is_removed = fiber && fiber->base - fiber->size == lowest
        && !(stack_has(fiber, __builtin_frame_address(0)) && fiber->innermost_cleanup);
    if (is_removed) {
        HostStack **place = &stacks.fibers.items[position];
        memmove(place, place + 1, (--stacks.fibers.count - position) * sizeof(HostStack *));
    }
    host_stacks_unlock();
    if (!is_removed)
        return false;
    while (fiber->innermost_cleanup)
        stack_cleanup_pop_and_run(fiber->innermost_cleanup);
    mark_gone(fiber);
    host_stack_release(fiber);
    return true;
}

void host_stacks_lock(void)
{
    once_run(&stacks.once, start);
    mutex_lock(&stacks.mutex);
}

void host_stacks_unlock(void)
{
    mutex_unlock(&stacks.mutex);
}

void host_stack_after_fork(HostStack *stack)
{
    if (stack != thread_stack && stack != &unknown_stack && !stack->is_fiber)
        mark_gone(stack);
}
