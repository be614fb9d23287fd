// Starts an ARMv7 macro-assembler, with the optional instructions that this CPU has.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/macro_assembler.h"
#include "support/os/cpu.h"

enum { HAS_DIVIDE = 1 };

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    bool can_divide = cpu_has_feature(SKIPJACK_TARGET_THUMB2 ? CPU_THUMB2_DIVIDE : CPU_A32_DIVIDE);
    *masm
        = (MacroAssembler) { .allocator = allocator, .cpu_features = can_divide ? HAS_DIVIDE : 0 };
}

// The Cortex-A8 and A9 lack it.
bool masm_supports_division(const MacroAssembler *masm)
{
    return masm->cpu_features & HAS_DIVIDE;
}

#endif
