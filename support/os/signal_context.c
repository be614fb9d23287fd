// Each CPU's names for its registers in a ucontext_t.
#include "support/os/signal_context.h"

#include <ucontext.h>

// SAVED_FRAME is the back end's REG_FRAME.
#if defined(__x86_64__)
#define SAVED_PC gregs[REG_RIP]
#define SAVED_FRAME gregs[REG_RBP]
#elif defined(__aarch64__)
#define SAVED_PC pc
#define SAVED_FRAME regs[20]
#elif defined(__riscv)
#define SAVED_PC __gregs[REG_PC]
#define SAVED_FRAME __gregs[REG_S0]
#elif defined(__arm__)
#define SAVED_PC arm_pc
#define SAVED_FRAME arm_r7
#endif

InterruptedState signal_context_read(const void *context)
{
#ifdef SAVED_PC
    const mcontext_t *saved = &((const ucontext_t *)context)->uc_mcontext;
    return (InterruptedState) { (const void *)(uintptr_t)saved->SAVED_PC,
        (void *)(uintptr_t)saved->SAVED_FRAME };
#else
    return (InterruptedState) { 0 };
#endif
}
