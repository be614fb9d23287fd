// Starts an x86-64 macro-assembler, with the optional instructions that this CPU has.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

#include <cpuid.h>

enum { AVX_STATE = 0x06, AVX512_STATE = 0xE6 };

static bool system_saves(uint32_t state)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (low & state) == state;
}

static uint32_t detect_cpu_features(void)
{
    uint32_t features = X86_FEATURES_KNOWN;
    unsigned eax, ebx, ecx, edx;
    __cpuid(1, eax, ebx, ecx, edx);
    if (ecx & bit_SSE4_1)
        features |= X86_HAS_SSE4_1;
    if (ecx & bit_AVX && ecx & bit_OSXSAVE && system_saves(AVX_STATE))
        features |= X86_HAS_AVX;
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        ebx = 0;
    if (ebx & bit_BMI2)
        features |= X86_HAS_BMI2;
    if (ebx & bit_AVX2 && features & X86_HAS_AVX)
        features |= X86_HAS_AVX2;
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
    if ((ebx & avx512) == avx512 && features & X86_HAS_AVX2 && system_saves(AVX512_STATE))
        features |= X86_HAS_AVX512;
    // Every x86-64 CPU has this leaf, since it is the one that reports 64-bit mode.
    __cpuid(0x80000001, eax, ebx, ecx, edx);
    if (ecx & bit_LZCNT)
        features |= X86_HAS_LZCNT;
    return features;
}

uint32_t x86_cpu_features(CodeAllocator *allocator)
{
    // Asked once, because cpuid traps to the hypervisor in a virtual machine.
    if (!allocator->cpu_features)
        allocator->cpu_features = detect_cpu_features();
    return allocator->cpu_features;
}

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    *masm
        = (MacroAssembler) { .allocator = allocator, .cpu_features = x86_cpu_features(allocator) };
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
