// Combines the values of classes and turns them into nodes.
#include "frontend/regexp/class_value.h"

void class_union_add_range(ClassUnion *members, uint32_t first, uint32_t last)
{
    PatternParser *parser = members->parser;
    if (parser->checks_only)
        return;
    character_set_add_range(&members->characters, first, last);
    if (parser->flags & REGEXP_IGNORE_CASE) {
        unicode_visit_case_closure(
            first, last, parser->is_unicode, character_set_add_range, &members->characters);
    }
}

bool class_union_add_string(void *context, const uint32_t *code_points, uint32_t length)
{
    ClassUnion *members = context;
    PatternParser *parser = members->parser;
    if (length == 1) {
        class_union_add_range(members, code_points[0], code_points[0]);
        return true;
    }
    ClassString *string
        = arena_allocate(parser->pool.arena, sizeof(ClassString) + length * sizeof(uint32_t));
    if (!string) {
        parser->pool.is_out_of_memory = true;
        return false;
    }
    *string = (ClassString) { members->strings, length };
    for (uint32_t i = 0; i < length; i++) {
        string->code_points[i] = parser->flags & REGEXP_IGNORE_CASE
            ? unicode_canonicalize(code_points[i], true)
            : code_points[i];
    }
    members->strings = string;
    members->may_contain_strings = true;
    return true;
}

void class_union_add_value(ClassUnion *members, ClassValue value)
{
    character_set_add_all(&members->characters, value.characters);
    while (value.strings) {
        ClassString *string = value.strings;
        value.strings = string->next;
        string->next = members->strings;
        members->strings = string;
    }
    members->may_contain_strings |= value.may_contain_strings;
}

// Longer strings come first, which is the order in which they are to be tried.
static int compare_strings(const ClassString *left, const ClassString *right)
{
    if (left->length != right->length)
        return left->length > right->length ? -1 : 1;
    return memcmp(left->code_points, right->code_points, left->length * sizeof(uint32_t));
}

static int compare_string_pointers(const void *left, const void *right)
{
    return compare_strings(*(ClassString *const *)left, *(ClassString *const *)right);
}

static ClassString *sort_without_duplicates(PatternParser *parser, ClassString *strings)
{
    if (!strings)
        return NULL;
    size_t count = 0;
    for (ClassString *string = strings; string; string = string->next)
        count++;
    ClassString **sorted = pattern_allocate(parser, count * sizeof(ClassString *));
    for (size_t i = 0; strings; strings = strings->next)
        sorted[i++] = strings;
    qsort(sorted, count, sizeof(ClassString *), compare_string_pointers);
    while (count--) {
        if (!strings || compare_strings(sorted[count], strings)) {
            sorted[count]->next = strings;
            strings = sorted[count];
        }
    }
    return strings;
}

ClassValue class_union_finish(ClassUnion *members)
{
    pattern_check_limits(members->parser);
    return (ClassValue) { character_set_finish(&members->characters),
        sort_without_duplicates(members->parser, members->strings), members->may_contain_strings };
}

// Keeps those of the strings whose presence among the others is as wanted.
static ClassString *filter_strings(ClassString *strings, const ClassString *others, bool wanted)
{
    for (ClassString **link = &strings; *link;) {
        while (others && compare_strings(others, *link) < 0)
            others = others->next;
        if ((others && !compare_strings(others, *link)) == wanted)
            link = &(*link)->next;
        else
            *link = (*link)->next;
    }
    return strings;
}

ClassValue class_value_invert(PatternParser *parser, ClassValue value)
{
    if (value.may_contain_strings)
        pattern_fail(parser, "negated class may contain strings");
    return (ClassValue) { .characters = character_set_invert(&parser->pool, value.characters) };
}

ClassValue class_value_intersect(PatternParser *parser, ClassValue left, ClassValue right)
{
    return (ClassValue) { character_set_intersect(&parser->pool, left.characters, right.characters),
        filter_strings(left.strings, right.strings, true),
        left.may_contain_strings && right.may_contain_strings };
}

ClassValue class_value_subtract(PatternParser *parser, ClassValue left, ClassValue right)
{
    CharacterSet allowed = character_set_invert(&parser->pool, right.characters);
    return (ClassValue) { character_set_intersect(&parser->pool, left.characters, allowed),
        filter_strings(left.strings, right.strings, false), left.may_contain_strings };
}

static RegExpNode *string_to_node(PatternParser *parser, const ClassString *string)
{
    RegExpNode *sequence = pattern_new_node(parser, REGEXP_NODE_SEQUENCE);
    for (uint32_t i = 0; i < string->length; i++)
        pattern_append_child(sequence, pattern_new_character(parser, string->code_points[i]));
    return sequence;
}

RegExpNode *class_value_to_node(PatternParser *parser, ClassValue value)
{
    RegExpNode *set = pattern_new_set(parser, value.characters);
    if (!value.strings)
        return set;
    RegExpNode *alternation = pattern_new_node(parser, REGEXP_NODE_ALTERNATION);
    const ClassString *string = value.strings;
    for (; string && string->length; string = string->next)
        pattern_append_child(alternation, string_to_node(parser, string));
    pattern_append_child(alternation, set);
    if (string)
        pattern_append_child(alternation, string_to_node(parser, string));
    return alternation;
}
