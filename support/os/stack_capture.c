// Saves the registers that calls preserve, and the stack pointer.
#include "support/os/stack.h"

#include <setjmp.h>

// Compilers also keep integers in the floating-point registers of ARM CPUs.
#if defined(__x86_64__)
#define SAVE_REGISTERS \
    "mov %%rbx, (%1); mov %%rbp, 8(%1); mov %%r12, 16(%1); mov %%r13, 24(%1);" \
    "mov %%r14, 32(%1); mov %%r15, 40(%1); mov %%rsp, %0"
#elif defined(__i386__)
#define SAVE_REGISTERS \
    "mov %%ebx, (%1); mov %%ebp, 4(%1); mov %%esi, 8(%1); mov %%edi, 12(%1); mov %%esp, %0"
#elif defined(__aarch64__)
#define SAVE_REGISTERS \
    "stp x19, x20, [%1]; stp x21, x22, [%1, 16]; stp x23, x24, [%1, 32];" \
    "stp x25, x26, [%1, 48]; stp x27, x28, [%1, 64]; str x29, [%1, 80];" \
    "stp d8, d9, [%1, 88]; stp d10, d11, [%1, 104]; stp d12, d13, [%1, 120];" \
    "stp d14, d15, [%1, 136]; mov %0, sp"
#elif defined(__arm__) && defined(__ARM_FP)
#define SAVE_REGISTERS "stm %1, {r4-r11}; add %0, %1, #32; vstm %0, {d8-d15}; mov %0, sp"
#elif defined(__arm__)
#define SAVE_REGISTERS "stm %1, {r4-r11}; mov %0, sp"
#elif defined(__riscv) && __riscv_xlen == 64
#define SAVE_REGISTERS \
    "sd s0, 0(%1); sd s1, 8(%1); sd s2, 16(%1); sd s3, 24(%1); sd s4, 32(%1); sd s5, 40(%1);" \
    "sd s6, 48(%1); sd s7, 56(%1); sd s8, 64(%1); sd s9, 72(%1); sd s10, 80(%1);" \
    "sd s11, 88(%1); mv %0, sp"
#endif

// A caller that knew which registers this leaves alone could keep values in the others.
#if __has_attribute(noipa)
__attribute__((noipa))
#endif
NEVER_INLINE NO_ADDRESS_SANITIZER void
stack_capture(StackSnapshot *snapshot)
{
#ifdef SAVE_REGISTERS
    const void *top;
    __asm__ volatile(SAVE_REGISTERS : "=&r"(top) : "r"(snapshot->registers) : "memory");
    snapshot->top = top;
#else
    _Static_assert(sizeof(jmp_buf) <= sizeof(snapshot->registers), "the registers must fit");
    (void)_setjmp(*(jmp_buf *)snapshot->registers);
    snapshot->top = __builtin_frame_address(0);
#endif
}
