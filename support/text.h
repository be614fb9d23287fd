// A borrowed run of UTF-16 code units, stored as Latin-1 bytes or as 16-bit units.
#pragma once

#include "support/compiler.h"

#include <string.h>

typedef struct Text {
    union {
        const void *data;
        const uint8_t *latin1;
        const uint16_t *utf16;
    };
    uint32_t length;
    bool is_wide; // Wide text may still hold only Latin-1 characters.
} Text;

#define TEXT_LITERAL(ascii) ((Text) { .data = "" ascii, .length = sizeof(ascii) - 1 })

static inline Text text_from_latin1(const void *characters, uint32_t length)
{
    return (Text) { .data = characters, .length = length };
}

static inline Text text_from_utf16(const uint16_t *units, uint32_t length)
{
    return (Text) { .utf16 = units, .length = length, .is_wide = true };
}

static inline Text text_from_ascii(const char *ascii)
{
    return text_from_latin1(ascii, (uint32_t)strlen(ascii));
}

static ALWAYS_INLINE uint16_t text_at(Text text, uint32_t index)
{
    return text.is_wide ? text.utf16[index] : text.latin1[index];
}

static inline Text text_slice(Text text, uint32_t start, uint32_t end)
{
    text.latin1 += (size_t)start << text.is_wide;
    text.length = end - start;
    return text;
}

#define TEXT_NOT_FOUND UINT32_MAX

// Most strings are a few bytes long. Overlapping moves handle those faster than a call, and with
// few branches on the length.
enum { MAX_SHORT_SIZE = 32 };

static ALWAYS_INLINE uint32_t load_four_bytes(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof(word));
    return word;
}

static ALWAYS_INLINE void short_bytes_copy(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size > 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        size_t second = size >> 3 << 2, last = size - 4;
        memcpy(to, from, 4);
        memcpy(to + second, from + second, 4);
        memcpy(to + last - second, from + last - second, 4);
        memcpy(to + last, from + last, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static ALWAYS_INLINE bool bytes_are_equal(const uint8_t *left, const uint8_t *right, size_t size)
{
    if (size > 16)
        return !memcmp(left, right, size);
    if (size < 4)
        return !size
            || !((left[0] ^ right[0]) | (left[size / 2] ^ right[size / 2])
                | (left[size - 1] ^ right[size - 1]));
    size_t second = size >> 3 << 2, last = size - 4;
    return !((load_four_bytes(left) ^ load_four_bytes(right))
        | (load_four_bytes(left + second) ^ load_four_bytes(right + second))
        | (load_four_bytes(left + last - second) ^ load_four_bytes(right + last - second))
        | (load_four_bytes(left + last) ^ load_four_bytes(right + last)));
}

// These look at code units alone, so both storage widths give the same answers.
bool text_equals(Text left, Text right);
int text_compare(Text left, Text right);
uint32_t text_hash(Text text, uint64_t seed);
bool text_fits_latin1(Text text);
uint32_t text_index_of(Text text, Text pattern, uint32_t from);
uint32_t text_last_index_of(Text text, Text pattern, uint32_t from);
uint32_t text_count_unit(Text text, uint16_t unit);

// A narrow destination needs text that fits Latin-1.
void text_copy(void *destination, bool destination_is_wide, Text text);

// The same, in line where the text is short.
static ALWAYS_INLINE void text_copy_inline(void *destination, bool destination_is_wide, Text text)
{
    size_t size = (size_t)text.length << text.is_wide;
    if (LIKELY(destination_is_wide == text.is_wide && size <= MAX_SHORT_SIZE))
        short_bytes_copy(destination, text.latin1, size);
    else
        text_copy(destination, destination_is_wide, text);
}
