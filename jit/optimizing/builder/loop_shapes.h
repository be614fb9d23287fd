// Where a function's loops are in its bytecode, and which registers each assigns.
#pragma once

#include "jit/optimizing/script_graph.h"
#include "runtime/execution/liveness.h"

typedef struct LoopShape {
    struct LoopShape *outer;
    uint32_t start, last; // The word offsets of its `loop` and of its last instruction.
    RegisterSet *assigned;
} LoopShape;

typedef struct LoopShapes {
    LoopShape **innermost; // By word offset: the loop that holds the instruction, or NULL.
    RegisterSet *assigned; // Anywhere in the function.
} LoopShapes;

LoopShapes loop_shapes_find(Graph *graph, const Code *code);
