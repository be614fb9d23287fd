// The encodings that TextDecoder reads, with the Encoding standard's labels and errors.
#include "runtime/web/encodings.h"

// Each label is followed by a space. The first is the name.
static const char *labels_of(Encoding encoding)
{
    if (encoding == UTF_8)
        return "utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8 ";
    if (encoding == UTF_16LE)
        return "utf-16le utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2 ";
    if (encoding == UTF_16BE)
        return "utf-16be unicodefffe ";
    return "windows-1252 latin1 l1 ascii us-ascii ansi_x3.4-1968 cp1252 x-cp1252 cp819 ibm819 "
           "csisolatin1 iso-8859-1 iso8859-1 iso88591 iso_8859-1 iso_8859-1:1987 iso-ir-100 ";
}

Text encoding_name(Encoding encoding)
{
    return text_from_latin1(labels_of(encoding), (uint32_t)strcspn(labels_of(encoding), " "));
}

static bool is_ascii_space(uint16_t unit)
{
    return unit == ' ' || (unit >= '\t' && unit <= '\r' && unit != '\v');
}

static bool label_starts(const char *labels, Text label)
{
    for (uint32_t index = 0; index < label.length; index++) {
        uint32_t unit = text_at(label, index);
        if (labels[index] == ' '
            || (uint8_t)labels[index] != (unit - 'A' < 26 ? unit | 0x20 : unit))
            return false;
    }
    return labels[label.length] == ' ';
}

Encoding encoding_from_label(Text label)
{
    while (label.length && is_ascii_space(text_at(label, 0)))
        label = text_slice(label, 1, label.length);
    while (label.length && is_ascii_space(text_at(label, label.length - 1)))
        label.length--;
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        for (const char *labels = labels_of(encoding); *labels; labels = strchr(labels, ' ') + 1) {
            if (label_starts(labels, label))
                return encoding;
        }
    }
    return ENCODING_COUNT;
}

// One error takes the longest run of bytes that could have begun a character.
static uint32_t read_utf8(const uint8_t *bytes, size_t size, uint32_t *code_point)
{
    uint32_t used = utf8_decode(bytes, size, code_point);
    if (used)
        return used;
    uint8_t lead = bytes[0];
    *code_point = BYTES_MALFORMED;
    if (lead < 0xC2 || lead > 0xF4)
        return 1;
    uint8_t lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (used = 1; used < size; used++, lowest = 0x80, highest = 0xBF) {
        if (bytes[used] < lowest || bytes[used] > highest)
            return used;
    }
    *code_point = BYTES_CUT_SHORT;
    return used;
}

static uint32_t read_utf16(const uint8_t *bytes, size_t size, bool is_big, uint32_t *code_point)
{
    uint32_t first = size < 2 ? 0 : bytes[is_big] | bytes[!is_big] << 8;
    if (size < (is_lead_surrogate(first) ? 4 : 2)) {
        *code_point = BYTES_CUT_SHORT;
        return (uint32_t)size;
    }
    uint32_t second = is_lead_surrogate(first) ? bytes[2 + is_big] | bytes[2 + !is_big] << 8 : 0;
    if (is_trail_surrogate(second)) {
        *code_point = surrogates_combine(first, second);
        return 4;
    }
    *code_point = is_surrogate(first) ? BYTES_MALFORMED : first;
    return 2;
}

uint32_t encoding_read(Encoding encoding, const uint8_t *bytes, size_t size, uint32_t *code_point)
{
    // Where windows-1252 differs from Latin-1: 0x80 to 0x9F.
    static const uint16_t printable_c1[] = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    if (encoding == UTF_8)
        return read_utf8(bytes, size, code_point);
    if (encoding != WINDOWS_1252)
        return read_utf16(bytes, size, encoding == UTF_16BE, code_point);
    *code_point = (bytes[0] & 0xE0) == 0x80 ? printable_c1[bytes[0] - 0x80] : bytes[0];
    return 1;
}
