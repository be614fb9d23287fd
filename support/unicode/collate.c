// Orders text for people, approximating the root order of the Unicode Collation Algorithm.
#include "support/unicode/tables.h"

#include <limits.h>

typedef enum { LEVEL_LETTERS, LEVEL_ACCENTS, LEVEL_CASE, LEVEL_COUNT } Level;

// A letter-level weight is a group, then a place within it.
enum { GROUP_SPACE = 1, GROUP_PUNCTUATION, GROUP_SYMBOL, GROUP_DIGIT, GROUP_LETTER };
#define WEIGHT(group, place) ((uint32_t)(group) << 24 | (uint32_t)(place))

static const char ascii_punctuation[] = "_-,;:!?.'\"()[]{}@*/\\&#%";
static const char ascii_symbols[] = "`^+<=>|~$";

// Acute, grave, breve, circumflex, caron, ring, diaeresis, double acute, tilde and dot, from
// U+0300.
static const char accent_order[] = { 1, 0, 6, 2, 12, 10, 8, 11, 3, 7 };

// Capitals that have no decomposition but sort as accented Latin letters.
static const struct {
    uint16_t capital;
    char letters[3];
} latin_variants[] = { { 0xC6, "AE" }, { 0xD0, "D" }, { 0xD8, "O" }, { 0x110, "D" }, { 0x126, "H" },
    { 0x141, "L" }, { 0x152, "OE" }, { 0x1E9E, "SS" } };

// Returns 0 for what the letter level ignores.
static uint32_t letter_weight(uint32_t capital)
{
    if (capital - 'A' < 26)
        return WEIGHT(GROUP_LETTER, capital);
    if (capital - '0' < 10)
        return WEIGHT(GROUP_DIGIT, capital);
    if (is_space_or_line_terminator(capital))
        return WEIGHT(GROUP_SPACE, capital);
    if (capital > ' ' && capital < 0x7F) {
        const char *found = strchr(ascii_punctuation, (int)capital);
        return found ? WEIGHT(GROUP_PUNCTUATION, found - ascii_punctuation)
                     : WEIGHT(GROUP_SYMBOL, strchr(ascii_symbols, (int)capital) - ascii_symbols);
    }
    switch (unicode_category(capital)) {
    case CATEGORY_CONTROL:
    case CATEGORY_FORMAT:
        return 0;
    case CATEGORY_NONSPACING_MARK:
        return unicode_combining_class(capital) ? 0 : WEIGHT(GROUP_LETTER, capital);
    case CATEGORY_CONNECTOR_PUNCTUATION ... CATEGORY_OPEN_PUNCTUATION:
        return WEIGHT(GROUP_PUNCTUATION, capital);
    case CATEGORY_CURRENCY_SYMBOL ... CATEGORY_OTHER_SYMBOL:
        return WEIGHT(GROUP_SYMBOL, capital);
    case CATEGORY_DECIMAL_NUMBER ... CATEGORY_OTHER_NUMBER:
        return WEIGHT(GROUP_DIGIT, capital);
    default:
        return WEIGHT(GROUP_LETTER, capital);
    }
}

static uint32_t accent_weight(uint32_t mark)
{
    const char *found = mark - 0x300 < 0x10
        ? memchr(accent_order, (int)(mark - 0x300), sizeof(accent_order))
        : NULL;
    return found ? 2 + (uint32_t)(found - accent_order) : mark;
}

static uint32_t base_letters(uint32_t code_point, uint32_t letters[UNICODE_MAX_CASE_EXPANSION])
{
    uint32_t count = unicode_to_upper(code_point, letters);
    for (uint32_t i = 0; letters[0] >= 0x80 && i < COUNT_OF(latin_variants); i++) {
        if (latin_variants[i].capital == letters[0]) {
            letters[0] = (uint32_t)latin_variants[i].letters[0];
            letters[1] = (uint32_t)latin_variants[i].letters[1];
            return letters[1] ? 2 : 1;
        }
    }
    return count;
}

typedef struct WeightReader {
    Text text;
    uint32_t index;
    uint32_t code_point;
    uint32_t letters[UNICODE_MAX_CASE_EXPANSION];
    uint32_t letter_index;
    uint32_t letter_count;
} WeightReader;

static uint32_t reader_weight(const WeightReader *reader, uint32_t letter, Level level)
{
    uint32_t code_point = reader->code_point, weight = letter_weight(letter);
    if (level == LEVEL_LETTERS)
        return weight;
    if (!weight)
        return level == LEVEL_ACCENTS && unicode_combining_class(letter) ? accent_weight(letter)
                                                                         : 0;
    uint32_t lower[UNICODE_MAX_CASE_EXPANSION];
    unicode_to_lower(code_point, lower);
    if (level == LEVEL_CASE)
        return lower[0] == code_point ? 1 : 2;
    return letter < 0x80 && code_point >= 0x80 ? WEIGHT(GROUP_LETTER, lower[0]) : 1;
}

// Returns 0 at the end.
static uint32_t reader_next(WeightReader *reader, Level level)
{
    for (;;) {
        if (reader->letter_index == reader->letter_count) {
            if (reader->index == reader->text.length)
                return 0;
            reader->code_point = text_next_code_point(reader->text, &reader->index);
            reader->letter_count = base_letters(reader->code_point, reader->letters);
            reader->letter_index = 0;
        }
        uint32_t weight = reader_weight(reader, reader->letters[reader->letter_index++], level);
        if (weight)
            return weight;
    }
}

// Returns INT_MIN if it is stopped.
static int collate_decomposed(Text left, Text right, const Supervisor *supervisor)
{
    for (Level level = 0; level < LEVEL_COUNT; level++) {
        WeightReader left_reader = { .text = left }, right_reader = { .text = right };
        uint32_t left_weight, right_weight;
        do {
            if (supervisor_stops(supervisor))
                return INT_MIN;
            left_weight = reader_next(&left_reader, level);
            right_weight = reader_next(&right_reader, level);
        } while (left_weight && left_weight == right_weight);
        if (left_weight != right_weight)
            return left_weight < right_weight ? -1 : 1;
    }
    return text_compare(left, right);
}

// Leaves ASCII where it is, so that the common case allocates nothing.
static bool decompose_into(Text *text, CodeUnitVector *storage, const Supervisor *supervisor)
{
    uint32_t index = 0;
    while (index < text->length && text_at(*text, index) < 0x80)
        index++;
    if (index == text->length)
        return true;
    if (!text_normalize(*text, UNICODE_NFD, storage, supervisor))
        return false;
    *text = text_from_utf16(storage->items, storage->count);
    return true;
}

static uint32_t shared_ascii_length(Text left, Text right)
{
    uint32_t length = 0;
    while (length < MIN(left.length, right.length) && text_at(left, length) < 0x80
        && text_at(left, length) == text_at(right, length))
        length++;
    return length;
}

// In the order of their weights at the letter level, or zero for any other character.
static ALWAYS_INLINE uint32_t alphanumeric_rank(uint32_t unit)
{
    return (unit | 0x20) - 'a' < 26 ? unit | 0x20 : unit - '0' < 10 ? unit : 0;
}

static ALWAYS_INLINE bool try_collate(Text left, Text right, int *order)
{
    enum { MAX_EXAMINED = 256 };
    uint32_t shorter = MIN(left.length, right.length);
    int case_order = 0;
    for (uint32_t index = 0; index < MIN(shorter, MAX_EXAMINED); index++) {
        uint32_t one = text_at(left, index), other = text_at(right, index);
        if (one == other && one < 0x80)
            continue;
        uint32_t rank = alphanumeric_rank(one), other_rank = alphanumeric_rank(other);
        if (!rank || !other_rank)
            return false;
        if (rank != other_rank) {
            *order = rank < other_rank ? -1 : 1;
            return true;
        }
        if (!case_order)
            case_order = one > other ? -1 : 1; // Small letters come first.
    }
    if (shorter > MAX_EXAMINED)
        return false;
    if (left.length == right.length) {
        *order = case_order;
        return true;
    }
    // A control character would weigh nothing.
    *order = left.length < right.length ? -1 : 1;
    return (uint32_t)text_at(*order < 0 ? right : left, shorter) - ' ' < 0x7F - ' ';
}

bool text_try_collate(Text left, Text right, int *order)
{
    if (left.is_wide || right.is_wide)
        return try_collate(left, right, order);
    return try_collate(text_from_latin1(left.latin1, left.length),
        text_from_latin1(right.latin1, right.length), order);
}

bool text_collate(Text left, Text right, int *order, const Supervisor *supervisor)
{
    if (text_try_collate(left, right, order))
        return true;
    // Shared ASCII at the start weighs the same at every level.
    uint32_t start = shared_ascii_length(left, right);
    left = text_slice(left, start, left.length);
    right = text_slice(right, start, right.length);

    CodeUnitVector left_storage = { 0 }, right_storage = { 0 };
    bool succeeded = decompose_into(&left, &left_storage, supervisor)
        && decompose_into(&right, &right_storage, supervisor);
    if (succeeded)
        succeeded = (*order = collate_decomposed(left, right, supervisor)) != INT_MIN;
    vector_release(&left_storage);
    vector_release(&right_storage);
    return succeeded;
}
