// Converts regular expression flags from and to their letters.
#include "frontend/regexp/flags.h"

#define AS_LETTER(name, letter, property) letter,
static const uint8_t flag_letters[] = { FOR_EACH_REGEXP_FLAG(AS_LETTER) };

RegExpFlags regexp_flag_from_letter(uint32_t letter)
{
    for (int bit = 0; bit < REGEXP_FLAG_COUNT; bit++) {
        if (flag_letters[bit] == letter)
            return (RegExpFlags)(1 << bit);
    }
    return 0;
}

bool regexp_parse_flags(Text letters, RegExpFlags *flags)
{
    *flags = 0;
    for (uint32_t i = 0; i < letters.length; i++) {
        RegExpFlags flag = regexp_flag_from_letter(text_at(letters, i));
        if (!flag || (*flags & flag))
            return false;
        *flags |= flag;
    }
    return (*flags & REGEXP_EITHER_UNICODE) != REGEXP_EITHER_UNICODE;
}

uint32_t regexp_spell_flags(RegExpFlags flags, char letters[REGEXP_FLAG_COUNT])
{
    uint32_t count = 0;
    for (int bit = 0; bit < REGEXP_FLAG_COUNT; bit++) {
        if (flags & (1 << bit))
            letters[count++] = (char)flag_letters[bit];
    }
    return count;
}
