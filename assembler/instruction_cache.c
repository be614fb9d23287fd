// Makes written code visible to instruction fetch.
#include "assembler/instruction_cache.h"

#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64
#include <sys/cachectl.h>
#endif

bool instruction_cache_flush(void *start, size_t size)
{
    char *end = (char *)start + size;
#if SKIPJACK_TARGET_RISCV64
    // Clang 14 turns the built-in into a call of libgcc's __clear_cache, which is empty here.
    // Without flags, the kernel fences every hart that runs one of our threads, now or later.
    return __riscv_flush_icache(start, end, 0) == 0;
#else
    __builtin___clear_cache(start, end);
    return true;
#endif
}

// An ARM flush reaches every core's cache, but not the instructions that another core has already
// fetched. A thread that migrates needs nothing, since returning from the kernel discards those.
// RISC-V's flush covers all threads. On x86, other cores lose the right to fetch from the pages
// before the write begins.
void instruction_cache_synchronize(void)
{
#if SKIPJACK_TARGET_ARM64 || SKIPJACK_TARGET_ARM32
    __asm__ volatile("isb" ::: "memory");
#endif
}
