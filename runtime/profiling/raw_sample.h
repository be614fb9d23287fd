// A stack as a signal handler copies it, and how it becomes a sample later.
//
// The signal can come at any instruction, even while the frame pointers are out of date. So the
// handler reads nothing but the register file, and what it copied is checked at a safe point.
#pragma once

#include "runtime/profiling/code_index.h"
#include "runtime/profiling/sample_profile.h"
#include "support/os/sample_timer.h"

enum { MAX_SAMPLE_DEPTH = 512 }; // Of a deeper stack, the innermost calls are kept.

// Keep it where the collector looks.
typedef struct RawSample {
    // If the thread was in a function's machine code: that function, and whose instruction `site`
    // is.
    const Code *compiled;
    const Origin *origin;
    const Instruction *interpreted; // As the VM had it.
    uint32_t site, time, depth;
    FunctionId outermost, innermost; // To go around the calls; the root's id means none.
    Tier tier; // Of the machine code or of `innermost`.
    struct RawCall {
        const Function *callee; // Or any other bits.
        uint32_t site;
    } calls[]; // The innermost first.
} RawSample;

static inline size_t raw_sample_size(uint32_t depth)
{
    return sizeof(RawSample) + depth * sizeof(struct RawCall);
}

// Safe in a signal handler. There must be room for MAX_SAMPLE_DEPTH calls.
void raw_sample_take(RawSample *raw, const Vm *vm, const CodeIndex *index, InterruptedState state);

// `tiers` has the highest tier that each function of the catalog has code in. It may collect.
void raw_sample_resolve(const RawSample *raw, Vm *vm, SampleProfile *profile, const uint8_t *tiers);
