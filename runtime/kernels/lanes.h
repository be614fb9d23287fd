// The values that kernels work on: a few elements side by side, or on some CPUs just one.
//
// An iteration covers as many elements as a vector register has 32-bit words, so its doubles take
// two registers. A mask has all bits of a word set where it is true.
#pragma once

#include "assembler/target.h"
#include "support/compiler.h"

// Unless the build asks for wider ones, the vectors that every CPU of the target has. ARMv7's flush
// denormals to zero, so they are of no use.
#ifndef VECTOR_BYTES
#if SKIPJACK_TARGET_X86_64 || SKIPJACK_TARGET_ARM64
#define VECTOR_BYTES 16
#else
#define VECTOR_BYTES 0
#endif
#endif

#define LANE_FUNCTION static ALWAYS_INLINE

// Typed arrays are aligned only to their elements, and a host's need not be even that.
#define LOAD(Type, address) \
    __extension__({ \
        Type loaded_; \
        __builtin_memcpy(&loaded_, address, sizeof(Type)); \
        loaded_; \
    })
#define STORE(Type, address, value) __builtin_memcpy(address, (Type[]) { value }, sizeof(Type))

#if VECTOR_BYTES
#include "runtime/kernels/lanes_vector.h"
#else
#include "runtime/kernels/lanes_scalar.h"
#endif

// As x86 has them: the second operand if the two are equal or unordered.
#ifndef HAS_LESSER_AND_GREATER
#define DEFINE_EXTREMES(Type, kind) \
    LANE_FUNCTION Type kind##_lesser(Type a, Type b) \
    { \
        return SELECT(a < b, a, b); \
    } \
    LANE_FUNCTION Type kind##_greater(Type a, Type b) \
    { \
        return SELECT(a > b, a, b); \
    }
DEFINE_EXTREMES(Doubles, doubles)
DEFINE_EXTREMES(Floats, floats)
#endif

#ifndef HAS_WORD_EXTREMES
LANE_FUNCTION Words words_lesser(Words a, Words b)
{
    return SELECT(a < b, a, b);
}

LANE_FUNCTION Words words_greater(Words a, Words b)
{
    return SELECT(a > b, a, b);
}
#endif

#ifndef BLEND_FLOATS
#define BLEND_FLOATS SELECT
#endif

#ifndef HAS_WIDENING_LOAD
LANE_FUNCTION void lanes_load_floats_widened(Lanes *a, const char *at)
{
    a->floats = LOAD(Floats, at);
    lanes_widen_floats(a);
}
#endif

#ifndef HAS_ROUNDING
LANE_FUNCTION Doubles doubles_floor(Doubles a)
{
    // From 2^52 on, doubles are whole, so adding that much rounds to nearest.
    Doubles size = doubles_abs(a);
    Doubles nearest = doubles_with_sign(SELECT(size < 0x1p52, size + 0x1p52 - 0x1p52, size), a);
    return nearest - SELECT(nearest > a, doubles_splat(1), doubles_splat(0));
}

LANE_FUNCTION Doubles doubles_ceil(Doubles a)
{
    return -doubles_floor(-a);
}

LANE_FUNCTION Doubles doubles_trunc(Doubles a)
{
    return doubles_with_sign(doubles_floor(doubles_abs(a)), a);
}
#endif
