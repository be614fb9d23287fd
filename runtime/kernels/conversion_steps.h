// The steps that load, convert and store elements. They are compiled twice: into stencils, and into
// functions that run without executable memory.
#pragma once

#include "runtime/kernels/lanes.h"
#include "runtime/kernels/steps.h"

typedef struct StepState {
    Lanes a, b, c, d;
    char *operand;
    intptr_t index; // Of the element in the first lane.
} StepState;

#define STEP(name) LANE_FUNCTION void step_##name(StepState *step)

// In the expression, `a` and `b` are the two registers.
#define EVALUATE(Type, member, expression) \
    __extension__({ \
        __attribute__((unused)) Type a = (Type)step->a.member, b = (Type)step->b.member; \
        expression; \
    })
#define ON_WORDS(expression) (step->a.words = (Words)EVALUATE(Words, words, expression))
#define ON_UNSIGNEDS(expression) (step->a.words = (Words)EVALUATE(Unsigneds, words, expression))
#define ON_FLOATS(expression) (step->a.floats = EVALUATE(Floats, floats, expression))
#define ON_DOUBLES(expression) \
    (step->a.low = EVALUATE(Doubles, low, expression), \
        step->a.high = EVALUATE(Doubles, high, expression))
#define MASK_OF_DOUBLES(comparison) \
    mask_from_halves(EVALUATE(Doubles, low, comparison), EVALUATE(Doubles, high, comparison))

LANE_FUNCTION char *element_address(const StepState *step, intptr_t size)
{
    return ((const ElementStream *)step->operand)->start + step->index * size;
}

// Adding this leaves a small number, rounded to nearest, in the low bits.
#define DOUBLE_ROUNDER 0x1.8p52
#define FLOAT_ROUNDER 0x1.8p23f

// clang-format off
STEP(load_int8) { step->a.words = words_load_int8(element_address(step, 1)); }
STEP(load_uint8) { step->a.words = words_load_uint8(element_address(step, 1)); }
STEP(load_int16) { step->a.words = words_load_int16(element_address(step, 2)); }
STEP(load_uint16) { step->a.words = words_load_uint16(element_address(step, 2)); }
STEP(load_word) { step->a.words = LOAD(Words, element_address(step, 4)); }
STEP(load_float) { step->a.floats = LOAD(Floats, element_address(step, 4)); }
STEP(load_double) { lanes_load_doubles(&step->a, element_address(step, 8)); }
STEP(store_byte) { words_store_bytes(element_address(step, 1), step->a.words); }
STEP(store_short) { words_store_shorts(element_address(step, 2), step->a.words); }
STEP(store_word) { STORE(Words, element_address(step, 4), step->a.words); }
STEP(store_float) { STORE(Floats, element_address(step, 4), step->a.floats); }
STEP(store_double) { lanes_store_doubles(element_address(step, 8), &step->a); }

STEP(word_to_float) { step->a.floats = floats_from_words(step->a.words); }
STEP(word_to_double) { lanes_widen_words(&step->a); }
STEP(float_to_word) { step->a.words = words_from_floats(step->a.floats); }
STEP(float_to_double) { lanes_widen_floats(&step->a); }
STEP(double_to_word) { step->a.words = words_from_doubles(step->a.low, step->a.high); }
STEP(double_to_float) { step->a.floats = floats_from_doubles(step->a.low, step->a.high); }

STEP(nonzero_word) { ON_WORDS(MASK(a != 0) & 1); }
STEP(nonzero_float) { step->a.words = MASK(step->a.floats != 0) & 1; }
STEP(nonzero_double) { step->a.words = MASK_OF_DOUBLES(a != 0) & 1; }
// clang-format on

STEP(unsigned_to_double)
{
    ON_WORDS(a ^ INT32_MIN);
    lanes_widen_words(&step->a);
    ON_DOUBLES(a + 0x1p31);
}

// For doubles below 2^51.
LANE_FUNCTION void round_doubles_to_words(StepState *step)
{
    step->a.words
        = words_from_low_bits(step->a.low + DOUBLE_ROUNDER, step->a.high + DOUBLE_ROUNDER);
}

STEP(wrap_double)
{
#if VECTOR_BYTES && SKIPJACK_TARGET_X86_64
    Words words = words_from_doubles(step->a.low, step->a.high);
    if (LIKELY(!mask_has_any(words == INT32_MIN))) {
        step->a.words = words;
        return;
    }
#else
    if (LIKELY(!mask_has_any(~MASK_OF_DOUBLES(doubles_abs(a) < 0x1p31)))) {
        step_double_to_word(step);
        return;
    }
#endif
    // Taking away a multiple of 2^32 is exact, and turns an infinity into NaN.
    ON_DOUBLES(doubles_trunc(a - doubles_trunc(a * 0x1p-32) * 0x1p32));
    ON_DOUBLES(SELECT(a == a, a, doubles_splat(0)));
    round_doubles_to_words(step);
}

// NaN gives 0, which `greater` does by itself when that is the lower bound.
#define LIMITED(kind, low, high) \
    kind##_lesser( \
        kind##_greater((low) < 0 ? SELECT(a == a, a, kind##_splat(0)) : a, kind##_splat(low)), \
        kind##_splat(high))

STEP(clamp_float)
{
    ON_FLOATS(LIMITED(floats, 0, UINT8_MAX) + FLOAT_ROUNDER);
    step->a.words = LOAD(Words, &step->a.floats) & UINT8_MAX;
}

STEP(clamp_double)
{
    ON_DOUBLES(LIMITED(doubles, 0, UINT8_MAX));
    round_doubles_to_words(step);
}

#define DEFINE_SATURATION(type, low, high) \
    STEP(saturate_word_##type) \
    { \
        ON_WORDS(words_lesser(words_greater(a, words_splat(low)), words_splat(high))); \
    } \
    STEP(saturate_float_##type) \
    { \
        ON_FLOATS(LIMITED(floats, low, high)); \
        step_float_to_word(step); \
    } \
    STEP(saturate_double_##type) \
    { \
        ON_DOUBLES(LIMITED(doubles, low, high)); \
        step_double_to_word(step); \
    }
DEFINE_SATURATION(int8, INT8_MIN, INT8_MAX)
DEFINE_SATURATION(uint8, 0, UINT8_MAX)
DEFINE_SATURATION(int16, INT16_MIN, INT16_MAX)
DEFINE_SATURATION(uint16, 0, UINT16_MAX)

STEP(store_float_as_uint8)
{
#ifdef HAS_SATURATING_STORE
    // NaN and huge negatives become INT32_MIN, which saturates to 0 like any negative.
    ON_FLOATS(floats_lesser(floats_splat(UINT8_MAX), a));
    words_store_saturated_bytes(element_address(step, 1), words_from_floats(step->a.floats));
#else
    step_saturate_float_uint8(step);
    step_store_byte(step);
#endif
}

STEP(saturate_word_uint32)
{
    ON_WORDS(a & ~(a >> 31));
}

STEP(saturate_unsigned_int32)
{
    ON_WORDS((a | a >> 31) & INT32_MAX);
}

// No float is INT32_MAX, so the largest below it gets its missing bits afterwards.
STEP(saturate_float_int32)
{
    Words is_too_large = MASK(step->a.floats >= 0x1p31f);
    ON_FLOATS(LIMITED(floats, -0x1p31f, 0x1.fffffep30f));
    step->a.words = words_from_floats(step->a.floats) | (is_too_large & INT32_MAX);
}

STEP(saturate_double_int32)
{
    ON_DOUBLES(LIMITED(doubles, INT32_MIN, INT32_MAX));
    step_double_to_word(step);
}

STEP(saturate_double_uint32)
{
    ON_DOUBLES(doubles_trunc(LIMITED(doubles, 0, UINT32_MAX)));
    round_doubles_to_words(step);
}
