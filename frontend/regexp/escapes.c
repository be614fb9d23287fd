// Parses the escapes that stand for one character.
#include "frontend/regexp/parser_state.h"

static int hex_value(uint32_t unit)
{
    if (pattern_is_digit(unit))
        return (int)unit - '0';
    return (unit | 0x20) - 'a' < 6 ? (int)(unit | 0x20) - 'a' + 10 : -1;
}

static bool peek_hex(const PatternParser *parser, uint32_t offset, uint32_t count, uint32_t *value)
{
    *value = 0;
    for (uint32_t i = 0; i < count; i++) {
        int digit = hex_value(pattern_peek_at(parser, offset + i));
        if (digit < 0)
            return false;
        *value = *value * 16 + (uint32_t)digit;
    }
    return true;
}

static bool parse_braced_code_point(PatternParser *parser, uint32_t *code_point)
{
    uint32_t offset = 1;
    *code_point = 0;
    for (uint32_t digit; peek_hex(parser, offset, 1, &digit); offset++) {
        *code_point = *code_point * 16 + digit;
        if (*code_point > MAX_CODE_POINT)
            return false;
    }
    if (offset == 1 || pattern_peek_at(parser, offset) != '}')
        return false;
    parser->position += offset + 1;
    return true;
}

bool pattern_parse_unicode_escape(PatternParser *parser, bool is_unicode, uint32_t *code_point)
{
    if (is_unicode && pattern_peek(parser) == '{')
        return parse_braced_code_point(parser, code_point);
    if (!peek_hex(parser, 0, 4, code_point))
        return false;
    parser->position += 4;
    uint32_t trail;
    if (is_unicode && is_lead_surrogate(*code_point) && pattern_peek(parser) == '\\'
        && pattern_peek_at(parser, 1) == 'u' && peek_hex(parser, 2, 4, &trail)
        && is_trail_surrogate(trail)) {
        parser->position += 6;
        *code_point = surrogates_combine(*code_point, trail);
    }
    return true;
}

// Outside Unicode mode, Annex B lets a malformed escape stand for something.
static uint32_t tolerate(PatternParser *parser, uint32_t character, const char *error)
{
    if (parser->is_unicode)
        pattern_fail(parser, error);
    return character;
}

static uint32_t parse_control_escape(PatternParser *parser, bool is_in_class)
{
    uint32_t letter = pattern_peek(parser);
    if ((letter | 0x20) - 'a' < 26
        || (is_in_class && !parser->is_unicode && (pattern_is_digit(letter) || letter == '_'))) {
        parser->position++;
        return letter % 32;
    }
    parser->position--; // The `c` is a character of its own.
    return tolerate(parser, '\\', "invalid control escape");
}

static uint32_t parse_octal_escape(PatternParser *parser, uint32_t value)
{
    if (value == 0 && !pattern_is_digit(pattern_peek(parser)))
        return 0;
    for (int digits = 1; digits < 3 && value < 040 && pattern_peek(parser) - '0' < 8; digits++)
        value = value * 8 + pattern_next(parser) - '0';
    return tolerate(parser, value, "invalid decimal escape");
}

static uint32_t check_identity_escape(PatternParser *parser, uint32_t character, bool is_in_class)
{
    if (pattern_is_one_of(character, "^$\\.*+?()[]{}|/") || (is_in_class && character == '-'))
        return character;
    if (is_in_class && (parser->flags & REGEXP_UNICODE_SETS)
        && pattern_is_one_of(character, "&!#%,:;<=>@`~"))
        return character;
    if (character == 'k') {
        pattern_count_groups(parser);
        if (parser->has_named_groups)
            pattern_fail(parser, "invalid escape");
    }
    return tolerate(parser, character, "invalid escape");
}

uint32_t pattern_parse_character_escape(PatternParser *parser, bool is_in_class)
{
    if (pattern_peek(parser) == PATTERN_END)
        pattern_fail(parser, "\\ at end of pattern");
    uint32_t value;
    uint32_t character = pattern_next(parser);
    switch (character) {
    case 'b': // Only a class gets here with it.
        return '\b';
    case 'f':
        return '\f';
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    case 'v':
        return '\v';
    case 'c':
        return parse_control_escape(parser, is_in_class);
    case '0' ... '7':
        return parse_octal_escape(parser, character - '0');
    case 'x':
        if (!peek_hex(parser, 0, 2, &value))
            return tolerate(parser, character, "invalid hexadecimal escape");
        parser->position += 2;
        return value;
    case 'u':
        if (!pattern_parse_unicode_escape(parser, parser->is_unicode, &value))
            return tolerate(parser, character, "invalid Unicode escape");
        return value;
    default:
        return check_identity_escape(parser, character, is_in_class);
    }
}
