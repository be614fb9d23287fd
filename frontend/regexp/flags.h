// The flags of a regular expression.
#pragma once

#include "support/text.h"

// In the order in which the `flags` property spells them.
#define FOR_EACH_REGEXP_FLAG(X) \
    X(HAS_INDICES, 'd', hasIndices) \
    X(GLOBAL, 'g', global) \
    X(IGNORE_CASE, 'i', ignoreCase) \
    X(MULTILINE, 'm', multiline) \
    X(DOT_ALL, 's', dotAll) \
    X(UNICODE, 'u', unicode) \
    X(UNICODE_SETS, 'v', unicodeSets) \
    X(STICKY, 'y', sticky)

#define AS_REGEXP_FLAG_BIT(name, ...) REGEXP_BIT_##name,
enum { FOR_EACH_REGEXP_FLAG(AS_REGEXP_FLAG_BIT) REGEXP_FLAG_COUNT };

#define AS_REGEXP_FLAG(name, ...) REGEXP_##name = 1 << REGEXP_BIT_##name,
enum {
    FOR_EACH_REGEXP_FLAG(AS_REGEXP_FLAG) REGEXP_EITHER_UNICODE
    = REGEXP_UNICODE | REGEXP_UNICODE_SETS
};

typedef uint8_t RegExpFlags;

// Returns 0 for a letter that names no flag.
RegExpFlags regexp_flag_from_letter(uint32_t letter);

// Returns false for an unknown or repeated letter, and for `u` together with `v`.
bool regexp_parse_flags(Text letters, RegExpFlags *flags);

// Writes the letters, without a terminator, and returns how many there are.
uint32_t regexp_spell_flags(RegExpFlags flags, char letters[REGEXP_FLAG_COUNT]);
