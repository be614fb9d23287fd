// Runs hot conversions between element types as chains of stencils.
#pragma once

#include "runtime/kernels/conversion.h"

// For Tiers.convert.
bool conversion_chain_run(
    Vm *vm, const ElementConversion *conversion, void *to, const void *from, size_t count);
