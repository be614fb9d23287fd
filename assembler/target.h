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

#define SKIPJACK_JIT_IS_64_BIT \
    (SKIPJACK_TARGET_X86_64 || SKIPJACK_TARGET_ARM64 || SKIPJACK_TARGET_RISCV64)

// Without a back end the engine only interprets, and nothing may include macro_assembler.h.
#define SKIPJACK_HAS_JIT SKIPJACK_JIT_IS_64_BIT

// Many RISC-V CPUs trap on an unaligned load, and leave it to their firmware.
#define SKIPJACK_UNALIGNED_LOADS_ARE_FAST (!SKIPJACK_TARGET_RISCV64)

// How many bytes a direct call can span in either direction.
#if SKIPJACK_TARGET_X86_64 || SKIPJACK_TARGET_RISCV64
#define SKIPJACK_NEAR_CALL_REACH 0x80000000
#elif SKIPJACK_TARGET_ARM64
#define SKIPJACK_NEAR_CALL_REACH 0x8000000
#else
#define SKIPJACK_NEAR_CALL_REACH 0x2000000
#endif
