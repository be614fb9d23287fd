// Keeps track of a pattern's groups, their names and the references to them.
#include "frontend/regexp/parser_state.h"

struct PatternNamedReference {
    PatternNamedReference *next;
    Text name;
    RegExpNode *sequence; // Gets a backreference for each group of that name; at most one is set.
    RegExpFlags flags;
};

void pattern_count_groups(PatternParser *parser)
{
    if (parser->total_group_count)
        return;
    parser->total_group_count = 1;
    bool is_in_class = false;
    uint32_t resume = parser->position;
    // Nested classes do no harm: they cannot hold a bare parenthesis.
    for (parser->position = 0; parser->position < parser->source.length;) {
        uint32_t unit = pattern_next(parser);
        if (unit == '\\') {
            parser->position++;
        } else if (unit == '[' || unit == ']') {
            is_in_class = unit == '[';
        } else if (unit == '(' && !is_in_class) {
            bool is_special = pattern_accept(parser, '?');
            bool is_named = is_special && pattern_accept(parser, '<')
                && !pattern_is_one_of(pattern_peek(parser), "=!");
            parser->has_named_groups |= is_named;
            parser->total_group_count += is_named || !is_special;
        }
    }
    parser->position = resume;
}

static uint32_t parse_name_character(PatternParser *parser, bool is_first)
{
    uint32_t character = text_next_code_point(parser->source, &parser->position);
    if (character == '\\'
        && !(pattern_accept(parser, 'u') && pattern_parse_unicode_escape(parser, true, &character)))
        pattern_fail(parser, "invalid Unicode escape");
    if (!(is_first ? is_identifier_start(character) : is_identifier_part(character)))
        pattern_fail(parser, "invalid group name");
    return character;
}

static Text parse_name(PatternParser *parser)
{
    uint32_t spelled_length = 0;
    for (uint32_t unit; (unit = pattern_peek_at(parser, spelled_length)) != '>'; spelled_length++) {
        if (unit == PATTERN_END)
            pattern_fail(parser, "invalid group name");
    }
    uint16_t *units = pattern_allocate(parser, spelled_length * sizeof(uint16_t));
    uint32_t length = 0;
    do {
        uint32_t character = parse_name_character(parser, length == 0);
        length += utf16_encode(units + length, character);
    } while (!pattern_accept(parser, '>'));
    return text_from_utf16(units, length);
}

static RegExpGroupName **find_bucket(PatternParser *parser, Text name)
{
    if (!parser->name_buckets) {
        pattern_count_groups(parser);
        parser->name_bucket_count = MIN(parser->total_group_count, 1 << 20);
        size_t size = parser->name_bucket_count * sizeof(RegExpGroupName *);
        parser->name_buckets = memset(pattern_allocate(parser, size), 0, size);
    }
    // The table's address stands in for a seed.
    uint32_t hash = text_hash(name, (uintptr_t)parser->name_buckets);
    return &parser->name_buckets[hash % parser->name_bucket_count];
}

static RegExpGroupName *find_in_chain(RegExpGroupName *entry, Text name)
{
    while (entry && !text_equals(entry->name, name))
        entry = entry->next_in_bucket;
    return entry;
}

static bool is_in_earlier_alternative(const PatternParser *parser, uint32_t group)
{
    const PatternDisjunction *disjunction = parser->disjunction;
    while (group < disjunction->first_group)
        disjunction = disjunction->outer;
    return group < disjunction->first_group_of_alternative;
}

void pattern_parse_group_name(PatternParser *parser, uint32_t group)
{
    Text name = parse_name(parser);
    RegExpGroupName **bucket = find_bucket(parser, name);
    // A group that excludes the latest of its namesakes excludes all that the latest does.
    RegExpGroupName *latest = find_in_chain(*bucket, name);
    if (latest && !is_in_earlier_alternative(parser, latest->group))
        pattern_fail(parser, "duplicate group name");
    RegExpGroupName *entry = pattern_allocate(parser, sizeof(RegExpGroupName));
    *entry = (RegExpGroupName) { .name = name, .group = group, .next_in_bucket = *bucket };
    *bucket = *parser->next_name = entry;
    parser->next_name = &entry->next;
}

RegExpNode *pattern_parse_named_reference(PatternParser *parser)
{
    Text name = parse_name(parser);
    RegExpNode *sequence = pattern_new_node(parser, REGEXP_NODE_SEQUENCE);
    sequence->may_consume = true;
    PatternNamedReference *reference = pattern_allocate(parser, sizeof(PatternNamedReference));
    *reference
        = (PatternNamedReference) { parser->named_references, name, sequence, parser->flags };
    parser->named_references = reference;
    return sequence;
}

void pattern_resolve_references(PatternParser *parser)
{
    if (parser->highest_reference >= parser->pattern->group_count)
        pattern_fail(parser, "reference to a group that does not exist");
    for (PatternNamedReference *use = parser->named_references; use; use = use->next) {
        RegExpGroupName *entry = find_in_chain(*find_bucket(parser, use->name), use->name);
        if (!entry)
            pattern_fail(parser, "reference to a group name that does not exist");
        parser->flags = use->flags;
        for (; entry; entry = find_in_chain(entry->next_in_bucket, use->name))
            pattern_append_child(use->sequence, pattern_new_backreference(parser, entry->group));
    }
}
