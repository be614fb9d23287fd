// Comparing, hashing and copying text of either width.
#include "support/text.h"

#include "support/wide_multiply.h"

static ALWAYS_INLINE uint64_t load_word(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

bool text_equals(Text left, Text right)
{
    if (left.length != right.length)
        return false;
    if (left.is_wide == right.is_wide)
        return bytes_are_equal(left.latin1, right.latin1, (size_t)left.length << left.is_wide);
    const uint8_t *narrow = left.is_wide ? right.latin1 : left.latin1;
    const uint16_t *wide = left.is_wide ? left.utf16 : right.utf16;
    for (uint32_t i = 0; i < left.length; i++) {
        if (narrow[i] != wide[i])
            return false;
    }
    return true;
}

int text_compare(Text left, Text right)
{
    uint32_t shared = MIN(left.length, right.length);
    uint32_t i = 0;
    if (shared && text_at(left, 0) != text_at(right, 0))
        return text_at(left, 0) < text_at(right, 0) ? -1 : 1;
    if (left.is_wide && right.is_wide) {
        while (shared - i >= 4 && load_word(left.utf16 + i) == load_word(right.utf16 + i))
            i += 4;
    } else if (!left.is_wide && !right.is_wide && shared) {
        int order = memcmp(left.data, right.data, shared);
        if (order)
            return order < 0 ? -1 : 1;
        i = shared;
    }
    for (; i < shared; i++) {
        if (text_at(left, i) != text_at(right, i))
            return text_at(left, i) < text_at(right, i) ? -1 : 1;
    }
    return (left.length > right.length) - (left.length < right.length);
}

// Up to eight code units, split into their low and high bytes. High bytes that are all zero take no
// part in the hash, which is how both widths agree.
typedef struct HashBlock {
    uint64_t low_bytes;
    uint64_t high_bytes;
} HashBlock;

static ALWAYS_INLINE HashBlock hash_block_load(Text text, uint32_t index, uint32_t count)
{
    HashBlock block = { 0 };
    if (!text.is_wide) {
        memcpy(&block.low_bytes, text.latin1 + index, count);
        return block;
    }
    uint8_t low[8] = { 0 }, high[8] = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        low[i] = (uint8_t)text.utf16[index + i];
        high[i] = (uint8_t)(text.utf16[index + i] >> 8);
    }
    return (HashBlock) { load_word(low), load_word(high) };
}

static ALWAYS_INLINE HashBlock hash_block_join(HashBlock first, HashBlock second, int shift)
{
    return (HashBlock) { first.low_bytes << shift | second.low_bytes,
        first.high_bytes << shift | second.high_bytes };
}

static ALWAYS_INLINE uint64_t hash_fold(uint64_t left, uint64_t right)
{
    Uint128 product = multiply_wide(left, right);
    return product.high ^ product.low;
}

// The first bits of the fractional parts of the golden ratio and of the square root of three.
#define HASH_MULTIPLIER 0x9E3779B97F4A7C15u
#define HASH_OTHER_MULTIPLIER 0xBB67AE8584CAA73Bu

static ALWAYS_INLINE uint64_t hash_absorb(uint64_t state, HashBlock block)
{
    state = hash_fold(state ^ block.low_bytes, HASH_MULTIPLIER);
    return block.high_bytes ? hash_fold(state ^ block.high_bytes, HASH_OTHER_MULTIPLIER) : state;
}

enum { HASH_LANES = 4, HASH_STRIDE = 8 * HASH_LANES };

// For whole strides. Separate states let the CPU overlap their multiplications.
static ALWAYS_INLINE uint64_t hash_strides(Text text, uint64_t state)
{
    uint64_t lanes[HASH_LANES];
    for (uint32_t lane = 0; lane < HASH_LANES; lane++)
        lanes[lane] = state = hash_fold(state, HASH_MULTIPLIER);
    for (uint32_t i = 0; i < text.length; i += HASH_STRIDE) {
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < HASH_LANES; lane++)
            lanes[lane] = hash_absorb(lanes[lane], hash_block_load(text, i + 8 * lane, 8));
    }
    for (uint32_t lane = 0; lane < HASH_LANES; lane++)
        state = hash_fold(state + lanes[lane], HASH_OTHER_MULTIPLIER);
    return state;
}

static NEVER_INLINE uint64_t hash_in_lanes(Text text, uint64_t state)
{
    return text.is_wide ? hash_strides(text_from_utf16(text.utf16, text.length), state)
                        : hash_strides(text_from_latin1(text.latin1, text.length), state);
}

static ALWAYS_INLINE uint32_t hash_units(Text text, uint64_t seed)
{
    uint32_t length = text.length;
    uint64_t state = seed ^ HASH_OTHER_MULTIPLIER;
    // Overlapping loads cover the tail without a loop.
    HashBlock tail = { 0 };
    if (length >= 8) {
        uint32_t i = 0;
        if (UNLIKELY(length > HASH_STRIDE * 4)) {
            i = (length - 1) / HASH_STRIDE * HASH_STRIDE;
            state = hash_in_lanes(text_slice(text, 0, i), state);
        }
        for (; length - i > 8; i += 8)
            state = hash_absorb(state, hash_block_load(text, i, 8));
        tail = hash_block_load(text, length - 8, 8);
    } else if (length >= 4) {
        tail = hash_block_join(
            hash_block_load(text, 0, 4), hash_block_load(text, length - 4, 4), 32);
    } else if (length) {
        tail
            = hash_block_join(hash_block_load(text, 0, 1), hash_block_load(text, length / 2, 1), 8);
        tail = hash_block_join(tail, hash_block_load(text, length - 1, 1), 8);
    }
    return (uint32_t)hash_fold(hash_absorb(state, tail) + length, HASH_OTHER_MULTIPLIER);
}

uint32_t text_hash(Text text, uint64_t seed)
{
    if (text.is_wide)
        return hash_units(text_from_utf16(text.utf16, text.length), seed);
    return hash_units(text_from_latin1(text.latin1, text.length), seed);
}

bool text_fits_latin1(Text text)
{
    if (!text.is_wide)
        return true;
    uint32_t i = 0;
    for (; text.length - i >= 8; i += 8) {
        if ((load_word(text.utf16 + i) | load_word(text.utf16 + i + 4)) & 0xFF00FF00FF00FF00u)
            return false;
    }
    for (; i < text.length; i++) {
        if (text.utf16[i] > 0xFF)
            return false;
    }
    return true;
}

typedef uint8_t NarrowLanes __attribute__((vector_size(16), aligned(1)));
typedef uint16_t WideLanes __attribute__((vector_size(32), aligned(2)));

void text_copy(void *destination, bool destination_is_wide, Text text)
{
    uint32_t i = 0;
    if (destination_is_wide == text.is_wide) {
        size_t size = (size_t)text.length << text.is_wide;
        if (size <= MAX_SHORT_SIZE)
            short_bytes_copy(destination, text.latin1, size);
        else
            memcpy(destination, text.data, size);
    } else if (destination_is_wide) {
        uint16_t *units = destination;
        for (; text.length - i >= 16; i += 16)
            *(WideLanes *)(units + i)
                = __builtin_convertvector(*(const NarrowLanes *)(text.latin1 + i), WideLanes);
        for (; i < text.length; i++)
            units[i] = text.latin1[i];
    } else {
        uint8_t *bytes = destination;
        for (; text.length - i >= 16; i += 16)
            *(NarrowLanes *)(bytes + i)
                = __builtin_convertvector(*(const WideLanes *)(text.utf16 + i), NarrowLanes);
        for (; i < text.length; i++)
            bytes[i] = (uint8_t)text.utf16[i];
    }
}
