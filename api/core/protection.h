// The cells that a host keeps alive, each with a count.
#pragma once

#include "runtime/value.h"

typedef struct ProtectedValue {
    const void *cell; // NULL in a free entry.
    size_t count;
} ProtectedValue;

// Zeroed, it is empty. The entries are on the collected heap.
typedef struct ProtectedValues {
    ProtectedValue *entries;
    size_t capacity, count;
} ProtectedValues;

// Never fails: without memory it requests termination.
void protected_values_add(Vm *vm, ProtectedValues *values, const void *cell);
// Ignores a cell that is not protected.
void protected_values_remove(Vm *vm, ProtectedValues *values, const void *cell);
