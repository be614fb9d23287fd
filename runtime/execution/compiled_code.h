// One compilation of a function, as the runtime and the thunks see it.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/heap/heap.h"

// Where the interpreter can hand a frame over: the start, loops, handlers and resumptions.
typedef struct EntryPoint {
    uint32_t word_offset;
    const void *address;
    const struct SiteProfile *resumption; // If it is one, and optimized code may take it over.
} EntryPoint;

struct CompiledCode {
    // Deoptimizations and unforeseen slow cases use it up. Then the function is compiled anew.
    int32_t budget;
    Code *code; // Once it is installed.
    const void *entry; // For calls.
    CompiledCode *older;
    HEAP_VECTOR(const void *) cells; // Those that the machine code embeds.
    HEAP_VECTOR(EntryPoint) entry_points; // In order.
};

// See Tiers.find_entry.
const void *code_find_entry(const Code *code, const Instruction *pc);

// The baseline JIT leaves the entry point's index in a suspend's profile. NULL if it has not.
static ALWAYS_INLINE const EntryPoint *code_entry_point_after(
    const Code *code, const Instruction *suspend)
{
    const CompiledCode *compiled = code->compiled;
    if (!compiled || suspend->profile >= compiled->entry_points.count)
        return NULL;
    const EntryPoint *point = &compiled->entry_points.items[suspend->profile];
    return point->word_offset == code_offset_of(code, suspend) + OP_LENGTH_suspend ? point : NULL;
}

// Sends compiled callers to the function's baseline code, or to the interpreter without any.
void code_reset_entry(const Vm *vm, Code *code);

// New calls are interpreted for a while, so that the profiles catch up.
void code_discard_compiled(Vm *vm, Code *code);

// Gives the host's log one line that starts with the function's name.
COLD void code_log(Vm *vm, const Code *code, const char *format, ...) PRINTF_LIKE(3, 4);
