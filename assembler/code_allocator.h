// One VM's executable memory, which is never writable and executable at once.
#pragma once

#include "support/compiler.h"

enum { CODE_ALIGNMENT = 32 };

typedef struct CodeChunk CodeChunk;

typedef struct MachineCode {
    uint8_t *start;
    size_t size;
} MachineCode;

// A zeroed allocator is ready, and maps nothing until first used. It serves one thread at a time.
typedef struct CodeAllocator {
    CodeChunk *chunks;
    size_t used_bytes; // In live code, each piece rounded up to CODE_ALIGNMENT.
    size_t mapped_bytes;
    uint32_t placement_count;
    uint32_t cpu_features; // The back end's bits; zero until it has asked the CPU.
    bool has_failed; // For any reason, so some hot code may have been left to the interpreter.
    bool is_refused; // The system forbids executable memory, so compiling again is pointless.
    bool has_finished_code;
    void (*will_free)(void *observer, MachineCode code); // May be NULL.
    void *observer;
} CodeAllocator;

// Prefers addresses from which a near call reaches the engine's own functions. The size is not
// zero.
MUST_USE bool code_allocator_allocate(CodeAllocator *allocator, size_t size, MachineCode *code);

// Gives back the end of an allocation. The new size is not zero.
void code_allocator_shrink(CodeAllocator *allocator, MachineCode *code, size_t size);

// Zeroes `code`; does nothing if it is zeroed already. Never fails.
void code_allocator_free(CodeAllocator *allocator, MachineCode *code);

// These bracket every write. Between them no code of this allocator may run, as it may share the
// pages. The second also flushes the instruction cache. If either fails the range must not be
// entered anew, but other code goes on working.
MUST_USE bool code_allocator_begin_write(CodeAllocator *allocator, MachineCode range);
MUST_USE bool code_allocator_end_write(CodeAllocator *allocator, MachineCode range);

// Unmaps all code, live or not, and leaves the allocator as new.
void code_allocator_release(CodeAllocator *allocator);
