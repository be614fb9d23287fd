// How much the verifier has checked, and how often it found the tiers to differ.
#pragma once

#include "assembler/target.h"
#include "runtime/value.h"

// In bytecode instructions.
typedef struct VerifierCounts {
    uint64_t executed, compared, mismatches;
} VerifierCounts;

#if SKIPJACK_HAS_JIT
VerifierCounts verifier_counts(const Vm *vm);
#else
static inline VerifierCounts verifier_counts(const Vm *vm)
{
    return (VerifierCounts) { 0 };
}
#endif
