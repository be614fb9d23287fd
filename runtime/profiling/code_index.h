// Finds the announced machine code, and the bytecode, at an address.
#pragma once

#include "runtime/profiling/announcements.h"
#include "runtime/profiling/catalog.h"

typedef struct IndexedCode {
    MachineCode machine;
    const Code *code; // As announced. It is alive while its machine code runs.
    FunctionId function;
    Tier tier;
    uint32_t span_count;
    CodeSpan spans[];
} IndexedCode;

// Zeroed, it is empty. It holds only code that has not been freed.
typedef VECTOR(IndexedCode *) CodeIndex;

// Without memory, the code is left out.
void code_index_add(CodeIndex *index, const CodeAnnouncement *announcement, FunctionId function);
void code_index_remove(CodeIndex *index, const void *start); // It need not be there.
void code_index_release(CodeIndex *index);

// These two return NULL for none, and are safe in a signal handler.
const IndexedCode *code_index_find(const CodeIndex *index, const void *address);
const CodeSpan *indexed_code_find_span(const IndexedCode *code, const void *address);
