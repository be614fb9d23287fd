// The baseline JIT: one pass over a hot function's bytecode.
#pragma once

#include "runtime/vm.h"

// Sets Code.compiled and Code.entry, or on any failure leaves the function to the interpreter.
void baseline_compile(Vm *vm, Code *code);

// Frames that are running the code go on in it.
void baseline_discard_all(Vm *vm, const char *reason);
