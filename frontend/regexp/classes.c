// Parses character classes and the escapes that stand for one.
#include "frontend/regexp/class_value.h"

#define SET_OF(ranges) ((CharacterSet) { ranges, COUNT_OF(ranges) })

static const CharacterRange digits[] = { { '0', '9' + 1 } };
static const CharacterRange word_characters[]
    = { { '0', '9' + 1 }, { 'A', 'Z' + 1 }, { '_', '_' + 1 }, { 'a', 'z' + 1 } };
static const CharacterRange spaces[] = { { '\t', '\r' + 1 }, { ' ', ' ' + 1 }, { 0xA0, 0xA1 },
    { 0x1680, 0x1681 }, { 0x2000, 0x200B }, { 0x2028, 0x202A }, { 0x202F, 0x2030 },
    { 0x205F, 0x2060 }, { 0x3000, 0x3001 }, { 0xFEFF, 0xFF00 } };
static const CharacterRange everything[] = { { 0, MAX_CODE_POINT + 1 } };
static const CharacterRange all_but_line_terminators[]
    = { { 0, '\n' }, { '\n' + 1, '\r' }, { '\r' + 1, 0x2028 }, { 0x202A, MAX_CODE_POINT + 1 } };

// One operand of a class. Only a lone character can be the end of a range.
typedef struct ClassAtom {
    bool is_character;
    uint32_t character;
    ClassValue value;
} ClassAtom;

RegExpNode *pattern_new_dot(PatternParser *parser)
{
    return pattern_new_set(parser,
        parser->flags & REGEXP_DOT_ALL ? SET_OF(everything) : SET_OF(all_but_line_terminators));
}

// Class escapes

static ClassValue close_over_case(PatternParser *parser, ClassValue value)
{
    if ((parser->flags & REGEXP_IGNORE_CASE) && parser->is_unicode && !parser->checks_only)
        value.characters = character_set_close_over_case(&parser->pool, value.characters, true);
    return value;
}

static Text parse_property_word(PatternParser *parser)
{
    uint32_t start = parser->position;
    while (pattern_peek(parser) < 0x80 && is_identifier_part(pattern_peek(parser)))
        parser->position++;
    if (parser->position == start)
        pattern_fail(parser, "invalid property name");
    return text_slice(parser->source, start, parser->position);
}

static UnicodeProperty parse_property_name(PatternParser *parser)
{
    if (!pattern_accept(parser, '{'))
        pattern_fail(parser, "invalid property name");
    Text name = TEXT_LITERAL(""), value = parse_property_word(parser);
    if (pattern_accept(parser, '=')) {
        name = value;
        value = parse_property_word(parser);
    }
    UnicodeProperty property;
    if (!pattern_accept(parser, '}') || !unicode_property_find(name, value, &property))
        pattern_fail(parser, "invalid property name");
    return property;
}

static ClassValue parse_property(PatternParser *parser, bool is_negated)
{
    UnicodeProperty property = parse_property_name(parser);
    bool has_sets = parser->flags & REGEXP_UNICODE_SETS;
    ClassUnion members = class_union_start(parser);
    members.may_contain_strings = unicode_property_is_of_strings(property);
    if (members.may_contain_strings && !has_sets)
        pattern_fail(parser, "a property of strings needs the v flag");
    if (!parser->checks_only) {
        unicode_property_visit_ranges(property, character_set_add_range, &members.characters);
        if (members.may_contain_strings)
            unicode_property_visit_strings(property, class_union_add_string, &members);
    }
    ClassValue value = class_union_finish(&members);
    if (!is_negated)
        return close_over_case(parser, value);
    // The two Unicode flags disagree about which comes first.
    return has_sets ? class_value_invert(parser, close_over_case(parser, value))
                    : close_over_case(parser, class_value_invert(parser, value));
}

static bool parse_class_escape(PatternParser *parser, ClassValue *value)
{
    uint32_t letter = pattern_peek(parser);
    if (!pattern_is_one_of(letter, parser->is_unicode ? "dDsSwWpP" : "dDsSwW"))
        return false;
    parser->position++;
    bool is_negated = letter < 'a';
    switch (letter | 0x20) {
    case 'p':
        *value = parse_property(parser, is_negated);
        return true;
    case 'd':
        *value = (ClassValue) { .characters = SET_OF(digits) };
        break;
    case 's':
        *value = (ClassValue) { .characters = SET_OF(spaces) };
        break;
    default:
        *value = close_over_case(parser, (ClassValue) { .characters = SET_OF(word_characters) });
    }
    if (is_negated)
        *value = class_value_invert(parser, *value);
    return true;
}

RegExpNode *pattern_parse_class_escape(PatternParser *parser)
{
    ClassValue value;
    return parse_class_escape(parser, &value) ? class_value_to_node(parser, value) : NULL;
}

// Operands

static ClassValue parse_class(PatternParser *parser);

static uint32_t parse_class_character(PatternParser *parser)
{
    uint32_t unit = pattern_peek(parser);
    if (unit == PATTERN_END)
        pattern_fail(parser, "unterminated character class");
    if (pattern_accept(parser, '\\'))
        return pattern_parse_character_escape(parser, true);
    if (parser->flags & REGEXP_UNICODE_SETS) {
        if (pattern_is_one_of(unit, "()[]{}/-|"))
            pattern_fail(parser, "character must be escaped in a class with the v flag");
        if (unit == pattern_peek_at(parser, 1) && pattern_is_one_of(unit, "&!#$%*+,.:;<=>?@^`~"))
            pattern_fail(parser, "invalid set operation in character class");
    }
    return pattern_next(parser);
}

// The inside of `\q{one|two}`.
static ClassValue parse_string_disjunction(PatternParser *parser)
{
    ClassUnion members = class_union_start(parser);
    do {
        uint32_t start = parser->position, length = 0;
        for (; !pattern_is_one_of(pattern_peek(parser), "|}"); length++)
            parse_class_character(parser);
        uint32_t *code_points = pattern_allocate(parser, length * sizeof(uint32_t));
        parser->position = start;
        for (uint32_t i = 0; i < length; i++)
            code_points[i] = parse_class_character(parser);
        class_union_add_string(&members, code_points, length);
    } while (pattern_next(parser) == '|');
    return class_union_finish(&members);
}

static ClassAtom parse_class_atom(PatternParser *parser)
{
    if (supervisor_stops(parser->pool.arena->supervisor))
        pattern_fail(parser, regexp_error_out_of_memory);
    bool has_sets = parser->flags & REGEXP_UNICODE_SETS;
    if (has_sets && pattern_accept(parser, '['))
        return (ClassAtom) { .value = parse_class(parser) };
    uint32_t start = parser->position;
    if (pattern_accept(parser, '\\')) {
        ClassValue value;
        if (parse_class_escape(parser, &value))
            return (ClassAtom) { .value = value };
        if (has_sets && pattern_accept(parser, 'q') && pattern_accept(parser, '{'))
            return (ClassAtom) { .value = parse_string_disjunction(parser) };
        parser->position = start;
    }
    return (ClassAtom) { .is_character = true, .character = parse_class_character(parser) };
}

static void add_atom(ClassUnion *members, ClassAtom atom)
{
    if (atom.is_character)
        class_union_add_range(members, atom.character, atom.character);
    else
        class_union_add_value(members, atom.value);
}

static ClassValue atom_to_value(PatternParser *parser, ClassAtom atom)
{
    if (!atom.is_character)
        return atom.value;
    ClassUnion members = class_union_start(parser);
    add_atom(&members, atom);
    return class_union_finish(&members);
}

// Contents

static void add_range(ClassUnion *members, ClassAtom first, ClassAtom last)
{
    if (first.is_character && last.is_character) {
        if (first.character > last.character)
            pattern_fail(members->parser, "range out of order in character class");
        class_union_add_range(members, first.character, last.character);
        return;
    }
    if (members->parser->is_unicode)
        pattern_fail(members->parser, "invalid range in character class");
    add_atom(members, first);
    class_union_add_range(members, '-', '-');
    add_atom(members, last);
}

static ClassValue parse_union(PatternParser *parser, ClassAtom atom)
{
    ClassUnion members = class_union_start(parser);
    for (;; atom = parse_class_atom(parser)) {
        if (pattern_peek(parser) == '-' && pattern_peek_at(parser, 1) != ']') {
            parser->position++;
            add_range(&members, atom, parse_class_atom(parser));
        } else {
            add_atom(&members, atom);
        }
        if (pattern_accept(parser, ']'))
            return class_union_finish(&members);
    }
}

static ClassValue parse_operation(PatternParser *parser, ClassValue value, uint32_t sign)
{
    while (!pattern_accept(parser, ']')) {
        if (pattern_peek(parser) != sign || pattern_peek_at(parser, 1) != sign
            || pattern_peek_at(parser, 2) == sign)
            pattern_fail(parser, "invalid set operation in character class");
        parser->position += 2;
        ClassValue operand = atom_to_value(parser, parse_class_atom(parser));
        value = sign == '&' ? class_value_intersect(parser, value, operand)
                            : class_value_subtract(parser, value, operand);
        pattern_check_limits(parser);
    }
    return value;
}

static ClassValue parse_contents(PatternParser *parser)
{
    if (pattern_accept(parser, ']'))
        return (ClassValue) { 0 };
    ClassAtom first = parse_class_atom(parser);
    uint32_t sign = pattern_peek(parser);
    if ((parser->flags & REGEXP_UNICODE_SETS) && pattern_is_one_of(sign, "&-")
        && pattern_peek_at(parser, 1) == sign)
        return parse_operation(parser, atom_to_value(parser, first), sign);
    return parse_union(parser, first);
}

static ClassValue parse_class(PatternParser *parser)
{
    pattern_check_limits(parser);
    bool is_negated = pattern_accept(parser, '^');
    ClassValue value = parse_contents(parser);
    return is_negated ? class_value_invert(parser, value) : value;
}

RegExpNode *pattern_parse_class(PatternParser *parser)
{
    return class_value_to_node(parser, parse_class(parser));
}
