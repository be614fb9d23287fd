// Arguments objects.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"

// Both take a frame that keeps its arguments, and can throw for lack of memory. The object
// is a CELL_ARGUMENTS: laid out as an Array, but its `length` is an ordinary property.
// A mapped one is exotic, and has holes where its elements are parameters.
Value arguments_create_unmapped(Vm *vm, const Frame *frame);
// `slots` holds an int32 for each parameter: its slot in the scope, or -1.
Value arguments_create_mapped(Vm *vm, const Frame *frame, Scope *scope, const Array *slots);

enum { MAX_FEW_ARGUMENTS = HEAP_MAX_SMALL_SIZE / sizeof(Value) / 2 };

// An unmapped one for the values before `end`. It never fails.
Value arguments_create_few(Vm *vm, Value callee, const Value *end, Value int32_count);
