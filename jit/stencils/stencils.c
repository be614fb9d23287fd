// Wraps each step as a stencil. This file is never linked: the build compiles it once for each
// family, and tools/ExtractStencils.cmake turns the object into tables.
//
// The registers travel as arguments, so they stay in the CPU's own from one stencil to the next.
// The three undefined symbols are the holes.
#include "jit/stencils/loop_steps.h"

// clang-format off
#if VECTOR_BYTES
#define FOR_EACH_REGISTER(X) \
    X(Doubles, a, low) X(Doubles, a, high) X(Doubles, b, low) X(Doubles, b, high) \
    X(Doubles, c, low) X(Doubles, c, high) X(Doubles, d, low) X(Doubles, d, high)
#else
#define SCALAR_REGISTER(X, name) X(Words, name, words) X(Doubles, name, low) X(Floats, name, floats)
#if SKIPJACK_HAS_JIT
#define FOR_EACH_REGISTER(X) SCALAR_REGISTER(X, a) SCALAR_REGISTER(X, b)
#else
#define FOR_EACH_REGISTER(X) SCALAR_REGISTER(X, a)
#endif
#endif

#define AS_PARAMETER(Type, name, member) , Type name##_##member
#define AS_ASSIGNMENT(Type, name, member) step.name.member = name##_##member;
#define AS_WRITE_BACK(Type, name, member) name##_##member = step.name.member;
#define AS_ARGUMENT(Type, name, member) , name##_##member
// clang-format on

#define STENCIL_FUNCTION(name) \
    void name(char *state, intptr_t index FOR_EACH_REGISTER(AS_PARAMETER))

extern STENCIL_FUNCTION(hole_next);
extern STENCIL_FUNCTION(hole_loop);
extern char hole_operand[];

// Left to themselves, these CPUs' compilers would take several instructions over a small number.
LANE_FUNCTION uintptr_t operand_offset(void)
{
    uintptr_t offset;
#if SKIPJACK_TARGET_ARM64
    __asm__("movz %0, #:abs_g0_nc:hole_operand" : "=r"(offset));
#elif SKIPJACK_TARGET_ARM32
    __asm__("movw %0, #:lower16:hole_operand" : "=r"(offset));
#elif SKIPJACK_TARGET_RISCV64
    __asm__("addi %0, zero, %%lo(hole_operand)" : "=r"(offset));
#else
    offset = (uintptr_t)hole_operand;
#endif
    return offset;
}

#define GO_TO(hole) hole(state, index FOR_EACH_REGISTER(AS_ARGUMENT))

// The step's state is out of scope by the call, or the compiler might not make that a jump.
#define AS_STENCIL(name) \
    STENCIL_FUNCTION(stencil_##name) \
    { \
        { \
            StepState step = { .operand = state + operand_offset(), .index = index }; \
            FOR_EACH_REGISTER(AS_ASSIGNMENT) \
            step_##name(&step); \
            index = step.index; \
            FOR_EACH_REGISTER(AS_WRITE_BACK) \
        } \
        GO_TO(hole_next); \
    }

FOR_EACH_CONVERSION_STEP(AS_STENCIL)
#if SKIPJACK_HAS_JIT
FOR_EACH_LOOP_STEP(AS_STENCIL)
#endif
#if VECTOR_BYTES
FOR_EACH_SHUFFLE_STEP(AS_STENCIL)
#endif

STENCIL_FUNCTION(stencil_advance)
{
    index += LANE_COUNT;
    GO_TO(hole_next);
}

// The state starts with the index at which to stop.
STENCIL_FUNCTION(stencil_repeat)
{
    index += LANE_COUNT;
#if SKIPJACK_TARGET_X86_64
    // GCC would branch over a jump. Nothing else is done here, so every argument is still in place.
    __asm__ volatile("cmp (%1), %0\n\tjl hole_loop" : "+S"(index) : "D"(state) : "cc", "memory");
    GO_TO(hole_next);
#else
    if (LIKELY(index < *(const intptr_t *)state))
        GO_TO(hole_loop);
    else
        GO_TO(hole_next);
#endif
}

STENCIL_FUNCTION(stencil_finish)
{
#if VECTOR_BYTES > 16
    _mm256_zeroupper(); // Or the caller's SSE instructions would be slow.
#endif
}
