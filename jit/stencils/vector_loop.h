// What a compiling tier needs to know of vector loops.
//
// Call vector_loop_run on the way into a `loop` instruction that has a plan, and again after that
// instruction has handled an interrupt, but not on its back edge. It runs as many whole iterations
// as it safely can, perhaps none and never the last, and ordinary code carries on from the same
// `loop`.
#pragma once

#include "assembler/target.h"
#include "runtime/execution/code.h"

struct Paths;

typedef struct RegisterList {
    const int32_t *items;
    uint32_t count;
} RegisterList;

typedef struct VectorLoop {
    RegisterList reads; // These must be current, and boxed.
    RegisterList writes; // Some of the above. Each is left alone, or gets a number.
    // It also sets globals, scope slots or existing data properties to numbers. Otherwise it stores
    // only into typed arrays. It never changes a structure or a length.
    bool writes_variables;
    // A short cut, unless `min_distance` is zero: while these operands of the loop's test are
    // int32s and `to - from` is less than that, the call is not worth making.
    int32_t from, to, min_distance;
    bool saw_only_int32; // In those operands, when vector_loop_find was last called.
} VectorLoop;

// Stands in for calls of a script's functions. Only the optimizer has one.
typedef struct CallExpander {
    // Returns the result's node in the loop's graph, or zero if the callee is not such a function.
    uint16_t (*expand)(struct CallExpander *, struct Paths *, const Instruction *call);
} CallExpander;

#if SKIPJACK_HAS_STENCILS && SKIPJACK_HAS_JIT

// The plan for a `loop` instruction, or NULL. It lives as long as the code does. Throws nothing.
VectorLoop *vector_loop_find(
    Vm *vm, Code *code, const Instruction *loop, CallExpander *expander_or_null);

// `registers` is the frame, or any array indexed like it. Runs no script, throws nothing, and needs
// no top frame. It returns early if an interrupt is pending.
void vector_loop_run(Vm *vm, Value *registers, VectorLoop *loop);

// How often the function's loops have run as vector loops, for tests.
uint32_t vector_loop_count_runs(const Code *code);

#else

static inline VectorLoop *vector_loop_find(
    Vm *vm, Code *code, const Instruction *loop, CallExpander *expander_or_null)
{
    return NULL;
}

static inline void vector_loop_run(Vm *vm, Value *registers, VectorLoop *loop)
{
}

static inline uint32_t vector_loop_count_runs(const Code *code)
{
    return 0;
}

#endif
