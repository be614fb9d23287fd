// Calls of the functions in continuations.js, and the lowerings that use them.
#pragma once

#include "jit/optimizing/builder/builder.h"

// continuations.c

typedef enum Continuation {
    CONTINUATION_HAS_TRAP,
    CONTINUATION_GET_TRAP,
    CONTINUATION_SET_TRAP,
    CONTINUATION_GENERATOR_NEXT,
} Continuation;

// Makes a call of it from the current instruction, whose result must be the instruction's own.
Node *call_continuation(
    Builder *b, Continuation continuation, Node *const *arguments, uint32_t count);
#define CALL_CONTINUATION(continuation, ...) \
    call_continuation( \
        b, continuation, (Node *[]) { __VA_ARGS__ }, COUNT_OF(((Node *[]) { __VA_ARGS__ })))
// For the runtime calls that they make. Returns false, having done nothing, for others.
bool try_continuation_runtime_call(Builder *b, Instruction *pc);

// proxies.c

// If the instruction is an access that has met a proxy, lowers that case and jumps to `done`. The
// builder is left where the base is anything else, or dead.
void lower_proxy_case(Builder *b, Join *done);
void lower_finish_trap(Builder *b, const Instruction *pc);

// generators.c

// For a read of `next` that has met a generator: guards its code, so that a call can inline it.
void expect_noted_generator(Builder *b, const PropertyCache *cache, Node *base);
// Returns NULL if the call must be an ordinary one.
Node *try_generator_next(Builder *b, const Call *call, int32_t unused_variant);
void lower_resume_generator(Builder *b, Instruction *pc);
void lower_end_generator_step(Builder *b, const Instruction *pc);
