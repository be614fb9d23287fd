// Which registers a function may still read, at each of its instructions.
#pragma once

#include "runtime/execution/register_runs.h"
#include "support/arena.h"
#include "support/bit_set.h"

typedef uint64_t RegisterSet; // The first of register_set_words.

static inline uint32_t register_set_words(const Code *code)
{
    return code->register_count / 64 + 1;
}

typedef struct Liveness {
    const Code *code;
    int32_t register_count; // Those that the bytecode names.
    uint32_t set_words;
    // By word offset: what is live before the instruction runs, for its handler too. Only the
    // instructions that were asked about, and their successors, are sure to have a set.
    RegisterSet **live;
} Liveness;

typedef struct LivenessQuery {
    const Code *code;
    Arena *arena; // Holds the result.
    int64_t *work_left; // A budget, which bounds both time and memory.
    bool (*wants)(const void *context, const Instruction *pc); // NULL asks about all.
    const void *context;
} LivenessQuery;

// Returns false if the budget or the memory runs out.
MUST_USE bool liveness_compute(const LivenessQuery *query, Liveness *liveness);

// What is live on any path from the instruction, its handler included.
void liveness_after(const Liveness *liveness, const Instruction *pc, RegisterSet *result);
// NULL if the instruction has no handler.
const RegisterSet *liveness_in_handler(const Liveness *liveness, const Instruction *pc);
