// What the optimizer reads off a function's bytecode: its loops, and which registers are live.
#pragma once

#include "jit/optimizing/graph.h"
#include "jit/optimizing/instructions.h"

typedef uint64_t RegisterSet; // The first of Liveness.set_words.

typedef struct LoopShape {
    struct LoopShape *outer;
    uint32_t start, last; // The word offsets of its `loop` and of its last instruction.
    RegisterSet *assigned;
} LoopShape;

// Of one instruction.
typedef struct Position {
    RegisterSet *live; // Before it runs, for its handler too.
    LoopShape *loop; // The innermost that holds it.
    const RegisterSet *live_in_handler; // NULL without one.
} Position;

typedef struct Liveness {
    const Code *code;
    struct Liveness *next;
    int32_t register_count;
    uint32_t set_words;
    Position *positions; // By word offset.
    RegisterSet *assigned; // Anywhere in the function.
} Liveness;

Liveness *liveness_compute(Graph *graph, const Code *code);

// What is live on any path from the instruction, its handler included.
void liveness_after(const Liveness *liveness, const Instruction *pc, RegisterSet *result);

static inline bool set_has(const RegisterSet *set, int32_t index)
{
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(RegisterSet *set, int32_t index)
{
    set[index / 64] |= (RegisterSet)1 << index % 64;
}

static inline void set_remove(RegisterSet *set, int32_t index)
{
    set[index / 64] &= ~((RegisterSet)1 << index % 64);
}
