// Starts an x86-64 macro-assembler, with the optional instructions that this CPU has.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

#include <cpuid.h>

static bool system_saves_avx_state(void)
{
    enum { XMM_AND_YMM_STATE = 6 };
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & XMM_AND_YMM_STATE) == XMM_AND_YMM_STATE;
}

static uint32_t detect_cpu_features(void)
{
    uint32_t features = X86_FEATURES_KNOWN;
    unsigned eax, ebx, ecx, edx;
    __cpuid(1, eax, ebx, ecx, edx);
    if (ecx & bit_SSE4_1)
        features |= X86_HAS_SSE4_1;
    if (ecx & bit_AVX && ecx & bit_OSXSAVE && system_saves_avx_state())
        features |= X86_HAS_AVX;
    if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ebx & bit_BMI2)
        features |= X86_HAS_BMI2;
    // Every x86-64 CPU has this leaf, since it is the one that reports 64-bit mode.
    __cpuid(0x80000001, eax, ebx, ecx, edx);
    if (ecx & bit_LZCNT)
        features |= X86_HAS_LZCNT;
    return features;
}

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    // Asked once, because cpuid traps to the hypervisor in a virtual machine.
    if (!allocator->cpu_features)
        allocator->cpu_features = detect_cpu_features();
    *masm = (MacroAssembler) { .allocator = allocator, .cpu_features = allocator->cpu_features };
}

bool masm_supports_division(const MacroAssembler *masm)
{
    return true;
}

bool masm_supports_rounding(const MacroAssembler *masm)
{
    return masm->cpu_features & X86_HAS_SSE4_1;
}

#endif
