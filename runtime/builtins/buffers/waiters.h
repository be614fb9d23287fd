// Threads and promises that wait on a place in shared memory.
#pragma once

#include "runtime/builtins/promise/promise.h"
#include "runtime/objects/array_buffer.h"

typedef enum WaitOutcome { WAIT_OK, WAIT_NOT_EQUAL, WAIT_TIMED_OUT, WAIT_PENDING } WaitOutcome;

typedef struct WaitRequest {
    ArrayBuffer *buffer; // Shared.
    const void *address;
    size_t size; // 4 or 8.
    uint64_t expected;
    double timeout; // In milliseconds; not negative, and possibly infinite.
} WaitRequest;

// Blocks, but heeds interrupts. Throws on termination.
WaitOutcome waiters_block(Vm *vm, const WaitRequest *request);

// If it returns WAIT_PENDING, the promise gets the outcome's name later. Can throw.
WaitOutcome waiters_add_async(Vm *vm, const WaitRequest *request, Promise *promise);

// Wakes the longest waiting first, and returns how many.
int64_t waiters_notify(Vm *vm, SharedMemory *memory, const void *address, double limit);

Value wait_outcome_name(Vm *vm, WaitOutcome outcome);
