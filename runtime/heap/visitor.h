// What one C stack holds of one VM.
//
// A thread that is outside the engine is never stopped, so its stack cannot be scanned. Instead
// each cell that the VM hands to it is logged, and is a root. The thread prunes the log against its
// stack when it is inside again.
#pragma once

#include "runtime/heap/call_chain.h"
#include "runtime/heap/host_stack.h"
#include "support/vector.h"

enum { FIRST_HANDLE_COUNT = 32 };

struct Visitor {
    const void **next_handle, **handles_end, **handles;
    HostStack *stack;
    // While a callback runs: the top of the engine's frames under it, which do not change.
    const void *suspended_top;
    CallChain chain;
    const void *first_handles[FIRST_HANDLE_COUNT];
};

typedef VECTOR(Visitor *) Visitors; // By the address of the HostStack.

void visitor_init(Visitor *visitor, HostStack *stack);
void visitor_release(Visitor *visitor);

// NULL without memory. It may free any whose stack is gone, except `spared`.
Visitor *visitors_find_or_add(Visitors *visitors, HostStack *stack, const Visitor *spared);
void visitors_release(Visitors *visitors);

// On its own stack: keeps only the handles that are between `top` and `base`.
void visitor_prune(Visitor *visitor, const void *top, const void *base);

// For the running visitor, when its log is full. It may collect.
COLD void visitor_make_room(Vm *vm);
