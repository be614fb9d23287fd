// Parses the structure of a pattern: alternatives, groups, assertions and quantifiers.
#include "frontend/regexp/parser_state.h"

const char regexp_error_out_of_memory[] = "out of memory";
const char regexp_error_too_deep[] = "pattern is nested too deeply";
const char regexp_error_too_large[] = "pattern is too large";

static RegExpNode *parse_disjunction(PatternParser *parser);

// Quantifiers

// A double still orders numbers that are too large to count to.
static bool parse_decimal(PatternParser *parser, double *value)
{
    if (!pattern_is_digit(pattern_peek(parser)))
        return false;
    for (*value = 0; pattern_is_digit(pattern_peek(parser));)
        *value = *value * 10 + (pattern_next(parser) - '0');
    return true;
}

static uint32_t saturate(double count)
{
    return count < REGEXP_UNBOUNDED ? (uint32_t)count : REGEXP_UNBOUNDED;
}

static bool parse_braced_counts(PatternParser *parser, uint32_t *min, uint32_t *max)
{
    double low, high = __builtin_inf();
    if (!parse_decimal(parser, &low))
        return false;
    if (pattern_accept(parser, ','))
        parse_decimal(parser, &high);
    else
        high = low;
    if (!pattern_accept(parser, '}'))
        return false;
    if (low > high)
        pattern_fail(parser, "numbers out of order in {} quantifier");
    *min = saturate(low);
    *max = saturate(high);
    return true;
}

static bool parse_counts(PatternParser *parser, uint32_t *min, uint32_t *max)
{
    uint32_t start = parser->position;
    uint32_t sign = pattern_peek(parser);
    if (sign == '*' || sign == '+' || sign == '?') {
        parser->position++;
        *min = sign == '+';
        *max = sign == '?' ? 1 : REGEXP_UNBOUNDED;
        return true;
    }
    if (pattern_accept(parser, '{') && parse_braced_counts(parser, min, max))
        return true;
    parser->position = start;
    return false;
}

static RegExpNode *parse_quantifier(PatternParser *parser, RegExpNode *atom, uint32_t first_group)
{
    uint32_t min, max;
    if (!parse_counts(parser, &min, &max))
        return atom;
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_REPEAT);
    node->is_lazy = pattern_accept(parser, '?');
    node->repeat.min = min;
    node->repeat.max = max;
    node->repeat.first_group = first_group;
    node->repeat.group_count = parser->pattern->group_count - first_group;
    pattern_append_child(node, atom);
    return node;
}

// Groups

static RegExpNode *parse_group_body(PatternParser *parser)
{
    RegExpNode *body = parse_disjunction(parser);
    if (!pattern_accept(parser, ')'))
        pattern_fail(parser, "unterminated group");
    return body;
}

static RegExpFlags parse_modifiers(PatternParser *parser, RegExpFlags already_named)
{
    RegExpFlags flags = 0;
    while (pattern_is_one_of(pattern_peek(parser), "ims")) {
        RegExpFlags flag = regexp_flag_from_letter(pattern_next(parser));
        if (flag & (flags | already_named))
            pattern_fail(parser, "repeated flag in modifiers");
        flags |= flag;
    }
    return flags;
}

// `(?:` is the case without any modifier.
static RegExpNode *parse_modified_group(PatternParser *parser)
{
    RegExpFlags added = parse_modifiers(parser, 0);
    bool has_minus = pattern_accept(parser, '-');
    RegExpFlags removed = has_minus ? parse_modifiers(parser, added) : 0;
    if (!pattern_accept(parser, ':') || (has_minus && !(added | removed)))
        pattern_fail(parser, "invalid group");
    RegExpFlags outer = parser->flags;
    parser->flags = (outer | added) & ~removed;
    RegExpNode *body = parse_group_body(parser);
    parser->flags = outer;
    return body;
}

static RegExpNode *parse_group(PatternParser *parser)
{
    bool is_special = pattern_accept(parser, '?');
    if (is_special && !pattern_accept(parser, '<'))
        return parse_modified_group(parser);
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_GROUP);
    node->group = parser->pattern->group_count++;
    if (is_special)
        pattern_parse_group_name(parser, node->group);
    pattern_append_child(node, parse_group_body(parser));
    return node;
}

// Assertions

static RegExpNode *parse_lookaround(PatternParser *parser)
{
    bool is_behind = pattern_peek_at(parser, 2) == '<';
    uint32_t sign = pattern_peek_at(parser, 2 + is_behind);
    if (pattern_peek_at(parser, 1) != '?' || (sign != '=' && sign != '!'))
        return NULL;
    parser->position += 3 + is_behind;
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_LOOKAROUND);
    node->is_behind = is_behind;
    node->is_negated = sign == '!';
    pattern_append_child(node, parse_group_body(parser));
    return node;
}

static RegExpNode *parse_word_boundary(PatternParser *parser)
{
    uint32_t letter = pattern_peek_at(parser, 1);
    if (letter != 'b' && letter != 'B')
        return NULL;
    parser->position += 2;
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_WORD_BOUNDARY);
    node->is_negated = letter == 'B';
    node->ignores_case = parser->flags & REGEXP_IGNORE_CASE;
    return node;
}

// Returns NULL, without moving, if no assertion is next.
static RegExpNode *parse_assertion(PatternParser *parser)
{
    bool per_line = parser->flags & REGEXP_MULTILINE;
    if (pattern_accept(parser, '^'))
        return pattern_new_node(
            parser, per_line ? REGEXP_NODE_LINE_START : REGEXP_NODE_INPUT_START);
    if (pattern_accept(parser, '$'))
        return pattern_new_node(parser, per_line ? REGEXP_NODE_LINE_END : REGEXP_NODE_INPUT_END);
    if (pattern_peek(parser) == '\\')
        return parse_word_boundary(parser);
    return pattern_peek(parser) == '(' ? parse_lookaround(parser) : NULL;
}

// Atoms

// Under Annex B, digits that name no group are some other escape, and so is \k without names.
static RegExpNode *parse_backreference(PatternParser *parser)
{
    uint32_t start = parser->position;
    double group;
    if (pattern_peek(parser) != '0' && parse_decimal(parser, &group)) {
        pattern_count_groups(parser);
        if (parser->is_unicode || group < parser->total_group_count)
            return pattern_new_backreference(parser, saturate(group));
    } else if (pattern_accept(parser, 'k')) {
        pattern_count_groups(parser);
        if ((parser->is_unicode || parser->has_named_groups) && pattern_accept(parser, '<'))
            return pattern_parse_named_reference(parser);
    }
    parser->position = start;
    return NULL;
}

static RegExpNode *parse_atom_escape(PatternParser *parser)
{
    RegExpNode *node = parse_backreference(parser);
    if (!node)
        node = pattern_parse_class_escape(parser);
    if (!node)
        node = pattern_new_character(parser, pattern_parse_character_escape(parser, false));
    return node;
}

static RegExpNode *parse_atom(PatternParser *parser)
{
    uint32_t min, max;
    if (parse_counts(parser, &min, &max))
        pattern_fail(parser, "nothing to repeat");
    uint32_t character = pattern_next(parser);
    switch (character) {
    case '.':
        return pattern_new_dot(parser);
    case '(':
        return parse_group(parser);
    case '[':
        return pattern_parse_class(parser);
    case '\\':
        return parse_atom_escape(parser);
    case '{':
    case '}':
    case ']':
        if (parser->is_unicode)
            pattern_fail(parser, "lone bracket must be escaped");
        FALLTHROUGH;
    default:
        return pattern_new_character(parser, character);
    }
}

// Structure

static RegExpNode *parse_term(PatternParser *parser)
{
    uint32_t first_group = parser->pattern->group_count;
    RegExpNode *node = parse_assertion(parser);
    // Annex B lets a lookahead repeat.
    if (node && (node->kind != REGEXP_NODE_LOOKAROUND || node->is_behind || parser->is_unicode))
        return node;
    return parse_quantifier(parser, node ? node : parse_atom(parser), first_group);
}

static RegExpNode *parse_alternative(PatternParser *parser)
{
    RegExpNode *sequence = pattern_new_node(parser, REGEXP_NODE_SEQUENCE);
    for (uint32_t unit; (unit = pattern_peek(parser)) != PATTERN_END && unit != '|' && unit != ')';)
        pattern_append_child(sequence, parse_term(parser));
    return pattern_simplify(parser, sequence);
}

static RegExpNode *parse_disjunction(PatternParser *parser)
{
    PatternDisjunction *disjunction = pattern_allocate(parser, sizeof(PatternDisjunction));
    disjunction->outer = parser->disjunction;
    disjunction->first_group = parser->pattern->group_count;
    parser->disjunction = disjunction;
    RegExpNode *alternation = pattern_new_node(parser, REGEXP_NODE_ALTERNATION);
    do {
        disjunction->first_group_of_alternative = parser->pattern->group_count;
        pattern_append_child(alternation, parse_alternative(parser));
    } while (pattern_accept(parser, '|'));
    parser->disjunction = disjunction->outer;
    return pattern_simplify(parser, alternation);
}

static NEVER_INLINE const char *parse_pattern(PatternParser *parser)
{
    if (setjmp(parser->on_error))
        return parser->error;
    parser->pattern->root = parse_disjunction(parser);
    if (pattern_peek(parser) != PATTERN_END)
        pattern_fail(parser, "unmatched ')'");
    pattern_resolve_references(parser);
    pattern_check_limits(parser);
    return NULL;
}

static void parser_initialize(PatternParser *parser, Arena *arena, Text source, RegExpFlags flags,
    uintptr_t stack_limit, RegExpPattern *pattern)
{
    *pattern = (RegExpPattern) { .group_count = 1, .flags = flags };
    *parser = (PatternParser) {
        .source = source,
        .flags = flags,
        .is_unicode = flags & REGEXP_EITHER_UNICODE,
        .pool = { .arena = arena },
        .stack_limit = stack_limit,
        .pattern = pattern,
        .next_name = &pattern->names,
    };
}

const char *regexp_parse(
    Arena *arena, Text source, RegExpFlags flags, uintptr_t stack_limit, RegExpPattern *pattern)
{
    PatternParser parser;
    parser_initialize(&parser, arena, source, flags, stack_limit, pattern);
    return parse_pattern(&parser);
}

const char *regexp_check_syntax(
    Text source, RegExpFlags flags, uintptr_t stack_limit, const Supervisor *supervisor)
{
    Arena arena = { .supervisor = supervisor };
    RegExpPattern pattern;
    PatternParser parser;
    parser_initialize(&parser, &arena, source, flags, stack_limit, &pattern);
    parser.checks_only = true;
    const char *error = parse_pattern(&parser);
    arena_release(&arena);
    return error;
}
