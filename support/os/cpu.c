// Linux's hardware capabilities and instruction cache calls.
#include "support/os/cpu.h"

#include <sched.h>
#include <sys/auxv.h>

#ifdef __riscv
#include <sys/cachectl.h>
#endif

bool cpu_has_feature(CpuFeature feature)
{
    switch (feature) {
#if defined(__arm__)
    case CPU_A32_DIVIDE:
        return getauxval(AT_HWCAP) & HWCAP_ARM_IDIVA;
    case CPU_THUMB2_DIVIDE:
        return getauxval(AT_HWCAP) & HWCAP_ARM_IDIVT;
#elif defined(__aarch64__)
    case CPU_ARM64_JSCVT:
        return getauxval(AT_HWCAP) & HWCAP_JSCVT;
#endif
    default:
        return false;
    }
}

// The call fails only where there are more than a set can hold.
unsigned cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) ? CPU_SETSIZE
                                                           : (unsigned)CPU_COUNT(&allowed);
}

bool instruction_cache_flush(void *start, size_t size)
{
    char *end = (char *)start + size;
#ifdef __riscv
    // Clang 14 turns the built-in into a call of libgcc's __clear_cache, which is empty here.
    // Without flags, the kernel fences every hart that runs one of our threads, now or later.
    return __riscv_flush_icache(start, end, 0) == 0;
#else
    __builtin___clear_cache(start, end);
    return true;
#endif
}
