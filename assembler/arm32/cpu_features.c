// Starts an ARMv7 macro-assembler, with the optional instructions that this CPU has.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/macro_assembler.h"

#include <sys/auxv.h>

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    *masm = (MacroAssembler) { .allocator = allocator, .cpu_features = getauxval(AT_HWCAP) };
}

// The Cortex-A8 and A9 lack it.
bool masm_supports_division(const MacroAssembler *masm)
{
    return masm->cpu_features & (SKIPJACK_TARGET_THUMB2 ? HWCAP_ARM_IDIVT : HWCAP_ARM_IDIVA);
}

#endif
