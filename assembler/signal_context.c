// Each CPU's names for its registers in a ucontext_t.
#include "assembler/signal_context.h"

#include "assembler/target.h"

#include <stdint.h>
#include <ucontext.h>

#if SKIPJACK_TARGET_X86_64
#define SAVED_PC gregs[REG_RIP]
#define SAVED_FRAME gregs[REG_RBP]
#elif SKIPJACK_TARGET_ARM64
#define SAVED_PC pc
#define SAVED_FRAME regs[20]
#elif SKIPJACK_TARGET_RISCV64
#define SAVED_PC __gregs[REG_PC]
#define SAVED_FRAME __gregs[REG_S0]
#elif SKIPJACK_TARGET_ARM32
#define SAVED_PC arm_pc
#define SAVED_FRAME arm_r7
#endif

InterruptedState signal_context_read(const void *context)
{
#if SKIPJACK_HAS_JIT
    const mcontext_t *saved = &((const ucontext_t *)context)->uc_mcontext;
    return (InterruptedState) { (const void *)(uintptr_t)saved->SAVED_PC,
        (void *)(uintptr_t)saved->SAVED_FRAME };
#else
    return (InterruptedState) { 0 };
#endif
}
