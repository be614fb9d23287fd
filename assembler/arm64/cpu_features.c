// Finds out which optional instructions an ARM64 CPU has.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"
#include "support/os/cpu.h"

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    if (!allocator->cpu_features) {
        bool has_jscvt = cpu_has_feature(CPU_ARM64_JSCVT);
        allocator->cpu_features = ARM64_FEATURES_KNOWN | (has_jscvt ? ARM64_HAS_JSCVT : 0);
    }
    *masm = (MacroAssembler) { .allocator = allocator, .cpu_features = allocator->cpu_features };
}

bool masm_supports_division(const MacroAssembler *masm)
{
    return true;
}

bool masm_supports_rounding(const MacroAssembler *masm)
{
    return true;
}

#endif
