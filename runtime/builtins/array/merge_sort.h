// A stable sort for values, which makes use of any order that they already have.
#pragma once

#include "runtime/value.h"

// Whether `later` must come before `earlier`. It may throw, and need not be consistent.
typedef bool (*Precedes)(Vm *vm, Value later, Value earlier, const void *context);

// No script may be able to reach the values. It polls. After a throw they are unusable.
bool values_sort(Vm *vm, Value *values, uint32_t count, Precedes precedes, const void *context);

void values_reverse(Vm *vm, Value *values, uint32_t count);
