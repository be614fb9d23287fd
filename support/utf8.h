// Code points, and their encodings as UTF-8 and UTF-16.
#pragma once

#include "support/text.h"

#define MAX_CODE_POINT 0x10FFFFu
#define REPLACEMENT_CHARACTER 0xFFFDu
#define UTF8_MAX_SEQUENCE 4

static inline bool is_surrogate(uint32_t code_point)
{
    return (code_point & ~0x7FFu) == 0xD800;
}

static inline bool is_lead_surrogate(uint32_t code_point)
{
    return (code_point & ~0x3FFu) == 0xD800;
}

static inline bool is_trail_surrogate(uint32_t code_point)
{
    return (code_point & ~0x3FFu) == 0xDC00;
}

static inline uint32_t surrogates_combine(uint32_t lead, uint32_t trail)
{
    return 0x10000 + ((lead - 0xD800) << 10) + (trail - 0xDC00);
}

static inline uint16_t lead_surrogate_of(uint32_t code_point)
{
    return (uint16_t)(0xD800 + ((code_point - 0x10000) >> 10));
}

static inline uint16_t trail_surrogate_of(uint32_t code_point)
{
    return (uint16_t)(0xDC00 + (code_point & 0x3FF));
}

static inline uint32_t utf16_length_of(uint32_t code_point)
{
    return code_point > 0xFFFF ? 2 : 1;
}

// Returns the number of units written.
static inline uint32_t utf16_encode(uint16_t *units, uint32_t code_point)
{
    if (code_point <= 0xFFFF) {
        units[0] = (uint16_t)code_point;
        return 1;
    }
    units[0] = lead_surrogate_of(code_point);
    units[1] = trail_surrogate_of(code_point);
    return 2;
}

// A lone surrogate stands for itself here and in the next two.
static inline uint32_t text_code_point_at(Text text, uint32_t index)
{
    uint32_t unit = text_at(text, index);
    if (is_lead_surrogate(unit) && index + 1 < text.length
        && is_trail_surrogate(text.utf16[index + 1]))
        return surrogates_combine(unit, text.utf16[index + 1]);
    return unit;
}

// The code point that ends just before a non-zero index.
static inline uint32_t text_code_point_before(Text text, uint32_t index)
{
    uint32_t unit = text_at(text, index - 1);
    if (is_trail_surrogate(unit) && index >= 2 && is_lead_surrogate(text.utf16[index - 2]))
        return surrogates_combine(text.utf16[index - 2], unit);
    return unit;
}

static inline uint32_t text_next_code_point(Text text, uint32_t *index)
{
    uint32_t code_point = text_code_point_at(text, *index);
    *index += utf16_length_of(code_point);
    return code_point;
}

// Writes up to UTF8_MAX_SEQUENCE bytes and returns their number. A surrogate becomes U+FFFD.
uint32_t utf8_encode(void *bytes, uint32_t code_point);

// Returns the size of the first sequence, or 0 if it is cut, overlong, a surrogate or too big.
uint32_t utf8_decode(const void *bytes, size_t size, uint32_t *code_point);

// Describes the longest valid prefix: the bytes are valid when valid_size is their size, and
// otherwise valid_size is the offset of the first bad sequence.
typedef struct Utf8Measure {
    size_t valid_size;
    size_t length; // In code units. Equal to valid_size exactly when the prefix is ASCII.
    bool is_wide; // Some character does not fit Latin-1.
} Utf8Measure;

Utf8Measure utf8_measure(const void *bytes, size_t size);

// The bytes are valid, and the destination has the measured length and at least the measured width.
void utf8_to_text(void *destination, bool destination_is_wide, const void *bytes, size_t size);

// Lone surrogates become U+FFFD. No terminator is counted or written.
size_t text_utf8_size(Text text);
// Writes as many whole characters as fit and returns the number of bytes written.
size_t text_to_utf8(char *destination, size_t capacity, Text text);
