// What only the system can say about the CPU, or do to it.
#pragma once

#include "support/compiler.h"

// On x86 a program asks the CPU itself.
typedef enum {
    CPU_A32_DIVIDE,
    CPU_THUMB2_DIVIDE,
    CPU_ARM64_JSCVT,
} CpuFeature;

// Returns false for a feature of another architecture.
bool cpu_has_feature(CpuFeature feature);

// How many the calling thread may run on, which is at least one.
unsigned cpu_count(void);

// For the thread that wrote the code, which may then run it on any core. Returns false if the
// system refuses. Other threads also need `instruction_cache_synchronize`.
MUST_USE bool instruction_cache_flush(void *start, size_t size);
