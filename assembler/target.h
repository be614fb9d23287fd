// Says which back end, if any, generates code for the CPU being compiled for. Usable from assembly.
#pragma once

#if defined(__x86_64__) && defined(__LP64__)
#define SKIPJACK_TARGET_X86_64 1
#else
#define SKIPJACK_TARGET_X86_64 0
#endif

#if defined(__AARCH64EL__) && defined(__LP64__)
#define SKIPJACK_TARGET_ARM64 1
#else
#define SKIPJACK_TARGET_ARM64 0
#endif

// RV64GC, with doubles passed in floating registers.
#if defined(__riscv) && __riscv_xlen == 64 && defined(__riscv_float_abi_double) \
    && defined(__riscv_compressed) && defined(__riscv_div)
#define SKIPJACK_TARGET_RISCV64 1
#else
#define SKIPJACK_TARGET_RISCV64 0
#endif

// ARMv7 with hard float. Generated code is in the instruction set that the engine is compiled to.
#if defined(__ARMEL__) && defined(__ARM_PCS_VFP) && __ARM_ARCH >= 7 && __ARM_ARCH_PROFILE == 'A'
#define SKIPJACK_TARGET_ARM32 1
#else
#define SKIPJACK_TARGET_ARM32 0
#endif

#if SKIPJACK_TARGET_ARM32 && defined(__thumb2__)
#define SKIPJACK_TARGET_THUMB2 1
#else
#define SKIPJACK_TARGET_THUMB2 0
#endif

#define SKIPJACK_JIT_IS_64_BIT \
    (SKIPJACK_TARGET_X86_64 || SKIPJACK_TARGET_ARM64 || SKIPJACK_TARGET_RISCV64)

// Without a back end the engine only interprets, and nothing may include macro_assembler.h.
#define SKIPJACK_HAS_JIT (SKIPJACK_JIT_IS_64_BIT || SKIPJACK_TARGET_ARM32)

// Stencils cannot call the routines that stand in for floating-point instructions.
#if SKIPJACK_HAS_JIT || defined(__i386__) \
    || (defined(__ARMEL__) && defined(__ARM_FP) && (__ARM_FP & 8) && !defined(__thumb__) \
        && __ARM_ARCH < 7)
#define SKIPJACK_CAN_HAVE_STENCILS 1
#else
#define SKIPJACK_CAN_HAVE_STENCILS 0
#endif

// Many RISC-V CPUs trap on an unaligned load, and leave it to their firmware.
#define SKIPJACK_UNALIGNED_LOADS_ARE_FAST (!SKIPJACK_TARGET_RISCV64)

// How many bytes a direct call can span in either direction.
#if SKIPJACK_TARGET_X86_64 || SKIPJACK_TARGET_RISCV64
#define SKIPJACK_NEAR_CALL_REACH 0x80000000
#elif SKIPJACK_TARGET_ARM64
#define SKIPJACK_NEAR_CALL_REACH 0x8000000
#elif SKIPJACK_TARGET_THUMB2
#define SKIPJACK_NEAR_CALL_REACH 0x1000000
#else
#define SKIPJACK_NEAR_CALL_REACH 0x2000000
#endif

// What an address to call or jump to has added to it. The lowest bit marks Thumb code.
#define SKIPJACK_CODE_ADDRESS_TAG SKIPJACK_TARGET_THUMB2

// How much of the stack, from its pointer upward, the arguments of a call to C may overwrite.
#define SKIPJACK_STACK_ARGUMENT_BYTES (SKIPJACK_TARGET_ARM32 ? 32 : 0)
