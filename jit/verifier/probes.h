// What the baseline JIT emits for the verifier. Each emits nothing unless Baseline.verifier is set.
#pragma once

#include "assembler/operand.h"
#include "runtime/value.h"

typedef struct Baseline Baseline;
typedef struct Verifier Verifier;

typedef enum StoreKind {
    STORE_VALUE,
    STORE_STRUCTURE,
    STORE_LENGTH, // Of an Array.
    STORE_ELEMENT, // Of the typed array in the instruction's operand b.
} StoreKind;

// Made on first use. Can throw for lack of memory.
Verifier *verifier_of(Vm *vm);

// Before and after each instruction's fast path. They clobber the temporaries.
void verifier_emit_step(Baseline *jit);
void verifier_emit_result(Baseline *jit);

// These two preserve every register. The first precedes a store into the heap. The second precedes
// a call of any kind, where the instruction has changed nothing yet.
void verifier_emit_store(Baseline *jit, MasmOperand address, StoreKind kind);
void verifier_emit_end(Baseline *jit);

// Once, after the rest of the function.
void verifier_emit_probe_routine(Baseline *jit);
