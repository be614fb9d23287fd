// Chooses among the target's families of stencils.
#include "jit/stencils/stencil.h"

#include "assembler/target.h"
#include "runtime/vm.h"

extern const StencilSet base_stencils;

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

extern const StencilSet avx2_stencils, avx512_stencils;

const StencilFamily *stencil_family_choose(Vm *vm)
{
    static const StencilFamily sse2 = { "SSE2", 4, &base_stencils },
                               avx2 = { "AVX2", 8, &avx2_stencils },
                               avx512 = { "AVX-512", 16, &avx512_stencils };
    uint32_t features = x86_cpu_features(&vm->code_allocator);
    if (!vm->options.use_avx2 || !(features & X86_HAS_AVX2))
        return &sse2;
    return vm->options.use_avx512 && (features & X86_HAS_AVX512) ? &avx512 : &avx2;
}

#else

const StencilFamily *stencil_family_choose(Vm *vm)
{
    static const StencilFamily neon = { "NEON", 4, &base_stencils },
                               scalar = { "scalar stencils", 1, &base_stencils };
    return SKIPJACK_TARGET_ARM64 ? &neon : &scalar;
}

#endif
