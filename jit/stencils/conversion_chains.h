// Runs hot conversions between element types as chains of stencils.
#pragma once

#include "runtime/kernels/conversion.h"

// For Tiers.convert.
bool conversion_chain_run(
    Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count);

#if SKIPJACK_HAS_STENCILS

// How many chains have been made, for tests.
uint32_t conversion_chain_count(const Vm *vm);

#else

static inline uint32_t conversion_chain_count(const Vm *vm)
{
    return 0;
}

#endif
