// The settings of a VM, declared once for the shell and for hosts.
#pragma once

#include "support/compiler.h"

// Field, name, other name, default, and description.
// clang-format off
#define FOR_EACH_OPTION(X) \
    X(use_jit, "useJIT", "", true, "compile hot functions to machine code") \
    X(use_optimizing_jit, "useOptimizingJIT", "useDFGJIT", true, "compile the hottest functions again, speculating more") \
    X(use_stencils, "useStencils", "", true, "vectorise typed-array loops and conversions") \
    X(use_avx2, "useAVX2", "", true, "let stencils use vectors wider than SSE2's, on x86-64") \
    X(use_avx512, "useAVX512", "", true, "let stencils use vectors wider than AVX2's") \
    X(use_concurrent_gc, "useConcurrentGC", "", true, "run full collections on a helper thread") \
    X(use_concurrent_jit, "useConcurrentJIT", "", true, "optimize large functions on a helper thread") \
    X(report_vectorization, "reportVectorization", "", false, "log whether each hot loop is vectorised, or why not") \
    X(force_eager_compilation, "forceEagerCompilation", "", false, "enter every tier at its lowest threshold") \
    X(force_concurrent_jit, "forceConcurrentJIT", "", false, "optimize every function on the helper thread, as a stress test") \
    X(force_deopts, "forceExits", "", false, "leave optimized code at seeded points, as a stress test") \
    X(force_collections, "forceCollections", "", false, "collect after every few allocations, as a stress test") \
    X(verify_jit, "verifyJIT", "", false, "replay compiled code in the interpreter, and compare") \
    X(verify_heap, "verifyHeap", "", false, "log each store that lacks its write barrier") \
    X(dump_bytecode, "dumpBytecode", "", false, "log each function's bytecode") \
    X(dump_disassembly, "dumpDisassembly", "", false, "log machine code, with its bytecode and source") \
    X(dump_graph, "dumpGraph", "", false, "log the optimizer's graph after each pass") \
    X(log_tiers, "logTiers", "", false, "log what is compiled or discarded, when and why") \
    X(perf_map, "perfMap", "", false, "name machine code for Linux perf, in /tmp/perf-PID.map")
// clang-format on

#define AS_FIELD(field, ...) bool field;
typedef struct Options {
    FOR_EACH_OPTION(AS_FIELD)
} Options;
#undef AS_FIELD

Options options_default(void);

typedef enum OptionResult { OPTION_SET, OPTION_UNKNOWN, OPTION_BAD_VALUE } OptionResult;

// NULL if no option has the name, which ends at any "=".
bool *options_find(Options *options, const char *name);

// Takes "name=value", where the value is 0, 1, false or true.
OptionResult options_set(Options *options, const char *assignment);
