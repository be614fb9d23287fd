// The four normal forms of Unicode Standard Annex 15.
#include "support/unicode/tables.h"

#include "support/generated/unicode_normalization.h"

#define HANGUL_FIRST_SYLLABLE 0xAC00u
#define HANGUL_FIRST_LEAD 0x1100u
#define HANGUL_FIRST_VOWEL 0x1161u
#define HANGUL_NO_TAIL 0x11A7u
#define HANGUL_LEADS 19
#define HANGUL_VOWELS 21
#define HANGUL_TAILS 28
#define HANGUL_SYLLABLES (HANGUL_LEADS * HANGUL_VOWELS * HANGUL_TAILS)

#define FIRST_DECOMPOSABLE 0xA0
#define FIRST_COMBINING_MARK 0x300
#define PLAIN_MARK_COUNT 0x40 // The first so many have no decomposition.

// While it is being normalised, a character carries its combining class in its top byte.
typedef VECTOR(uint32_t) CharacterVector;
#define CLASS_SHIFT 24
#define CODE_POINT_BITS 21
#define CODE_POINT_MASK ((1u << CODE_POINT_BITS) - 1)

static bool is_compatibility_form(UnicodeForm form)
{
    return form == UNICODE_NFKC || form == UNICODE_NFKD;
}

static uint32_t decompose_hangul(uint32_t syllable, uint32_t *parts)
{
    parts[0] = HANGUL_FIRST_LEAD + syllable / (HANGUL_VOWELS * HANGUL_TAILS);
    parts[1] = HANGUL_FIRST_VOWEL + syllable / HANGUL_TAILS % HANGUL_VOWELS;
    parts[2] = HANGUL_NO_TAIL + syllable % HANGUL_TAILS;
    return syllable % HANGUL_TAILS ? 3 : 2;
}

// Returns the number of parts in one step of decomposition, or 0.
// An entry is a byte (five bits of length, one for compatibility, two for the code points skipped),
// the first part as a zigzag difference from the entry before, and then the other parts.
static uint32_t decompose_once(uint32_t code_point, bool allows_compatibility, uint32_t *parts)
{
    if (code_point < FIRST_DECOMPOSABLE || code_point - FIRST_COMBINING_MARK < PLAIN_MARK_COUNT)
        return 0;
    if (code_point - HANGUL_FIRST_SYLLABLE < HANGUL_SYLLABLES)
        return decompose_hangul(code_point - HANGUL_FIRST_SYLLABLE, parts);
    uint32_t block = sorted_keys_floor(
        decomposition_block_firsts, COUNT_OF(decomposition_block_firsts), code_point);
    const uint8_t *cursor = decomposition_bytes + decomposition_block_offsets[block];
    const uint8_t *end = decomposition_bytes + decomposition_block_offsets[block + 1];
    parts[0] = 0;
    for (uint32_t current = decomposition_block_firsts[block]; cursor < end; current++) {
        uint32_t header = *cursor++, length = header >> 3;
        current += header & 3;
        if (current > code_point)
            break;
        uint32_t zigzag = varint_read(&cursor);
        parts[0] += (zigzag >> 1) ^ -(zigzag & 1);
        for (uint32_t i = 1; i < length; i++)
            parts[i] = varint_read(&cursor);
        if (current == code_point)
            return allows_compatibility || !(header & 4) ? length : 0;
    }
    return 0;
}

// The data bounds this recursion at a few levels.
static bool decompose(uint32_t code_point, bool allows_compatibility, CharacterVector *characters)
{
    uint32_t parts[MAX_DECOMPOSITION_LENGTH];
    uint32_t count = decompose_once(code_point, allows_compatibility, parts);
    if (!count)
        return vector_push(
            characters, unicode_combining_class(code_point) << CLASS_SHIFT | code_point);
    for (uint32_t i = 0; i < count; i++) {
        if (!decompose(parts[i], allows_compatibility, characters))
            return false;
    }
    return true;
}

uint32_t unicode_decomposed_length(uint32_t code_point, UnicodeForm form)
{
    uint32_t parts[MAX_DECOMPOSITION_LENGTH], length = 0;
    uint32_t count = decompose_once(code_point, is_compatibility_form(form), parts);
    for (uint32_t i = 0; i < count; i++)
        length += unicode_decomposed_length(parts[i], form);
    return count ? length : utf16_length_of(code_point);
}

// A counting sort: stable, and linear however many marks are stacked.
static bool sort_marks(uint32_t *marks, uint32_t count)
{
    uint32_t *sorted = malloc(count * sizeof(*marks));
    if (!sorted)
        return false;
    uint32_t starts[257] = { 0 };
    for (uint32_t i = 0; i < count; i++)
        starts[(marks[i] >> CLASS_SHIFT) + 1]++;
    for (uint32_t i = 1; i < COUNT_OF(starts); i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < count; i++)
        sorted[starts[marks[i] >> CLASS_SHIFT]++] = marks[i];
    memcpy(marks, sorted, count * sizeof(*marks));
    free(sorted);
    return true;
}

static bool order_marks(CharacterVector *characters, const Supervisor *supervisor)
{
    uint32_t *items = characters->items;
    for (uint32_t start = 0, end; start < characters->count; start = end) {
        bool is_sorted = true;
        for (end = start + 1; end < characters->count && items[end] >> CLASS_SHIFT; end++)
            is_sorted &= items[end - 1] >> CLASS_SHIFT <= items[end] >> CLASS_SHIFT;
        if (supervisor_stops(supervisor) || (!is_sorted && !sort_marks(items + start, end - start)))
            return false;
    }
    return true;
}

// Returns the primary composite, or 0. A table row packs the pair and then its composite.
static uint32_t compose_pair(uint32_t first, uint32_t second)
{
    if (second < FIRST_COMBINING_MARK)
        return 0;
    uint32_t lead = first - HANGUL_FIRST_LEAD, vowel = second - HANGUL_FIRST_VOWEL;
    if (lead < HANGUL_LEADS && vowel < HANGUL_VOWELS)
        return HANGUL_FIRST_SYLLABLE + (lead * HANGUL_VOWELS + vowel) * HANGUL_TAILS;
    uint32_t syllable = first - HANGUL_FIRST_SYLLABLE, tail = second - HANGUL_NO_TAIL;
    if (syllable < HANGUL_SYLLABLES && syllable % HANGUL_TAILS == 0 && tail && tail < HANGUL_TAILS)
        return first + tail;

    uint64_t pair = (uint64_t)first << CODE_POINT_BITS | second;
    const uint64_t *row = compositions;
    for (uint32_t count = COUNT_OF(compositions), half; (half = count / 2); count -= half)
        row += row[half] >> CODE_POINT_BITS <= pair ? half : 0;
    return *row >> CODE_POINT_BITS == pair ? *row & CODE_POINT_MASK : 0;
}

static bool compose(CharacterVector *characters, const Supervisor *supervisor)
{
    uint32_t *items = characters->items, *starter = NULL, count = 0;
    for (uint32_t i = 0; i < characters->count; i++) {
        if (!may_continue(supervisor, i, 0))
            return false;
        uint32_t character = items[i], combining_class = character >> CLASS_SHIFT;
        if (starter
            && (starter == items + count - 1
                || items[count - 1] >> CLASS_SHIFT < combining_class)) {
            uint32_t composite = compose_pair(*starter, character & CODE_POINT_MASK);
            if (composite) {
                *starter = composite;
                continue;
            }
        }
        if (!combining_class)
            starter = items + count;
        items[count++] = character;
    }
    characters->count = count;
    return true;
}

static bool normalize_segment(Text text, UnicodeForm form, CharacterVector *characters,
    CodeUnitVector *result, const Supervisor *supervisor)
{
    bool allows_compatibility = is_compatibility_form(form);
    characters->count = 0;
    for (uint32_t index = 0; index < text.length;) {
        if (!may_continue(supervisor, index, (uint64_t)characters->count * sizeof(uint32_t))
            || !decompose(text_next_code_point(text, &index), allows_compatibility, characters))
            return false;
    }
    if (!order_marks(characters, supervisor))
        return false;
    if ((form == UNICODE_NFC || form == UNICODE_NFKC) && !compose(characters, supervisor))
        return false;
    for (uint32_t i = 0; i < characters->count; i++) {
        if (!may_continue(supervisor, i, 0)
            || !code_units_append(result, characters->items[i] & CODE_POINT_MASK))
            return false;
    }
    return true;
}

// Whether the character is known to be normal already, and never to join the one before it. It
// knows the commonest letters of the commonest scripts.
static ALWAYS_INLINE bool is_inert(uint32_t unit, UnicodeForm form)
{
    if (unit < (form == UNICODE_NFC ? FIRST_COMBINING_MARK : FIRST_DECOMPOSABLE))
        return true;
    if (unit >= 0x4E00 && unit <= 0x9FFF) // Han
        return true;
    if (form == UNICODE_NFD || form == UNICODE_NFKD)
        return false;
    return (unit >= 0xC0 && unit <= 0x131) // Latin
        || (unit >= 0x388 && unit <= 0x3CE) // Greek
        || (unit >= 0x400 && unit <= 0x482) // Cyrillic
        || (unit >= 0x1EA0 && unit <= 0x1EFF) // Vietnamese
        || (unit >= 0x3041 && unit <= 0x3096) || (unit >= 0x30A1 && unit <= 0x30FE) // Kana
        || unit - HANGUL_FIRST_SYLLABLE < HANGUL_SYLLABLES;
}

bool text_is_plainly_normal(Text text, UnicodeForm form)
{
    for (uint32_t index = 0; index < text.length; index++) {
        if (!is_inert(text_at(text, index), form))
            return false;
    }
    return true;
}

// The text splits before an inert character, and a segment of that character alone is copied.
bool text_normalize(
    Text text, UnicodeForm form, CodeUnitVector *result, const Supervisor *supervisor)
{
    CharacterVector characters = { 0 };
    bool succeeded = vector_reserve(result, (size_t)result->count + text.length + 1);
    for (uint32_t start = 0, end; succeeded && start < text.length; start = end) {
        for (end = start + 1; end < text.length && !is_inert(text_at(text, end), form);)
            end++;
        if (end == start + 1 && is_inert(text_at(text, start), form))
            succeeded = vector_push(result, text_at(text, start));
        else
            succeeded = normalize_segment(
                text_slice(text, start, end), form, &characters, result, supervisor);
        if (succeeded && start / SUPERVISED_CHUNK != end / SUPERVISED_CHUNK)
            succeeded = supervisor_grants(supervisor, (uint64_t)result->count * sizeof(uint16_t));
    }
    vector_release(&characters);
    return succeeded;
}
