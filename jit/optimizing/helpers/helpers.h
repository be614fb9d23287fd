// Lets a vector loop call *helpers*: small functions that only work out a result.
//
// The builder makes a helper's graph without speculating, so it holds for every input and has every
// branch. translation.c turns that into values of the loop's graph, and calls.c adds those to it.
// The two graphs use the same names for different types, so each file sees only one of them.
#pragma once

#include "jit/stencils/vector_loop.h"
#include "runtime/execution/liveness.h"

// What the builder knows on its way into a loop.
typedef struct LoopEntry {
    OptimizedCode *result;
    const void *registers; // The builder's nodes.
    const RegisterSet *assigned; // By the loop.
} LoopEntry;

#if SKIPJACK_HAS_STENCILS && SKIPJACK_HAS_JIT

enum { MAX_HELPER_WORDS = 400, MAX_HELPER_REGISTERS = 96 };

// A node of the loop's graph, or zero once the loop has been refused.
typedef uint16_t LoopValue;

typedef struct Expansion Expansion;

typedef struct HelperInput {
    LoopValue value;
    Value constant; // Empty unless it is one.
    bool is_numeric; // A number or a boolean, whenever the vector loop runs.
} HelperInput;

typedef struct HelperCall {
    Expansion *expansion;
    const LoopEntry *entry;
    Code *code;
    LoopValue scope;
    HelperInput inputs[MAX_HELPER_REGISTERS]; // By register: `this`, and each parameter.
} HelperCall;

// translation.c

// Returns zero if the function is not a helper.
LoopValue helper_translate(Vm *vm, const HelperCall *call);
// What the register holds, or empty if that is not a constant.
Value loop_entry_constant(const LoopEntry *entry, int32_t index);

// calls.c

// As vector_loop_find.
VectorLoop *vector_loop_find_with_helpers(
    Vm *vm, Code *code, const Instruction *loop, const LoopEntry *entry);
bool helper_may_contain(Opcode opcode);
LoopValue expansion_constant(Expansion *expansion, Value value);
LoopValue expansion_select(
    Expansion *expansion, LoopValue condition, LoopValue if_true, LoopValue if_false);
// The instruction's result, or whether it jumps. Only the registers that it reads need be set.
LoopValue expansion_evaluate(
    const HelperCall *call, const Instruction *pc, const LoopValue *registers);

static inline bool opcode_gives_numeric(Opcode opcode)
{
    return opcode_has(opcode, IS_BINARY | COMPARES) || opcode == OP_negate || opcode == OP_bit_not;
}

// Whether the instruction asks if a value is missing, as a default argument or `??` does.
static inline bool instruction_tests_absence(const Instruction *pc)
{
    return (pc->opcode == OP_jump_if_type || pc->opcode == OP_test_type)
        && (pc->c == TEST_UNDEFINED || pc->c == TEST_NULLISH || pc->c == TEST_LOOSELY_NULL
            || pc->c == TEST_TYPEOF_UNDEFINED);
}

#else

static inline VectorLoop *vector_loop_find_with_helpers(
    Vm *vm, Code *code, const Instruction *loop, const LoopEntry *entry)
{
    return NULL;
}

#endif
