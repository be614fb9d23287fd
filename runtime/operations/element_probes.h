// For optimized code: elements at sites that have met holes, sparse arrays or negative indices.
//
// Each takes any values, runs no script and throws nothing. Where it cannot answer, it changes
// nothing and returns empty or false.
#pragma once

#include "runtime/value.h"

typedef struct Vm Vm;

Value probe_get_element(Vm *vm, Value base, Value key);
bool probe_put_element(Vm *vm, Value base, Value key, Value value);
bool probe_delete_element(Vm *vm, Value base, Value key);
