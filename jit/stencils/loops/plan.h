// All that is kept about one loop.
#pragma once

#include "jit/stencils/loops/variant.h"

// Below this many iterations, the checks on entry take longer than vectors save.
enum { MIN_WORTHWHILE_ITERATIONS = 64 };

typedef struct LoopPlan LoopPlan;

struct LoopPlan {
    VectorLoop loop;
    LoopPlan *next; // Of the same code.
    const Code *code;
    const Instruction *instruction;
    Graph *graph; // NULL if the plan only remembers what has been reported.
    Visit *visit; // Made at the first.
    const StencilFamily *family;
    Variant *variants;
    uint32_t reported; // A bit for each Obstacle.
    uint32_t runs; // Visits that passed every check.
    uint16_t failures, visits_to_skip;
    int32_t registers[]; // Those that it writes, and then the rest that it reads.
};

// Under --reportVectorization, logs the outcome if it is new for this loop.
void plan_report(Vm *vm, LoopPlan *plan, Obstacle obstacle);
