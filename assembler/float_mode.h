// The thread's floating-point mode: rounding, flushing to zero and trapping, but no status flags.
//
// <fenv.h> cannot name flushing, and fegetenv is too slow to call on every entry to the engine.
#pragma once

#include "support/compiler.h"

typedef uint32_t FloatMode;

#if defined(__x86_64__) || defined(__i386__)

// MXCSR is the low half. The high half is the x87 control word, which the C library obeys.
#define FLOAT_MODE_STANDARD 0x037F1F80u
#define MXCSR_FLAGS 0x3Fu

static ALWAYS_INLINE FloatMode float_mode_get(void)
{
    uint32_t mxcsr;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(mxcsr), "=m"(x87));
    return (mxcsr & 0xFFFF & ~MXCSR_FLAGS) | (uint32_t)x87 << 16;
}

static inline void float_mode_set(FloatMode mode)
{
    uint32_t mxcsr;
    uint16_t x87 = mode >> 16;
    __asm__ volatile("stmxcsr %0" : "=m"(mxcsr));
    mxcsr = (mxcsr & MXCSR_FLAGS) | (mode & 0xFFFF);
    // The x87 would trap later for a flag that was raised while its exception was masked.
    __asm__ volatile("ldmxcsr %0\n\tfnclex\n\tfldcw %1" : : "m"(mxcsr), "m"(x87) : "memory");
}

#elif defined(__aarch64__)

#define FLOAT_MODE_STANDARD 0u

static ALWAYS_INLINE FloatMode float_mode_get(void)
{
    uint64_t fpcr;
    __asm__ volatile("mrs %0, fpcr" : "=r"(fpcr));
    return (FloatMode)fpcr;
}

static inline void float_mode_set(FloatMode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)mode) : "memory");
}

#elif defined(__arm__) && defined(__ARM_FP)

#define FLOAT_MODE_STANDARD 0u
#define FPSCR_CONTROLS 0x07C09F00u // AHP, DN, FZ, RMode, and the trap enables.

static ALWAYS_INLINE FloatMode float_mode_get(void)
{
    uint32_t fpscr;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(fpscr));
    return fpscr & FPSCR_CONTROLS;
}

static inline void float_mode_set(FloatMode mode)
{
    uint32_t fpscr;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(fpscr));
    __asm__ volatile("vmsr fpscr, %0" : : "r"((fpscr & ~FPSCR_CONTROLS) | mode) : "memory");
}

#else

// On RISC-V, rounding is all there is: it neither flushes nor traps.
#include <fenv.h>

#define FLOAT_MODE_STANDARD ((FloatMode)FE_TONEAREST)

static ALWAYS_INLINE FloatMode float_mode_get(void)
{
    return (FloatMode)fegetround();
}

static inline void float_mode_set(FloatMode mode)
{
    fesetround((int)mode);
}

#endif
