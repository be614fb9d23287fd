// The primitives of lanes.h that need x86's own instructions: SSE2, AVX2 or AVX-512.
#pragma once

#define HAS_LESSER_AND_GREATER

// clang-format off
#if VECTOR_BYTES == 16

#include <emmintrin.h>

#define X86(name) _mm_##name
typedef __m128i Integers;

LANE_FUNCTION bool mask_has_any(Words mask) { return _mm_movemask_ps((__m128)mask); }

// Each element is repeated until it fills a word.
LANE_FUNCTION Words spread_shorts(__m128i a) { return (Words)_mm_unpacklo_epi16(a, a); }
LANE_FUNCTION Words spread_bytes(__m128i a) { return spread_shorts(_mm_unpacklo_epi8(a, a)); }
LANE_FUNCTION Words words_load_int8(const char *at) { return spread_bytes(_mm_cvtsi32_si128(LOAD(int32_t, at))) >> 24; }
LANE_FUNCTION Words words_load_uint8(const char *at) { return words_load_int8(at) & 0xFF; }
LANE_FUNCTION Words words_load_int16(const char *at) { return spread_shorts(_mm_cvtsi64_si128(LOAD(int64_t, at))) >> 16; }
LANE_FUNCTION Words words_load_uint16(const char *at) { return (Words)_mm_unpacklo_epi16(_mm_cvtsi64_si128(LOAD(int64_t, at)), _mm_setzero_si128()); }

LANE_FUNCTION void words_store_bytes(char *at, Words a)
{
    __m128i shorts = _mm_packs_epi32((__m128i)(a & 0xFF), (__m128i)(a & 0xFF));
    STORE(int32_t, at, _mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts)));
}

LANE_FUNCTION void words_store_shorts(char *at, Words a)
{
    __m128i extended = (__m128i)((Words)((Unsigneds)a << 16) >> 16);
    STORE(int64_t, at, _mm_cvtsi128_si64(_mm_packs_epi32(extended, extended)));
}

typedef __m128i HalfWords;
typedef __m128 HalfFloats;
LANE_FUNCTION HalfWords low_half(Integers a) { return a; }
LANE_FUNCTION HalfWords high_half(Integers a) { return _mm_shuffle_epi32(a, 0xEE); }
LANE_FUNCTION Integers join_halves(HalfWords low, HalfWords high) { return _mm_unpacklo_epi64(low, high); }

#else

#include <immintrin.h>

#define HAS_ROUNDING
#define HAS_WORD_EXTREMES
#define SPREAD_TRIPLES _mm_setr_epi8(0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11)
#define PACK_TRIPLES _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0)
// Bytes move only within 128 bits, so each four triples first get 128 bits of their own.
#define ORDER_SPREAD_TRIPLES(n) ((n) / 4 * 3 + (n) % 4)
#define ORDER_PACK_TRIPLES(n) (((n) / 3 * 4 + (n) % 3) % LANE_COUNT)

#if VECTOR_BYTES == 32

#define X86(name) _mm256_##name
#define ROUND(a, mode) _mm256_round_pd(a, (mode) | _MM_FROUND_NO_EXC)
#define REPEATED(bytes) _mm256_broadcastsi128_si256(bytes)
#define LOAD_BYTES(at) _mm_cvtsi64_si128(LOAD(int64_t, at))
#define WORDS_GATHER(table, indices) _mm256_i32gather_epi32((const int *)(table), (Integers)(indices), 4)
// Two instructions, where GCC would take three and two constants.
#define PICK_WORDS(low, high, pattern) (Words)_mm256_permute4x64_pd((Doubles)_mm256_shuffle_ps((Floats)(low), (Floats)(high), pattern), 0xD8)
#define EVEN_WORDS(low, high) PICK_WORDS(low, high, 0x88)
#define ODD_WORDS(low, high) PICK_WORDS(low, high, 0xDD)
// As floats, or GCC would build a constant operand in a general register each time.
#define BLEND_FLOATS(mask, if_true, if_false) _mm256_blendv_ps(if_false, if_true, (Floats)(mask))
typedef __m256i Integers;
typedef __m128i HalfWords;
typedef __m128 HalfFloats;

LANE_FUNCTION bool mask_has_any(Words mask) { return _mm256_movemask_ps((__m256)mask); }
LANE_FUNCTION HalfWords low_half(Integers a) { return _mm256_castsi256_si128(a); }
LANE_FUNCTION HalfWords high_half(Integers a) { return _mm256_extracti128_si256(a, 1); }
LANE_FUNCTION Integers join_halves(HalfWords low, HalfWords high) { return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1); }

LANE_FUNCTION void words_store_bytes(char *at, Words a)
{
    Integers bytes = _mm256_shuffle_epi8((Integers)a, _mm256_set1_epi32(0x0C080400));
    STORE(int64_t, at, _mm_cvtsi128_si64(_mm_unpacklo_epi32(low_half(bytes), high_half(bytes))));
}

#define HAS_SATURATING_STORE
LANE_FUNCTION void words_store_saturated_bytes(char *at, Words a)
{
    __m128i shorts = _mm_packs_epi32(low_half((Integers)a), high_half((Integers)a));
    STORE(int64_t, at, _mm_cvtsi128_si64(_mm_packus_epi16(shorts, shorts)));
}

LANE_FUNCTION void words_store_shorts(char *at, Words a)
{
    Integers shorts = _mm256_shuffle_epi8((Integers)a, _mm256_set1_epi64x(0x0D0C090805040100));
    STORE(HalfWords, at, low_half(_mm256_permute4x64_epi64(shorts, 8)));
}

#else

#define X86(name) _mm512_##name
#define ROUND(a, mode) _mm512_roundscale_pd(a, (mode) | _MM_FROUND_NO_EXC)
#define REPEATED(bytes) _mm512_broadcast_i32x4(bytes)
#define LOAD_BYTES(at) LOAD(__m128i, at)
#define WORDS_GATHER(table, indices) _mm512_i32gather_epi32((Integers)(indices), (const void *)(table), 4)
typedef __m512i Integers;
typedef __m256i HalfWords;
typedef __m256 HalfFloats;

LANE_FUNCTION bool mask_has_any(Words mask) { return _mm512_movepi32_mask((Integers)mask); }
LANE_FUNCTION HalfWords low_half(Integers a) { return _mm512_castsi512_si256(a); }
LANE_FUNCTION HalfWords high_half(Integers a) { return _mm512_extracti64x4_epi64(a, 1); }
LANE_FUNCTION Integers join_halves(HalfWords low, HalfWords high) { return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1); }
LANE_FUNCTION void words_store_bytes(char *at, Words a) { STORE(__m128i, at, _mm512_cvtepi32_epi8((Integers)a)); }
LANE_FUNCTION void words_store_shorts(char *at, Words a) { STORE(HalfWords, at, _mm512_cvtepi32_epi16((Integers)a)); }

#endif

LANE_FUNCTION Words words_load_int8(const char *at) { return (Words)X86(cvtepi8_epi32)(LOAD_BYTES(at)); }
LANE_FUNCTION Words words_load_uint8(const char *at) { return (Words)X86(cvtepu8_epi32)(LOAD_BYTES(at)); }
LANE_FUNCTION Words words_load_int16(const char *at) { return (Words)X86(cvtepi16_epi32)(LOAD(HalfWords, at)); }
LANE_FUNCTION Words words_load_uint16(const char *at) { return (Words)X86(cvtepu16_epi32)(LOAD(HalfWords, at)); }

LANE_FUNCTION Words words_lesser(Words a, Words b) { return (Words)X86(min_epi32)((Integers)a, (Integers)b); }
LANE_FUNCTION Words words_greater(Words a, Words b) { return (Words)X86(max_epi32)((Integers)a, (Integers)b); }
LANE_FUNCTION Doubles doubles_floor(Doubles a) { return ROUND(a, _MM_FROUND_TO_NEG_INF); }
LANE_FUNCTION Doubles doubles_ceil(Doubles a) { return ROUND(a, _MM_FROUND_TO_POS_INF); }
LANE_FUNCTION Doubles doubles_trunc(Doubles a) { return ROUND(a, _MM_FROUND_TO_ZERO); }

// Converting from memory saves taking the vector apart.
#define HAS_WIDENING_LOAD
LANE_FUNCTION void lanes_load_floats_widened(Lanes *a, const char *at)
{
    a->low = X86(cvtps_pd)(LOAD(HalfFloats, at));
    a->high = X86(cvtps_pd)(LOAD(HalfFloats, at + VECTOR_BYTES / 2));
}

// Triples fill half a vector and a quarter.
#if VECTOR_BYTES == 32
#define LOAD_QUARTER(at) LOAD_BYTES(at)
#define STORE_QUARTER(at, half) STORE(int64_t, at, _mm_cvtsi128_si64(half))
#else
#define LOAD_QUARTER(at) _mm256_castsi128_si256(LOAD_BYTES(at))
#define STORE_QUARTER(at, half) STORE(__m128i, at, _mm256_castsi256_si128(half))
#endif

LANE_FUNCTION Words words_load_triples(const char *at)
{
    Integers bytes = join_halves(LOAD(HalfWords, at), LOAD_QUARTER(at + VECTOR_BYTES / 2));
    return (Words)X86(shuffle_epi8)((Integers)SHUFFLE(bytes, bytes, ORDER_SPREAD_TRIPLES), REPEATED(SPREAD_TRIPLES));
}

LANE_FUNCTION void words_store_triples(char *at, Words a)
{
    Integers packed = X86(shuffle_epi8)((Integers)a, REPEATED(PACK_TRIPLES));
    Integers bytes = (Integers)SHUFFLE(packed, packed, ORDER_PACK_TRIPLES);
    STORE(HalfWords, at, low_half(bytes));
    STORE_QUARTER(at + VECTOR_BYTES / 2, high_half(bytes));
}

#endif

LANE_FUNCTION Words words_from_floats(Floats a) { return (Words)X86(cvttps_epi32)(a); }
LANE_FUNCTION Floats floats_lesser(Floats a, Floats b) { return X86(min_ps)(a, b); }
LANE_FUNCTION Floats floats_greater(Floats a, Floats b) { return X86(max_ps)(a, b); }
LANE_FUNCTION Doubles doubles_lesser(Doubles a, Doubles b) { return X86(min_pd)(a, b); }
LANE_FUNCTION Doubles doubles_greater(Doubles a, Doubles b) { return X86(max_pd)(a, b); }
LANE_FUNCTION Floats floats_sqrt(Floats a) { return X86(sqrt_ps)(a); }
LANE_FUNCTION Doubles doubles_sqrt(Doubles a) { return X86(sqrt_pd)(a); }
// clang-format on

LANE_FUNCTION void lanes_widen_words(Lanes *a)
{
    Integers words = (Integers)a->words;
    a->low = X86(cvtepi32_pd)(low_half(words));
    a->high = X86(cvtepi32_pd)(high_half(words));
}

LANE_FUNCTION void lanes_widen_floats(Lanes *a)
{
    Integers floats = (Integers)a->floats;
    a->low = X86(cvtps_pd)((HalfFloats)low_half(floats));
    a->high = X86(cvtps_pd)((HalfFloats)high_half(floats));
}

LANE_FUNCTION Floats floats_from_doubles(Doubles low, Doubles high)
{
    return (Floats)join_halves((HalfWords)X86(cvtpd_ps)(low), (HalfWords)X86(cvtpd_ps)(high));
}

// INT32_MIN for whatever does not fit.
LANE_FUNCTION Words words_from_doubles(Doubles low, Doubles high)
{
    return (Words)join_halves(X86(cvttpd_epi32)(low), X86(cvttpd_epi32)(high));
}
