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

// These look at code units alone, so both storage widths give the same answers.
bool text_equals(Text left, Text right);
int text_compare(Text left, Text right);
uint32_t text_hash(Text text, uint64_t seed);
bool text_fits_latin1(Text text);
uint32_t text_index_of(Text text, Text pattern, uint32_t from);
uint32_t text_last_index_of(Text text, Text pattern, uint32_t from);

// A narrow destination needs text that fits Latin-1.
void text_copy(void *destination, bool destination_is_wide, Text text);
