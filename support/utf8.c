// Converts between UTF-8 and text.
#include "support/utf8.h"

static uint32_t utf8_size_of(uint32_t code_point)
{
    return 1 + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

uint32_t utf8_encode(void *destination, uint32_t code_point)
{
    uint8_t *bytes = destination;
    if (code_point < 0x80) {
        bytes[0] = (uint8_t)code_point;
        return 1;
    }
    if (is_surrogate(code_point))
        code_point = REPLACEMENT_CHARACTER;
    uint32_t size = utf8_size_of(code_point);
    for (uint32_t i = size - 1; i; i--, code_point >>= 6)
        bytes[i] = 0x80 | (code_point & 0x3F);
    bytes[0] = (uint8_t)(0xFF00 >> size | code_point);
    return size;
}

uint32_t utf8_decode(const void *source, size_t size, uint32_t *code_point)
{
    const uint8_t *bytes = source;
    if (!size)
        return 0;
    if (bytes[0] < 0x80) {
        *code_point = bytes[0];
        return 1;
    }
    uint32_t needed = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || size < needed)
        return 0;
    uint32_t value = bytes[0] & (0x7F >> needed);
    for (uint32_t i = 1; i < needed; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    if (utf8_size_of(value) != needed || is_surrogate(value) || value > MAX_CODE_POINT)
        return 0;
    *code_point = value;
    return needed;
}

static size_t ascii_prefix_size(const uint8_t *bytes, size_t size)
{
    size_t i = 0;
    for (uint64_t words[2]; size - i >= sizeof(words); i += sizeof(words)) {
        memcpy(words, bytes + i, sizeof(words));
        if ((words[0] | words[1]) & 0x8080808080808080u)
            break;
    }
    while (i < size && bytes[i] < 0x80)
        i++;
    return i;
}

Utf8Measure utf8_measure(const void *source, size_t size)
{
    const uint8_t *bytes = source;
    Utf8Measure measure = { 0 };
    while (measure.valid_size < size) {
        const uint8_t *next = bytes + measure.valid_size;
        if (*next < 0x80) {
            size_t run = ascii_prefix_size(next, size - measure.valid_size);
            measure.valid_size += run;
            measure.length += run;
            continue;
        }
        uint32_t code_point;
        uint32_t used = utf8_decode(next, size - measure.valid_size, &code_point);
        if (!used)
            break;
        measure.valid_size += used;
        measure.length += utf16_length_of(code_point);
        measure.is_wide |= code_point > 0xFF;
    }
    return measure;
}

void utf8_to_text(void *destination, bool destination_is_wide, const void *source, size_t size)
{
    const uint8_t *bytes = source;
    uint8_t *output = destination;
    for (size_t offset = 0, used, length; offset < size; offset += used) {
        if (bytes[offset] < 0x80) {
            used = length = ascii_prefix_size(bytes + offset, size - offset);
            text_copy(output, destination_is_wide, text_from_latin1(bytes + offset, used));
        } else {
            uint32_t code_point = 0;
            used = utf8_decode(bytes + offset, size - offset, &code_point);
            ASSERT(used);
            length = 1;
            if (destination_is_wide)
                length = utf16_encode((uint16_t *)output, code_point);
            else
                *output = (uint8_t)code_point;
        }
        output += length << destination_is_wide;
    }
}

size_t text_utf8_size(Text text)
{
    uint32_t index = text.is_wide ? 0 : (uint32_t)ascii_prefix_size(text.latin1, text.length);
    size_t size = index;
    while (index < text.length)
        size += utf8_size_of(text_next_code_point(text, &index));
    return size;
}

size_t text_to_utf8(char *destination, size_t capacity, Text text)
{
    size_t size = text.is_wide ? 0 : ascii_prefix_size(text.latin1, MIN(text.length, capacity));
    if (size)
        memcpy(destination, text.latin1, size);
    for (uint32_t index = (uint32_t)size; index < text.length;) {
        uint32_t code_point = text_next_code_point(text, &index);
        if (utf8_size_of(code_point) > capacity - size)
            break;
        size += utf8_encode(destination + size, code_point);
    }
    return size;
}
