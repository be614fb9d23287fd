// The primitives of lanes.h for CPUs without usable vectors: one lane.
#pragma once

enum { LANE_COUNT = 1 };

typedef double Doubles;
typedef float Floats;
typedef int32_t Words;
typedef uint32_t Unsigneds;

// Nothing reads `high`, so the compiler drops the work on it.
typedef struct Lanes {
    Doubles low, high;
    Floats floats;
    Words words;
} Lanes;

#define MASK(comparison) (-(Words)(comparison))
#define SELECT(comparison, if_true, if_false) ((comparison) ? (if_true) : (if_false))
#define SELECT_HALF(mask, half, if_true, if_false) SELECT(mask, if_true, if_false)
#define LANE(lanes, index) (lanes)
#define DOUBLE_LANE(lanes, index) ((lanes).low)

// clang-format off
LANE_FUNCTION Words words_splat(int32_t a) { return a; }
LANE_FUNCTION Floats floats_splat(float a) { return a; }
LANE_FUNCTION Doubles doubles_splat(double a) { return a; }
LANE_FUNCTION Words lane_numbers(void) { return 0; }
LANE_FUNCTION bool mask_has_any(Words mask) { return mask; }
LANE_FUNCTION Words mask_from_halves(bool low, bool high) { return MASK(low); }

LANE_FUNCTION Words words_load_int8(const char *at) { return LOAD(int8_t, at); } // NOLINT(bugprone-signed-char-misuse)
LANE_FUNCTION Words words_load_uint8(const char *at) { return LOAD(uint8_t, at); }
LANE_FUNCTION Words words_load_int16(const char *at) { return *(const int16_t *)at; }
LANE_FUNCTION Words words_load_uint16(const char *at) { return *(const uint16_t *)at; }
LANE_FUNCTION void words_store_bytes(char *at, Words a) { *at = (char)a; }
LANE_FUNCTION void words_store_shorts(char *at, Words a) { *(uint16_t *)at = (uint16_t)a; }
LANE_FUNCTION void lanes_load_doubles(Lanes *a, const char *at) { a->low = *(const double *)at; }
LANE_FUNCTION void lanes_store_doubles(char *at, const Lanes *a) { *(double *)at = a->low; }

LANE_FUNCTION Floats floats_from_words(Words a) { return (float)a; }
LANE_FUNCTION Words words_from_floats(Floats a) { return (int32_t)a; }
LANE_FUNCTION void lanes_widen_words(Lanes *a) { a->low = a->words; }
LANE_FUNCTION void lanes_widen_floats(Lanes *a) { a->low = a->floats; }
LANE_FUNCTION Floats floats_from_doubles(Doubles low, Doubles high) { return (float)low; }
LANE_FUNCTION Words words_from_doubles(Doubles low, Doubles high) { return (int32_t)low; }
LANE_FUNCTION Words words_from_low_bits(Doubles low, Doubles high) { return (Words)LOAD(uint64_t, &low); }

LANE_FUNCTION Floats floats_abs(Floats a) { return __builtin_fabsf(a); }
LANE_FUNCTION Doubles doubles_abs(Doubles a) { return __builtin_fabs(a); }
LANE_FUNCTION Doubles doubles_with_sign(Doubles size, Doubles sign) { return __builtin_copysign(size, sign); }
LANE_FUNCTION Floats floats_sqrt(Floats a) { return __builtin_sqrtf(a); }
LANE_FUNCTION Doubles doubles_sqrt(Doubles a) { return __builtin_sqrt(a); }
// clang-format on
