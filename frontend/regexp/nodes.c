// Makes the nodes of a pattern's tree.
#include "frontend/regexp/parser_state.h"

enum { MAX_TREE_BYTES = 256 << 20 };

void pattern_check_limits(PatternParser *parser)
{
    if (stack_is_exhausted(parser->stack_limit))
        pattern_fail(parser, regexp_error_too_deep);
    if (parser->pool.is_out_of_memory)
        pattern_fail(parser, regexp_error_out_of_memory);
    if (parser->pool.arena->reserved_bytes > MAX_TREE_BYTES)
        pattern_fail(parser, regexp_error_too_large);
}

void *pattern_allocate(PatternParser *parser, size_t size)
{
    void *block = arena_allocate(parser->pool.arena, size);
    parser->pool.is_out_of_memory |= !block;
    pattern_check_limits(parser);
    return block;
}

RegExpNode *pattern_new_node(PatternParser *parser, RegExpNodeKind kind)
{
    RegExpNode *node = pattern_allocate(parser, sizeof(RegExpNode));
    *node = (RegExpNode) { .kind = kind };
    return node;
}

static RegExpNode *new_exact_character(PatternParser *parser, uint32_t character)
{
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_CHARACTER);
    node->character = character;
    node->min_length = utf16_length_of(character);
    node->may_consume = true;
    return node;
}

RegExpNode *pattern_new_set(PatternParser *parser, CharacterSet set)
{
    if (set.count == 1 && set.ranges[0].end - set.ranges[0].start == 1
        && (parser->is_unicode || set.ranges[0].start <= 0xFFFF))
        return new_exact_character(parser, set.ranges[0].start);
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_SET);
    node->set = set;
    node->min_length = 1;
    node->may_consume = true;
    return node;
}

RegExpNode *pattern_new_character(PatternParser *parser, uint32_t character)
{
    if (!(parser->flags & REGEXP_IGNORE_CASE) || parser->checks_only)
        return new_exact_character(parser, character);
    uint32_t equivalents[UNICODE_MAX_CASE_EQUIVALENTS];
    uint32_t count = unicode_case_equivalents(character, parser->is_unicode, equivalents);
    CharacterSetBuilder builder = { .pool = &parser->pool };
    for (uint32_t i = 0; i < count; i++)
        character_set_add_range(&builder, equivalents[i], equivalents[i]);
    RegExpNode *node = pattern_new_set(parser, character_set_finish(&builder));
    node->ignores_case = true;
    return node;
}

RegExpNode *pattern_new_backreference(PatternParser *parser, uint32_t group)
{
    RegExpNode *node = pattern_new_node(parser, REGEXP_NODE_BACKREFERENCE);
    node->group = group;
    node->may_consume = true;
    node->ignores_case = parser->flags & REGEXP_IGNORE_CASE;
    parser->pattern->has_backreferences = true;
    parser->highest_reference = MAX(parser->highest_reference, group);
    return node;
}

static uint32_t saturate(uint64_t length)
{
    return (uint32_t)MIN(length, REGEXP_UNBOUNDED);
}

static void inherit_from_child(RegExpNode *parent, const RegExpNode *child)
{
    bool is_optional = false;
    switch (parent->kind) {
    case REGEXP_NODE_ALTERNATION:
        if (!parent->first_child || child->min_length < parent->min_length)
            parent->min_length = child->min_length;
        is_optional = true;
        break;
    case REGEXP_NODE_REPEAT:
        parent->min_length = saturate((uint64_t)child->min_length * parent->repeat.min);
        is_optional = parent->repeat.min == 0;
        break;
    case REGEXP_NODE_LOOKAROUND:
        is_optional = parent->is_negated;
        break;
    default:
        parent->min_length = saturate((uint64_t)parent->min_length + child->min_length);
    }
    parent->may_consume |= child->may_consume && parent->kind != REGEXP_NODE_LOOKAROUND;
    parent->has_groups |= child->has_groups || parent->kind == REGEXP_NODE_GROUP;
    parent->has_optional_groups |= is_optional ? child->has_groups : child->has_optional_groups;
}

void pattern_append_child(RegExpNode *parent, RegExpNode *child)
{
    inherit_from_child(parent, child);
    child->previous = parent->last_child;
    child->next = NULL;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
}

static bool has_only_single_characters(const RegExpNode *alternation)
{
    for (const RegExpNode *node = alternation->first_child; node; node = node->next) {
        if (node->kind != REGEXP_NODE_CHARACTER && node->kind != REGEXP_NODE_SET)
            return false;
    }
    return true;
}

RegExpNode *pattern_simplify(PatternParser *parser, RegExpNode *node)
{
    if (node->first_child && node->first_child == node->last_child)
        return node->first_child;
    if (node->kind != REGEXP_NODE_ALTERNATION || !has_only_single_characters(node))
        return node;
    // As a set, `(?:.|\n)*` becomes a run, which leaves no choice behind for each character.
    CharacterSetBuilder builder = { .pool = &parser->pool };
    for (const RegExpNode *child = node->first_child; child; child = child->next) {
        if (child->kind == REGEXP_NODE_SET)
            character_set_add_all(&builder, child->set);
        else
            character_set_add_range(&builder, child->character, child->character);
    }
    return pattern_new_set(parser, character_set_finish(&builder));
}
