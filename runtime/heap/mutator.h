// A VM as the collector sees it: who is running it, and how to get hold of it.
//
// The collector works on a VM only while it holds it. It can take one that no thread has locked, or
// whose thread has parked: stopped, with its registers saved, where it touches nothing on the heap.
// A thread parks before anything that may block, and at a poll when asked to. So no thread is ever
// sent a signal. See entry.h for locking.
#pragma once

#include "runtime/heap/visitor.h"
#include "support/os/stack.h"
#include "support/owned_lock.h"

typedef enum MutatorState { MUTATOR_RUNNING, MUTATOR_PARKED, MUTATOR_HELD } MutatorState;

typedef struct Mutator {
    OwnedLock lock;
    ThreadId last_owner;
    MutatorState state; // Atomic. RUNNING also while there is no owner.
    Visitor *visitor; // The owner's, or the latest owner's.
    // The owner's stack. The top is set only while it is parked, or collecting.
    const void *stack_base, *stack_top;
    bool is_wanted; // Atomic. The collector waits for it.
    bool is_held_by_lock;
    bool lacks_visitor; // The owner's stack counts as unknown for want of memory.
    Visitors visitors;
    Visitor stray; // For unknown stacks.
    // For registry.c
    Vm *previous, *next;
    uint32_t pin_count;
} Mutator;

// Leaves the VM locked. Returns false without memory, or on an unknown stack.
MUST_USE bool mutator_init(Vm *vm);
// For the owner.
void mutator_release(Vm *vm);

// Finds the owner's visitor and its call chain. On an unknown stack, only frames below `caller` are
// scanned.
void mutator_change_stack(Vm *vm, const void *caller);

// Lives in the frame of the function that parks, until it has unparked.
typedef struct Parking {
    StackSnapshot snapshot;
    const void *outer_top;
} Parking;

void mutator_park_at(Vm *vm, Parking *parking);
void mutator_unpark(Vm *vm, const Parking *parking);

// Between this and mutator_unpark the thread may block, or run host code that locks the VM again.
static ALWAYS_INLINE void mutator_park(Vm *vm, Parking *parking)
{
    stack_capture(&parking->snapshot);
    mutator_park_at(vm, parking);
}

// For a call from such host code, and its end.
void mutator_resume(Vm *vm);
void mutator_suspend(Vm *vm);

// For INTERRUPT_HANDSHAKE: parks until the collector has had the VM.
void mutator_yield(Vm *vm);

// The rest are for the collector.

// Asks the owner, if there is one, to park and stay so until it has been held.
void mutator_summon(Vm *vm);
// Waits a moment at most for the VM to become available. It may still not be.
void mutator_await(Vm *vm);
MUST_USE bool mutator_try_hold(Vm *vm);
void mutator_let_go(Vm *vm);

// In a forked child. Returns false if a thread that is gone had the VM locked.
bool mutator_after_fork(Vm *vm);
