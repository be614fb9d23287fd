// What keeps a VM's blocks alive from outside the heap.
#pragma once

#include "runtime/heap/heap.h"

typedef enum RootKind {
    ROOTS_EXACT, // As in the heap, only a pointer to a block's start counts.
    ROOTS_REGISTERS,
    ROOTS_STACK,
} RootKind;

typedef void RootVisitor(void *context, const void *start, const void *end, RootKind kind);

// The Vm's fields, the host's roots, the sampler's buffer and the register files.
void roots_visit_own(Vm *vm, RootVisitor *visit, void *context);

// Those, the reserve, and the stacks and handles of all who use the VM. A thread that has it locked
// must have set Mutator.stack_top.
void roots_visit(Vm *vm, RootVisitor *visit, void *context);
