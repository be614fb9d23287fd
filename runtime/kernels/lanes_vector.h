// The primitives of lanes.h that the compilers' vector extensions can say for any CPU.
#pragma once

enum { LANE_COUNT = VECTOR_BYTES / 4 };

typedef double Doubles __attribute__((vector_size(VECTOR_BYTES)));
typedef float Floats __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Words __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Unsigneds __attribute__((vector_size(VECTOR_BYTES)));
typedef __typeof__((Doubles) { 0 } < (Doubles) { 0 }) DoubleBits;

typedef struct Lanes {
    union {
        Doubles low;
        Floats floats;
        Words words;
    };
    Doubles high;
} Lanes;

// clang-format off
#define FOUR_LANES(X, first) X(first), X(first + 1), X(first + 2), X(first + 3)
#if VECTOR_BYTES == 16
#define EACH_LANE(X) FOUR_LANES(X, 0)
#elif VECTOR_BYTES == 32
#define EACH_LANE(X) FOUR_LANES(X, 0), FOUR_LANES(X, 4)
#else
#define EACH_LANE(X) FOUR_LANES(X, 0), FOUR_LANES(X, 4), FOUR_LANES(X, 8), FOUR_LANES(X, 12)
#endif

// Lane n of the result is word ORDER(n) of the two operands, laid end to end.
#ifdef __clang__
#define SHUFFLE(a, b, ORDER) __builtin_shufflevector((Words)(a), (Words)(b), EACH_LANE(ORDER))
#else
#define SHUFFLE(a, b, ORDER) __builtin_shuffle((Words)(a), (Words)(b), (Words) { EACH_LANE(ORDER) })
#endif
#define ORDER_SAME(n) (n)
#define ORDER_EVEN(n) (2 * (n))
#define ORDER_ODD(n) (2 * (n) + 1)
#define ORDER_EVEN_PAIRS(n) ((n) / 2 * 4 + (n) % 2)
#define ORDER_THIRDS(n) (3 * (n) % (2 * LANE_COUNT))
#define ORDER_LAST_THIRDS(n) (3 * (n) < 2 * LANE_COUNT ? (n) : 3 * (n) - LANE_COUNT)
#define ORDER_ZIP_low(n) ((n) / 2 + (n) % 2 * LANE_COUNT)
#define ORDER_ZIP_high(n) (ORDER_ZIP_low(n) + LANE_COUNT / 2)
#define ORDER_REVERSED(n) (LANE_COUNT - 1 - (n))
#define ORDER_REVERSED_PAIRS(n) (ORDER_REVERSED(n) ^ 1)

#define MASK(comparison) (comparison)
#define SELECT(comparison, if_true, if_false) \
    __extension__({ \
        __typeof__(comparison) mask_ = (comparison); \
        (__typeof__(if_true))(((__typeof__(mask_))(if_true) & mask_) | ((__typeof__(mask_))(if_false) & ~mask_)); \
    })
#define SELECT_HALF(mask, half, if_true, if_false) SELECT(SHUFFLE(mask, mask, ORDER_ZIP_##half), if_true, if_false)
#define LANE(lanes, index) (lanes)[index]
#define DOUBLE_LANE(lanes, index) (*((index) < LANE_COUNT / 2 ? &(lanes).low : &(lanes).high))[(index) % (LANE_COUNT / 2)]

// Subtracting zero changes no number, not even -0.
LANE_FUNCTION Words words_splat(int32_t a) { return a - (Words) { 0 }; }
LANE_FUNCTION Floats floats_splat(float a) { return a - (Floats) { 0 }; }
LANE_FUNCTION Doubles doubles_splat(double a) { return a - (Doubles) { 0 }; }
LANE_FUNCTION Words lane_numbers(void) { return (Words) { EACH_LANE(ORDER_SAME) }; }

LANE_FUNCTION Floats floats_from_words(Words a) { return __builtin_convertvector(a, Floats); }
LANE_FUNCTION Floats floats_abs(Floats a) { return (Floats)((Words)a & INT32_MAX); }
LANE_FUNCTION Doubles doubles_abs(Doubles a) { return (Doubles)((DoubleBits)a & INT64_MAX); }
// clang-format on

// The size is not negative.
LANE_FUNCTION Doubles doubles_with_sign(Doubles size, Doubles sign)
{
    return (Doubles)((DoubleBits)size | ((DoubleBits)sign & INT64_MIN));
}

LANE_FUNCTION void lanes_load_doubles(Lanes *a, const char *at)
{
    a->low = LOAD(Doubles, at);
    a->high = LOAD(Doubles, at + VECTOR_BYTES);
}

LANE_FUNCTION void lanes_store_doubles(char *at, const Lanes *a)
{
    STORE(Doubles, at, a->low);
    STORE(Doubles, at + VECTOR_BYTES, a->high);
}

#if SKIPJACK_TARGET_X86_64
#include "runtime/kernels/lanes_x86.h"
#else
#include "runtime/kernels/lanes_neon.h"
#endif

// Every other word of two vectors.
#ifndef EVEN_WORDS
#define EVEN_WORDS(low, high) SHUFFLE(low, high, ORDER_EVEN)
#define ODD_WORDS(low, high) SHUFFLE(low, high, ORDER_ODD)
#endif

LANE_FUNCTION Words words_from_low_bits(Doubles low, Doubles high)
{
    return EVEN_WORDS(low, high);
}

LANE_FUNCTION Words mask_from_halves(DoubleBits low, DoubleBits high)
{
    return EVEN_WORDS(low, high);
}

// Three bytes to a word, whose top byte means nothing.
#if VECTOR_BYTES == 16
LANE_FUNCTION Words words_load_triples(const char *at)
{
    return (Words) { LOAD(int32_t, at), LOAD(int32_t, at + 3), LOAD(int32_t, at + 6),
        LOAD(int32_t, at + 8) >> 8 };
}

LANE_FUNCTION void words_store_triples(char *at, Words a)
{
    typedef uint64_t Pairs __attribute__((vector_size(VECTOR_BYTES)));
    Pairs pairs = ((Pairs)a & 0xFFFFFF) | ((Pairs)a >> 8 & 0xFFFFFF000000);
    STORE(uint64_t, at, pairs[0] | pairs[1] << 48);
    STORE(uint32_t, at + 8, (uint32_t)(pairs[1] >> 16));
}
#endif
