// Makes code that another thread wrote visible to instruction fetch.
#include "assembler/instruction_cache.h"

#include "assembler/target.h"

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
