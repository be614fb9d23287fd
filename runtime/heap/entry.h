// How a host's thread enters a VM, leaves it for a callback, and takes values with it.
#pragma once

#include "assembler/instruction_cache.h"
#include "runtime/vm.h"

typedef enum VmLock {
    LOCK_NESTED, // The thread was running the VM already.
    LOCK_TAKEN,
    LOCK_RESUMED, // The thread had it locked, and had parked to call the host.
} VmLock;

static ALWAYS_INLINE void vm_take_ownership(Vm *vm, ThreadId self, const void *caller)
{
    Mutator *mutator = &vm->heap.mutator;
    // An earlier owner may have written or patched code.
    if (UNLIKELY(mutator->last_owner != self)) {
        mutator->last_owner = self;
        instruction_cache_synchronize();
    }
    if (UNLIKELY(!host_stack_surely_has(mutator->visitor->stack, caller)))
        mutator_change_stack(vm, caller);
}

// `caller` is an address in the outermost frame that will hold pointers to the heap.
static ALWAYS_INLINE VmLock vm_lock(Vm *vm, const void *caller)
{
    Mutator *mutator = &vm->heap.mutator;
    ThreadId self = thread_current();
    if (LIKELY(owned_lock_owner(&mutator->lock) != self)) {
        owned_lock_take(&mutator->lock, self);
        vm_take_ownership(vm, self, caller);
        return LOCK_TAKEN;
    }
    if (__atomic_load_n(&mutator->state, __ATOMIC_RELAXED) == MUTATOR_RUNNING)
        return LOCK_NESTED;
    mutator_resume(vm);
    return LOCK_RESUMED;
}

static ALWAYS_INLINE void vm_unlock(Vm *vm, VmLock lock)
{
    Mutator *mutator = &vm->heap.mutator;
    if (LIKELY(lock == LOCK_TAKEN))
        owned_lock_release(&mutator->lock);
    else if (lock == LOCK_RESUMED)
        mutator_suspend(vm);
}

// The stack of the thread that has the VM locked.
static ALWAYS_INLINE HostStack *vm_host_stack(const Vm *vm)
{
    return vm->heap.mutator.visitor->stack;
}

// No script can run on another, and nothing that the host holds there stays alive.
static ALWAYS_INLINE bool vm_is_on_known_stack(const Vm *vm)
{
    return vm_host_stack(vm) != &unknown_stack;
}

// Lives in the frame of the function that makes a callback.
typedef struct SuspendedFrames {
    StackSnapshot snapshot;
    Visitor *visitor;
    const void *outer_suspended_top, *outer_stack_top;
} SuspendedFrames;

// Before unlocking in the middle of a call: keeps what the engine's C frames hold alive. The caller
// has just captured the snapshot.
static ALWAYS_INLINE void vm_suspend_frames(Vm *vm, SuspendedFrames *frames)
{
    Mutator *mutator = &vm->heap.mutator;
    frames->visitor = mutator->visitor;
    frames->outer_suspended_top = frames->visitor->suspended_top;
    frames->outer_stack_top = mutator->stack_top;
    frames->visitor->suspended_top = frames->snapshot.top;
    mutator->stack_top = NULL;
}

// With the VM locked again.
static ALWAYS_INLINE void vm_resume_frames(Vm *vm, const SuspendedFrames *frames)
{
    frames->visitor->suspended_top = frames->outer_suspended_top;
    vm->heap.mutator.stack_top = frames->outer_stack_top;
}

// For each cell that the host may put in a local variable. Needs the lock, and may collect.
static ALWAYS_INLINE void vm_hand_out(Vm *vm, const void *cell)
{
    Visitor *visitor = vm->heap.mutator.visitor;
    // A callback in a loop gets the same function and `this` each time.
    const void *const *next = visitor->next_handle;
    if (next - visitor->handles >= 2 && (next[-1] == cell || next[-2] == cell))
        return;
    if (UNLIKELY(next == visitor->handles_end))
        visitor_make_room(vm);
    *visitor->next_handle++ = cell;
}

// Runs a statement that calls the host, or blocks, with the VM still locked. The host must not
// switch stacks meanwhile.
#define WHILE_PARKED(...) \
    do { \
        Parking parking_; \
        mutator_park(vm, &parking_); \
        __VA_ARGS__; \
        mutator_unpark(vm, &parking_); \
    } while (0)
