// Sixteen bytes at a time, for searches through text.
#pragma once

#include "support/compiler.h"

// Elsewhere the compiler works through the lanes one by one.
#if defined(__SSE2__) || defined(__ARM_NEON)
#define BYTE_LANES_ARE_FAST 1
#else
#define BYTE_LANES_ARE_FAST 0
#endif

enum { BYTE_LANE_COUNT = 16 };

typedef uint8_t ByteLanes __attribute__((vector_size(BYTE_LANE_COUNT), aligned(1), may_alias));
// What a comparison gives: all ones in each lane where it holds.
typedef int8_t ByteHits __attribute__((vector_size(BYTE_LANE_COUNT), aligned(1)));

static ALWAYS_INLINE ByteLanes byte_lanes_load(const void *bytes)
{
    return *(const ByteLanes *)bytes;
}

// The first so many lanes, from none to all.
static ALWAYS_INLINE ByteHits byte_hits_below(uint32_t count)
{
    static const uint8_t masks[2 * BYTE_LANE_COUNT] = { [0 ... BYTE_LANE_COUNT - 1] = 0xFF };
    return (ByteHits)byte_lanes_load(masks + BYTE_LANE_COUNT - count);
}

// By a signed comparison, since SSE2 has no other.
static ALWAYS_INLINE ByteHits byte_lanes_in_range(ByteLanes lanes, uint8_t first, uint8_t last)
{
    return (ByteHits)(lanes + (uint8_t)(0x80 - first)) < (int8_t)(last - first - 0x7F);
}

#ifdef __SSE2__

static ALWAYS_INLINE uint32_t byte_hits_mask(ByteHits hits)
{
    typedef char Chars __attribute__((vector_size(BYTE_LANE_COUNT)));
    return (uint32_t)__builtin_ia32_pmovmskb128((Chars)hits);
}

static ALWAYS_INLINE bool byte_hits_any(ByteHits hits)
{
    return byte_hits_mask(hits);
}

// There must be one.
static ALWAYS_INLINE uint32_t byte_hits_first(ByteHits hits)
{
    return (uint32_t)__builtin_ctz(byte_hits_mask(hits));
}

#else

typedef uint64_t ByteHitHalves __attribute__((vector_size(BYTE_LANE_COUNT)));

static ALWAYS_INLINE bool byte_hits_any(ByteHits hits)
{
    return ((ByteHitHalves)hits)[0] | ((ByteHitHalves)hits)[1];
}

static ALWAYS_INLINE uint32_t byte_hits_first(ByteHits hits)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "The first lane is the lowest");
    ByteHitHalves halves = (ByteHitHalves)hits;
    return (uint32_t)(halves[0] ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
}

#endif
