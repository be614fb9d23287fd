// The steps that kernels are put together from, declared once.
//
// A step works on the accumulator A, and perhaps on B and on one operand in memory. Each holds
// words, floats or doubles, as the step's name says.
#pragma once

#include "support/compiler.h"

typedef enum LaneKind { LANES_WORD, LANES_FLOAT, LANES_DOUBLE, LANE_KIND_COUNT } LaneKind;

// Adding a LaneKind to the first of these gives the step for that kind.
#define STEP_KINDS(X, name) X(name##_word) X(name##_float) X(name##_double)
#define STEP_REALS(X, name) X(name##_float) X(name##_double)
#define STEP_RANGES(X, name) X(name##_int8) X(name##_uint8) X(name##_int16) X(name##_uint16)

// clang-format off
#define FOR_EACH_CONVERSION_STEP(X) \
    /* The operand is a ElementStream of adjacent elements. */ \
    STEP_RANGES(X, load) STEP_KINDS(X, load) X(store_byte) X(store_short) STEP_KINDS(X, store) \
    /* To a word, these truncate a value that fits. */ \
    X(word_to_float) X(word_to_double) X(unsigned_to_double) X(float_to_word) X(float_to_double) \
    X(double_to_word) X(double_to_float) \
    X(wrap_double)       /* ToInt32 */ \
    STEP_REALS(X, clamp) /* ToUint8Clamp */ \
    /* These give the nearest word of a type, toward zero. NaN gives 0. */ \
    STEP_RANGES(X, saturate_word) X(saturate_word_uint32) X(saturate_unsigned_int32) \
    STEP_RANGES(X, saturate_float) X(saturate_float_int32) \
    STEP_RANGES(X, saturate_double) X(saturate_double_int32) X(saturate_double_uint32) \
    X(store_float_as_uint8) /* saturate_float_uint8, then store_byte. It spoils A. */ \
    STEP_KINDS(X, nonzero) /* The word 1 or 0. */

// The registers C and D, and slots in memory, keep values for later.
#define FOR_EACH_LOOP_STEP(X) \
    STEP_KINDS(X, a_from_scalar) STEP_KINDS(X, a_from_slot) STEP_KINDS(X, a_from_c) STEP_KINDS(X, a_from_d) \
    STEP_KINDS(X, b_from_scalar) STEP_KINDS(X, b_from_slot) STEP_KINDS(X, b_from_c) STEP_KINDS(X, b_from_d) \
    STEP_KINDS(X, b_from_a) STEP_KINDS(X, a_to_slot) STEP_KINDS(X, a_to_c) STEP_KINDS(X, a_to_d) \
    X(load_float_as_double) X(iteration_numbers) X(negate_index) \
    /* The operand is a ElementStream, with any stride. A lookup takes its indices from A. */ \
    X(gather_byte) X(gather_short) STEP_KINDS(X, gather) \
    X(scatter_byte) X(scatter_short) STEP_KINDS(X, scatter) \
    X(look_up_byte) X(look_up_short) STEP_KINDS(X, look_up) \
    STEP_KINDS(X, add) STEP_KINDS(X, subtract) STEP_KINDS(X, multiply) STEP_REALS(X, divide) \
    STEP_REALS(X, negate) STEP_KINDS(X, abs) STEP_REALS(X, sqrt) \
    X(floor_double) X(ceil_double) X(trunc_double) X(round_double) \
    STEP_KINDS(X, lesser) STEP_KINDS(X, greater) /* A < B ? A : B, and so on */ \
    STEP_REALS(X, min) STEP_REALS(X, max)        /* as Math has them */ \
    STEP_REALS(X, purify)                        /* any NaN becomes the canonical one */ \
    X(and_word) X(or_word) X(xor_word) \
    X(shift_left) X(shift_right) X(shift_right_unsigned) /* by B, from 0 to 31 */ \
    X(shift_left_by_scalar) X(shift_right_by_scalar) X(shift_right_unsigned_by_scalar) \
    STEP_KINDS(X, is_less) STEP_REALS(X, is_less_or_equal) STEP_KINDS(X, is_equal) /* give masks */ \
    STEP_KINDS(X, select) /* A where the mask in the operand's slot is true, otherwise B */ \
    X(call_double)        /* the operand is a LaneCall */ \
    /* These fold A into the double at the operand, one lane after another. */ \
    X(fold_sum) X(fold_less) X(fold_less_or_equal) X(fold_greater) X(fold_greater_or_equal)

// Only with more than one lane.
#define FOR_EACH_SHUFFLE_STEP(X) \
    X(load_triple) X(store_triple) X(even_words) X(odd_words) X(zip_words) STEP_KINDS(X, reverse) \
    /* These read the elements in between too, up to where the next iteration would start. */ \
    X(load_third_words) X(load_fourth_words) X(load_second_doubles)

// `repeat` goes back for the next iteration, if there is one. `advance` starts it unasked.
#define FOR_EACH_STEP(X) \
    FOR_EACH_CONVERSION_STEP(X) FOR_EACH_LOOP_STEP(X) FOR_EACH_SHUFFLE_STEP(X) X(advance) X(repeat) X(finish)
// clang-format on

#define AS_STEP(name) STEP_##name,
typedef enum Step { FOR_EACH_STEP(AS_STEP) STEP_COUNT } Step;
#undef AS_STEP

#define STEP_OF_KIND(name, kind) ((Step)(STEP_##name##_double - LANES_DOUBLE + (kind)))

enum { MAX_LANE_COUNT = 16 };

// Where the element for index 0 is, and how many bytes lie between elements.
typedef struct ElementStream {
    char *start;
    intptr_t stride;
} ElementStream;

typedef struct LaneCall {
    double left[MAX_LANE_COUNT], right[MAX_LANE_COUNT];
    double (*function)(double, double);
} LaneCall;
