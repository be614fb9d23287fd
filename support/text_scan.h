// Passes quickly over the units of a text that need no attention.
#pragma once

#include "support/byte_lanes.h"
#include "support/text.h"

typedef uint16_t WideLanes __attribute__((vector_size(BYTE_LANE_COUNT), aligned(2), may_alias));

// The first position, from that one on, that holds one of the units; or else the length.
#define text_skip_to_any(text, position, ...) \
    text_skip_to_any_of(text, position, (const uint16_t[]) { __VA_ARGS__ }, \
        sizeof((const uint16_t[]) { __VA_ARGS__ }) / sizeof(uint16_t))

static ALWAYS_INLINE ByteHits text_lanes_equal_any(
    Text text, uint32_t position, const uint16_t *units, size_t count)
{
    ByteHits hits = { 0 };
#pragma GCC unroll 8
    for (size_t index = 0; index < count; index++) {
        if (text.is_wide)
            hits |= (ByteHits)(*(const WideLanes *)(text.utf16 + position) == units[index]);
        else if (units[index] <= 0xFF)
            hits |= (ByteHits)(byte_lanes_load(text.latin1 + position) == (uint8_t)units[index]);
    }
    return hits;
}

static ALWAYS_INLINE uint32_t text_skip_in_one_width(
    Text text, uint32_t position, const uint16_t *units, size_t count)
{
    uint32_t step = BYTE_LANE_COUNT >> text.is_wide;
    for (; BYTE_LANES_ARE_FAST && text.length - position >= step; position += step) {
        ByteHits hits = text_lanes_equal_any(text, position, units, count);
        if (byte_hits_any(hits))
            return position + (byte_hits_first(hits) >> text.is_wide);
    }
    for (; position < text.length; position++) {
#pragma GCC unroll 8
        for (size_t index = 0; index < count; index++) {
            if (text_at(text, position) == units[index])
                return position;
        }
    }
    return position;
}

static ALWAYS_INLINE uint32_t text_skip_to_any_of(
    Text text, uint32_t position, const uint16_t *units, size_t count)
{
    return text.is_wide
        ? text_skip_in_one_width(text_from_utf16(text.utf16, text.length), position, units, count)
        : text_skip_in_one_width(
            text_from_latin1(text.latin1, text.length), position, units, count);
}

static ALWAYS_INLINE uint32_t text_skip_to_line_end(Text text, uint32_t position)
{
    return text_skip_to_any(text, position, '\n', '\r', 0x2028, 0x2029);
}

// Sixteen units as bytes, with 0xFF for any that is larger.
static ALWAYS_INLINE ByteLanes text_load_saturated(Text text, uint32_t position)
{
    if (!text.is_wide)
        return byte_lanes_load(text.latin1 + position);
    typedef uint16_t BothHalves __attribute__((vector_size(2 * BYTE_LANE_COUNT)));
    const WideLanes *units = (const WideLanes *)(text.utf16 + position);
    union {
        WideLanes halves[2];
        BothHalves both;
    } saturated = { { units[0] | ~(WideLanes)(units[0] >> 8 == 0),
        units[1] | ~(WideLanes)(units[1] >> 8 == 0) } };
    return __builtin_convertvector(saturated.both, ByteLanes);
}
