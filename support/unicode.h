// What the language needs from Unicode 17: identifiers, case, properties and normal forms.
#pragma once

#include "support/supervisor.h"
#include "support/utf8.h"
#include "support/vector.h"

// Functions that append to these return false when memory runs out. The caller releases the vector.
typedef VECTOR(uint16_t) CodeUnitVector;

// A visitor returns false to stop the walk, which then returns false too. Ranges are inclusive.
typedef bool (*UnicodeRangeVisitor)(void *context, uint32_t first, uint32_t last);
typedef bool (*UnicodeStringVisitor)(void *context, const uint32_t *code_points, uint32_t count);

// Lexical classes

bool unicode_is_id_start(uint32_t code_point);
bool unicode_is_id_continue(uint32_t code_point);

// ECMA-262 #prod-IdentifierStartChar
static inline bool is_identifier_start(uint32_t code_point)
{
    if (LIKELY(code_point < 0x80))
        return (code_point | 0x20) - 'a' < 26 || code_point == '$' || code_point == '_';
    return unicode_is_id_start(code_point);
}

// ECMA-262 #prod-IdentifierPartChar. ID_Continue includes ZWNJ and ZWJ.
static inline bool is_identifier_part(uint32_t code_point)
{
    if (LIKELY(code_point < 0x80))
        return is_identifier_start(code_point) || code_point - '0' < 10;
    return unicode_is_id_continue(code_point);
}

// ECMA-262 #prod-IdentifierName, with no escapes.
static inline bool text_is_identifier_name(Text text)
{
    uint32_t index = 0;
    bool is_name = text.length && is_identifier_start(text_next_code_point(text, &index));
    while (is_name && index < text.length)
        is_name = is_identifier_part(text_next_code_point(text, &index));
    return is_name;
}

static inline bool is_line_terminator(uint32_t code_point)
{
    return code_point == '\n' || code_point == '\r' || (code_point | 1) == 0x2029;
}

// ECMA-262 #prod-WhiteSpace, which leaves out line terminators.
static inline bool is_white_space(uint32_t code_point)
{
    if (LIKELY(code_point < 0xA0))
        return code_point == ' ' || code_point == '\t' || code_point == '\v' || code_point == '\f';
    return code_point == 0xA0 || code_point == 0x1680 || code_point - 0x2000 <= 0xA
        || code_point == 0x202F || code_point == 0x205F || code_point == 0x3000
        || code_point == 0xFEFF;
}

// What \s matches and what trimming removes.
static inline bool is_space_or_line_terminator(uint32_t code_point)
{
    return is_white_space(code_point) || is_line_terminator(code_point);
}

Text text_trim_start(Text text);
Text text_trim_end(Text text);

// Case conversion

#define UNICODE_MAX_CASE_EXPANSION 3

bool unicode_is_cased(uint32_t code_point);
bool unicode_is_case_ignorable(uint32_t code_point);

// The full mappings that need no context. Both return the number of code points written.
uint32_t unicode_to_upper(uint32_t code_point, uint32_t mapped[UNICODE_MAX_CASE_EXPANSION]);
uint32_t unicode_to_lower(uint32_t code_point, uint32_t mapped[UNICODE_MAX_CASE_EXPANSION]);

// Append the whole conversion, final sigma included.
MUST_USE bool text_to_upper_case(Text text, CodeUnitVector *result, const Supervisor *supervisor);
MUST_USE bool text_to_lower_case(Text text, CodeUnitVector *result, const Supervisor *supervisor);

// Writes as many code units as the text has. Returns false if that is not how many it takes, or if
// the text has a surrogate.
bool text_try_convert_case(Text text, bool to_upper, uint16_t *units);

// Case-insensitive matching. is_unicode is true under the u and v flags.

// ECMA-262 #sec-runtime-semantics-canonicalize-ch
uint32_t unicode_canonicalize(uint32_t code_point, bool is_unicode);

#define UNICODE_MAX_CASE_EQUIVALENTS 4

// Writes every character with the same canonical form, starting with itself, and returns their
// number.
uint32_t unicode_case_equivalents(
    uint32_t code_point, bool is_unicode, uint32_t equivalents[UNICODE_MAX_CASE_EQUIVALENTS]);

// Visits the ranges to add to first..last to close it over case. They come in no order and may
// overlap each other and the given range.
bool unicode_visit_case_closure(
    uint32_t first, uint32_t last, bool is_unicode, UnicodeRangeVisitor visit, void *context);

// Regular expression properties

typedef struct UnicodeProperty {
    uint8_t kind;
    uint32_t value;
} UnicodeProperty;

// Looks up \p{name=value}, or \p{value} when the name is empty, by exact spelling.
bool unicode_property_find(Text name, Text value, UnicodeProperty *property);

// Only the v flag allows these, and never negated.
bool unicode_property_is_of_strings(UnicodeProperty property);

// Visits the single code points as ascending ranges that neither touch nor overlap.
bool unicode_property_visit_ranges(
    UnicodeProperty property, UnicodeRangeVisitor visit, void *context);

// Visits the members of two or more code points, once each. An array lasts only for its visit.
bool unicode_property_visit_strings(
    UnicodeProperty property, UnicodeStringVisitor visit, void *context);

// Normalisation and ordering

typedef enum { UNICODE_NFC, UNICODE_NFD, UNICODE_NFKC, UNICODE_NFKD } UnicodeForm;

// The code units that a character becomes before any composition: at most the maximum.
#define UNICODE_MAX_DECOMPOSED_LENGTH 18
uint32_t unicode_decomposed_length(uint32_t code_point, UnicodeForm form);

// A quick test, which may say no to text that is in the form.
bool text_is_plainly_normal(Text text, UnicodeForm form);

// Appends the normal form.
MUST_USE bool text_normalize(
    Text text, UnicodeForm form, CodeUnitVector *result, const Supervisor *supervisor);

// Orders for people, without a locale: by base letters, then accents, then lower before upper case.
// Canonical equivalents are equal. The order is -1, 0 or 1. Returns false when memory runs out or
// the supervisor refuses, as do the conversions above.
MUST_USE bool text_collate(Text left, Text right, int *order, const Supervisor *supervisor);
// Likewise where the texts start with ASCII that settles it. Otherwise returns false.
bool text_try_collate(Text left, Text right, int *order);
