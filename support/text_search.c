// Finds a pattern in text, in linear time and constant space.
//
// A filter on the pattern's first and last units proposes places to compare. If the comparisons
// cost more than the text passed so far pays for, Crochemore and Perrin's two-way search takes
// over.
#include "support/os/memory.h"
#include "support/text_scan.h"

#define COMPARISON_ALLOWANCE 256

static ALWAYS_INLINE uint16_t unit_along(Text text, uint32_t index, bool is_backward)
{
    return text_at(text, is_backward ? text.length - 1 - index : index);
}

typedef struct Factorization {
    uint32_t split;
    uint32_t period;
} Factorization;

static Factorization maximal_suffix(Text pattern, bool is_backward, bool is_order_reversed)
{
    uint32_t best = 0, candidate = 1, offset = 0, period = 1;
    while (candidate + offset < pattern.length) {
        uint16_t candidate_unit = unit_along(pattern, candidate + offset, is_backward);
        uint16_t best_unit = unit_along(pattern, best + offset, is_backward);
        if (candidate_unit == best_unit) {
            if (++offset == period) {
                candidate += period;
                offset = 0;
            }
        } else if ((candidate_unit < best_unit) != is_order_reversed) {
            candidate += offset + 1;
            offset = 0;
            period = candidate - best;
        } else {
            best = candidate++;
            offset = 0;
            period = 1;
        }
    }
    return (Factorization) { best, period };
}

static bool repeats_before_split(Text pattern, Factorization cut, bool is_backward)
{
    for (uint32_t i = 0; i < cut.split; i++) {
        if (unit_along(pattern, i, is_backward) != unit_along(pattern, i + cut.period, is_backward))
            return false;
    }
    return true;
}

// Positions count from the end of the text when searching backward.
static NEVER_INLINE uint32_t two_way_search(
    Text text, Text pattern, uint32_t position, bool is_backward)
{
    Factorization cut = maximal_suffix(pattern, is_backward, false);
    Factorization other = maximal_suffix(pattern, is_backward, true);
    if (other.split > cut.split)
        cut = other;
    bool is_periodic = repeats_before_split(pattern, cut, is_backward);
    if (!is_periodic)
        cut.period = MAX(cut.split, pattern.length - cut.split) + 1;

    uint32_t known = 0;
    while (position <= text.length - pattern.length) {
        uint32_t i = MAX(cut.split, known);
        while (i < pattern.length
            && unit_along(pattern, i, is_backward) == unit_along(text, position + i, is_backward))
            i++;
        if (i < pattern.length) {
            position += i - cut.split + 1;
            known = 0;
            continue;
        }
        i = cut.split;
        while (i > known
            && unit_along(pattern, i - 1, is_backward)
                == unit_along(text, position + i - 1, is_backward))
            i--;
        if (i <= known)
            return position;
        position += cut.period;
        known = is_periodic ? pattern.length - cut.period : 0;
    }
    return TEXT_NOT_FOUND;
}

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

// Sets the top bit of each of the eight bytes that holds `first`, with `last` at that distance.
static ALWAYS_INLINE uint64_t candidates_in_word(
    const uint8_t *bytes, uint8_t first, uint8_t last, uint32_t distance)
{
    uint64_t firsts, lasts;
    memcpy(&firsts, bytes, sizeof(firsts));
    memcpy(&lasts, bytes + distance, sizeof(lasts));
    uint64_t differences = (firsts ^ EACH_BYTE(first)) | (lasts ^ EACH_BYTE(last));
    return ~(((differences & EACH_BYTE(0x7F)) + EACH_BYTE(0x7F)) | differences) & EACH_BYTE(0x80);
}

// The first position before `end` that holds `first`, with `last` at the given distance; or `end`.
static ALWAYS_INLINE uint32_t next_candidate(
    Text text, uint32_t position, uint32_t end, uint16_t first, uint16_t last, uint32_t distance)
{
    if (text.is_wide) {
        for (; end - position >= 8; position += 8) {
            const uint16_t *units = text.utf16 + position;
            ByteHits hits = (ByteHits)((*(const WideLanes *)units == first)
                & (*(const WideLanes *)(units + distance) == last));
            if (byte_hits_any(hits))
                return position + byte_hits_first(hits) / 2;
        }
    } else {
        for (; end - position >= 16; position += 16) {
            const uint8_t *bytes = text.latin1 + position;
            ByteHits hits = (ByteHits)((byte_lanes_load(bytes) == (uint8_t)first)
                & (byte_lanes_load(bytes + distance) == (uint8_t)last));
            if (byte_hits_any(hits))
                return position + byte_hits_first(hits);
        }
        // The last word overlaps positions that have been passed, which are shifted out.
        for (; end >= 8 && position < end; position += 8) {
            uint32_t start = MIN(position, end - 8);
            uint64_t hits
                = candidates_in_word(text.latin1 + start, (uint8_t)first, (uint8_t)last, distance)
                >> (position - start) * 8;
            if (hits)
                return position + (uint32_t)__builtin_ctzll(hits) / 8;
        }
    }
    while (position < end
        && (text_at(text, position) != first || text_at(text, position + distance) != last))
        position++;
    return MIN(position, end);
}

static ALWAYS_INLINE bool matches_at(Text text, uint32_t position, Text pattern)
{
    if (!text.is_wide && !pattern.is_wide)
        return bytes_are_equal(text.latin1 + position, pattern.latin1, pattern.length);
    return text_equals(text_slice(text, position, position + pattern.length), pattern);
}

static NEVER_INLINE uint32_t filtered_search(Text text, Text pattern, uint32_t from)
{
    uint16_t first = text_at(pattern, 0), last = text_at(pattern, pattern.length - 1);
    if (!text.is_wide && (first | last) > 0xFF)
        return TEXT_NOT_FOUND;
    uint32_t end = text.length - pattern.length + 1;
    uint64_t cost = 0;
    for (uint32_t position = from;; position++) {
        position = next_candidate(text, position, end, first, last, pattern.length - 1);
        if (position == end)
            return TEXT_NOT_FOUND;
        if (pattern.length <= 2 || matches_at(text, position, pattern))
            return position;
        cost += pattern.length;
        if (cost > COMPARISON_ALLOWANCE + (uint64_t)(position - from) * 8)
            return two_way_search(text, pattern, position, false);
    }
}

uint32_t text_index_of(Text text, Text pattern, uint32_t from)
{
    if (from > text.length || pattern.length > text.length - from)
        return TEXT_NOT_FOUND;
    if (!pattern.length)
        return from;
    if (text.is_wide && pattern.length == 1) {
        uint16_t unit = text_at(pattern, 0);
        Text units = text_from_utf16(text.utf16, text.length);
        uint32_t position = next_candidate(units, from, text.length, unit, unit, 0);
        return position < text.length ? position : TEXT_NOT_FOUND;
    }
    if (pattern.is_wide || pattern.length > 1)
        return filtered_search(text, pattern, from);
    const uint8_t *found = memchr(text.latin1 + from, pattern.latin1[0], text.length - from);
    return found ? (uint32_t)(found - text.latin1) : TEXT_NOT_FOUND;
}

uint32_t text_last_index_of(Text text, Text pattern, uint32_t from)
{
    if (pattern.length > text.length)
        return TEXT_NOT_FOUND;
    uint32_t last_start = text.length - pattern.length;
    from = MIN(from, last_start);
    if (!pattern.length)
        return from;
    uint16_t first = text_at(pattern, 0), last = text_at(pattern, pattern.length - 1);
    if (!text.is_wide && pattern.length == 1 && first <= 0xFF) {
        const uint8_t *found = memory_find_last(text.latin1, first, (size_t)from + 1);
        return found ? (uint32_t)(found - text.latin1) : TEXT_NOT_FOUND;
    }

    uint64_t cost = 0;
    for (uint32_t position = from + 1; position--;) {
        if (text_at(text, position) != first
            || text_at(text, position + pattern.length - 1) != last)
            continue;
        if (matches_at(text, position, pattern))
            return position;
        cost += pattern.length;
        if (cost > COMPARISON_ALLOWANCE + (uint64_t)(from - position) * 8) {
            uint32_t found = two_way_search(text, pattern, last_start - position, true);
            return found == TEXT_NOT_FOUND ? found : last_start - found;
        }
    }
    return TEXT_NOT_FOUND;
}

uint32_t text_count_unit(Text text, uint16_t unit)
{
    // A lane holds a count of up to this many.
    enum { MAX_STEPS = UINT8_MAX };
    uint32_t count = 0, index = 0, step = BYTE_LANE_COUNT >> text.is_wide;
    while (BYTE_LANES_ARE_FAST && text.length - index >= step) {
        ByteLanes counts = { 0 };
        for (uint32_t steps = MIN((text.length - index) / step, MAX_STEPS); steps;
             steps--, index += step)
            counts -= (ByteLanes)text_lanes_equal_any(text, index, &unit, 1);
        for (uint32_t lane = 0; lane < BYTE_LANE_COUNT; lane += 1 + text.is_wide)
            count += counts[lane];
    }
    for (; index < text.length; index++)
        count += text_at(text, index) == unit;
    return count;
}
