// The steps that only vector loops use: moves, arithmetic, strided access and folds.
#pragma once

#include "runtime/kernels/conversion_steps.h"

#define FOR_LANES(lane) _Pragma("GCC unroll 16") for (int lane = 0; lane < LANE_COUNT; lane++)
#define OPERAND(Type) (*(Type *)step->operand)

// clang-format off
#define DEFINE_COPY(name, to, from) \
    STEP(name##_word) { step->to.words = step->from.words; } \
    STEP(name##_float) { step->to.floats = step->from.floats; } \
    STEP(name##_double) { step->to.low = step->from.low, step->to.high = step->from.high; }
#define DEFINE_FILLS(to) \
    STEP(to##_from_scalar_word) { step->to.words = words_splat(OPERAND(int32_t)); } \
    STEP(to##_from_scalar_float) { step->to.floats = floats_splat(OPERAND(float)); } \
    STEP(to##_from_scalar_double) { step->to.low = step->to.high = doubles_splat(OPERAND(double)); } \
    STEP(to##_from_slot_word) { step->to.words = OPERAND(Words); } \
    STEP(to##_from_slot_float) { step->to.floats = OPERAND(Floats); } \
    STEP(to##_from_slot_double) { lanes_load_doubles(&step->to, step->operand); } \
    DEFINE_COPY(to##_from_c, to, c) \
    DEFINE_COPY(to##_from_d, to, d)
DEFINE_FILLS(a)
DEFINE_FILLS(b)
DEFINE_COPY(b_from_a, b, a)
DEFINE_COPY(a_to_c, c, a)
DEFINE_COPY(a_to_d, d, a)
STEP(a_to_slot_word) { OPERAND(Words) = step->a.words; }
STEP(a_to_slot_float) { OPERAND(Floats) = step->a.floats; }
STEP(a_to_slot_double) { lanes_store_doubles(step->operand, &step->a); }

STEP(load_float_as_double) { lanes_load_floats_widened(&step->a, element_address(step, 4)); }
STEP(iteration_numbers) { step->a.words = lane_numbers() + (int32_t)step->index; }
STEP(negate_index) { step->index = -step->index; }

// The empty statement keeps the compiler from working out every address at once, which spills.
#define FOR_STRIDED_LANES(statement) \
    ElementStream stream = OPERAND(ElementStream); \
    char *at = stream.start + step->index * stream.stride; \
    FOR_LANES(lane) { statement; at += stream.stride; __asm__("" : "+r"(at)); }
#define DEFINE_ACCESSES(name, Type, element) \
    STEP(gather_##name) { FOR_STRIDED_LANES(element = *(const Type *)at) } \
    STEP(scatter_##name) { FOR_STRIDED_LANES(*(Type *)at = (Type)element) }
#define DEFINE_LOOK_UP(name, Type, element) \
    STEP(look_up_##name) \
    { \
        Unsigneds indices = (Unsigneds)step->a.words; \
        const Type *table = (const Type *)OPERAND(ElementStream).start; \
        FOR_LANES(lane) element = table[LANE(indices, lane)]; \
    }
DEFINE_ACCESSES(byte, uint8_t, LANE(step->a.words, lane))
DEFINE_ACCESSES(short, uint16_t, LANE(step->a.words, lane))
DEFINE_ACCESSES(word, int32_t, LANE(step->a.words, lane))
DEFINE_ACCESSES(float, float, LANE(step->a.floats, lane))
DEFINE_ACCESSES(double, double, DOUBLE_LANE(step->a, lane))
DEFINE_LOOK_UP(short, uint16_t, LANE(step->a.words, lane))
DEFINE_LOOK_UP(double, double, DOUBLE_LANE(step->a, lane))
#ifdef WORDS_GATHER
STEP(look_up_word) { ON_WORDS(WORDS_GATHER(OPERAND(ElementStream).start, a)); }
STEP(look_up_float) { step_look_up_word(step); }
// An aligned word that holds a byte of the table lies in the same page.
STEP(look_up_byte)
{
    uintptr_t table = (uintptr_t)OPERAND(ElementStream).start;
    ON_UNSIGNEDS(a + (uint32_t)(table % 4));
    ON_UNSIGNEDS((Unsigneds)WORDS_GATHER(table - table % 4, a / 4) >> a % 4 * 8 & UINT8_MAX);
}
#else
DEFINE_LOOK_UP(byte, uint8_t, LANE(step->a.words, lane))
DEFINE_LOOK_UP(word, int32_t, LANE(step->a.words, lane))
DEFINE_LOOK_UP(float, float, LANE(step->a.floats, lane))
#endif

#define DEFINE_ON_REALS(name, EXPRESSION) \
    STEP(name##_float) { ON_FLOATS(EXPRESSION(floats)); } \
    STEP(name##_double) { ON_DOUBLES(EXPRESSION(doubles)); }
#define DEFINE_REAL_OPERATOR(name, expression) \
    STEP(name##_float) { ON_FLOATS(expression); } \
    STEP(name##_double) { ON_DOUBLES(expression); }
#define DEFINE_OPERATOR(name, expression) \
    STEP(name##_word) { ON_UNSIGNEDS(expression); } \
    DEFINE_REAL_OPERATOR(name, expression)
DEFINE_OPERATOR(add, a + b)
DEFINE_OPERATOR(subtract, a - b)
DEFINE_OPERATOR(multiply, a * b)
DEFINE_REAL_OPERATOR(divide, a / b)
DEFINE_REAL_OPERATOR(negate, -a)

// Of two zeros, the sum is the greater and the negated difference of -a and b is the lesser.
#define UNLESS_NAN(kind, value) SELECT((a == a) & (b == b), value, kind##_splat(__builtin_nanf("")))
#define ABS(kind) kind##_abs(a)
#define SQRT(kind) kind##_sqrt(a)
#define LESSER(kind) kind##_lesser(a, b)
#define GREATER(kind) kind##_greater(a, b)
#define MATH_MIN(kind) UNLESS_NAN(kind, SELECT((a == 0) & (b == 0), -(-a - b), LESSER(kind)))
#define MATH_MAX(kind) UNLESS_NAN(kind, SELECT((a == 0) & (b == 0), a + b, GREATER(kind)))
DEFINE_ON_REALS(abs, ABS)
DEFINE_ON_REALS(sqrt, SQRT)
DEFINE_ON_REALS(lesser, LESSER)
DEFINE_ON_REALS(greater, GREATER)
DEFINE_ON_REALS(min, MATH_MIN)
DEFINE_ON_REALS(max, MATH_MAX)
STEP(purify_float) { ON_FLOATS(BLEND_FLOATS(a != a, floats_splat(__builtin_nanf("")), a)); }
STEP(purify_double) { ON_DOUBLES(SELECT(a == a, a, doubles_splat(__builtin_nan("")))); }

STEP(floor_double) { ON_DOUBLES(doubles_floor(a)); }
STEP(ceil_double) { ON_DOUBLES(doubles_ceil(a)); }
STEP(trunc_double) { ON_DOUBLES(doubles_trunc(a)); }
STEP(round_double) { ON_DOUBLES(doubles_ceil(a) - SELECT(doubles_ceil(a) - 0.5 > a, doubles_splat(1), doubles_splat(0))); }

STEP(abs_word) { ON_WORDS((Unsigneds)(a ^ a >> 31) - (Unsigneds)(a >> 31)); }
STEP(lesser_word) { ON_WORDS(LESSER(words)); }
STEP(greater_word) { ON_WORDS(GREATER(words)); }
STEP(and_word) { ON_WORDS(a & b); }
STEP(or_word) { ON_WORDS(a | b); }
STEP(xor_word) { ON_WORDS(a ^ b); }
STEP(shift_left) { ON_UNSIGNEDS(a << b); }
STEP(shift_right) { ON_WORDS(a >> b); }
STEP(shift_right_unsigned) { ON_UNSIGNEDS(a >> b); }
STEP(shift_left_by_scalar) { ON_UNSIGNEDS(a << OPERAND(uint32_t)); }
STEP(shift_right_by_scalar) { ON_WORDS(a >> OPERAND(int32_t)); }
STEP(shift_right_unsigned_by_scalar) { ON_UNSIGNEDS(a >> OPERAND(uint32_t)); }

#define DEFINE_REAL_COMPARISON(name, comparison) \
    STEP(name##_float) { step->a.words = MASK(EVALUATE(Floats, floats, comparison)); } \
    STEP(name##_double) { step->a.words = MASK_OF_DOUBLES(comparison); }
DEFINE_REAL_COMPARISON(is_less, a < b)
DEFINE_REAL_COMPARISON(is_less_or_equal, a <= b)
DEFINE_REAL_COMPARISON(is_equal, a == b)
STEP(is_less_word) { ON_WORDS(MASK(a < b)); }
STEP(is_equal_word) { ON_WORDS(MASK(a == b)); }

STEP(select_word) { ON_WORDS(SELECT(OPERAND(Words), a, b)); }
STEP(select_float) { ON_FLOATS(SELECT(OPERAND(Words), a, b)); }

STEP(fold_sum) { FOR_LANES(lane) OPERAND(double) += DOUBLE_LANE(step->a, lane); }

// A new extreme is rare, so one test of all lanes usually settles it.
#define DEFINE_FOLD(name, operator) \
    STEP(name) \
    { \
        double best = OPERAND(double); \
        if (LIKELY(!mask_has_any(MASK_OF_DOUBLES(a operator best)))) \
            return; \
        FOR_LANES(lane) best = DOUBLE_LANE(step->a, lane) operator best ? DOUBLE_LANE(step->a, lane) : best; \
        OPERAND(double) = best; \
    }
DEFINE_FOLD(fold_less, <)
DEFINE_FOLD(fold_less_or_equal, <=)
DEFINE_FOLD(fold_greater, >)
DEFINE_FOLD(fold_greater_or_equal, >=)

#if VECTOR_BYTES
STEP(load_triple) { step->a.words = words_load_triples(element_address(step, 3)); }
STEP(store_triple) { words_store_triples(element_address(step, 3), step->a.words); }
STEP(even_words) { step->a.words = EVEN_WORDS(step->a.low, step->a.high); }
STEP(odd_words) { step->a.words = ODD_WORDS(step->a.low, step->a.high); }
STEP(reverse_word) { ON_WORDS(SHUFFLE(a, a, ORDER_REVERSED)); }
STEP(reverse_float) { step_reverse_word(step); }
// clang-format on

#define NTH_VECTOR(n, stride) LOAD(Words, element_address(step, stride) + (n)*VECTOR_BYTES)

STEP(load_third_words)
{
    Words most = SHUFFLE(NTH_VECTOR(0, 12), NTH_VECTOR(1, 12), ORDER_THIRDS);
    step->a.words = SHUFFLE(most, NTH_VECTOR(2, 12), ORDER_LAST_THIRDS);
}

STEP(load_fourth_words)
{
    step->a.low = (Doubles)EVEN_WORDS(NTH_VECTOR(0, 16), NTH_VECTOR(1, 16));
    step->a.high = (Doubles)EVEN_WORDS(NTH_VECTOR(2, 16), NTH_VECTOR(3, 16));
    step_even_words(step);
}

STEP(load_second_doubles)
{
    step->a.low = (Doubles)SHUFFLE(NTH_VECTOR(0, 16), NTH_VECTOR(1, 16), ORDER_EVEN_PAIRS);
    step->a.high = (Doubles)SHUFFLE(NTH_VECTOR(2, 16), NTH_VECTOR(3, 16), ORDER_EVEN_PAIRS);
}

STEP(zip_words)
{
    step->a.high = (Doubles)SHUFFLE(step->a.words, step->b.words, ORDER_ZIP_high);
    step->a.low = (Doubles)SHUFFLE(step->a.words, step->b.words, ORDER_ZIP_low);
}

STEP(reverse_double)
{
    Doubles low = step->a.low;
    step->a.low = (Doubles)SHUFFLE(step->a.high, step->a.high, ORDER_REVERSED_PAIRS);
    step->a.high = (Doubles)SHUFFLE(low, low, ORDER_REVERSED_PAIRS);
}
#endif

STEP(select_double)
{
    Words mask = OPERAND(Words);
    step->a.low = SELECT_HALF(mask, low, step->a.low, step->b.low);
    step->a.high = SELECT_HALF(mask, high, step->a.high, step->b.high);
}

STEP(call_double)
{
    LaneCall *call = (LaneCall *)step->operand;
    lanes_store_doubles((char *)call->left, &step->a);
    lanes_store_doubles((char *)call->right, &step->b);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        call->left[lane] = call->function(call->left[lane], call->right[lane]);
    lanes_load_doubles(&step->a, (char *)call->left);
}
