// What the parts of the pattern parser share.
#pragma once

#include "frontend/regexp/ast.h"
#include "frontend/regexp/parser.h"
#include "support/unicode.h"

#include <setjmp.h>

// What peeking past the end gives.
#define PATTERN_END UINT32_MAX

// An open `a|b|c`, for deciding whether two groups may share a name.
typedef struct PatternDisjunction {
    struct PatternDisjunction *outer;
    uint32_t first_group;
    uint32_t first_group_of_alternative;
} PatternDisjunction;

typedef struct PatternNamedReference PatternNamedReference;

typedef struct PatternParser {
    Text source;
    uint32_t position;
    RegExpFlags flags; // As the enclosing modifiers have left them.
    bool is_unicode;
    bool checks_only; // The contents of sets do not matter.
    CharacterSetPool pool;
    uintptr_t stack_limit;
    RegExpPattern *pattern;

    // Annex B needs these two before the groups are parsed; see pattern_count_groups.
    uint32_t total_group_count;
    bool has_named_groups;

    PatternDisjunction *disjunction;
    uint32_t highest_reference;
    RegExpGroupName **next_name;
    RegExpGroupName **name_buckets;
    uint32_t name_bucket_count;
    PatternNamedReference *named_references;

    // Everything lives in the arena, so an error simply jumps out.
    const char *volatile error;
    jmp_buf on_error;
} PatternParser;

static inline _Noreturn void pattern_fail(PatternParser *parser, const char *error)
{
    parser->error = error;
    longjmp(parser->on_error, 1);
}

static inline uint32_t pattern_peek_at(const PatternParser *parser, uint32_t offset)
{
    uint32_t index = parser->position + offset;
    return index < parser->source.length ? text_at(parser->source, index) : PATTERN_END;
}

static inline uint32_t pattern_peek(const PatternParser *parser)
{
    return pattern_peek_at(parser, 0);
}

static inline bool pattern_accept(PatternParser *parser, uint32_t unit)
{
    bool matches = pattern_peek(parser) == unit;
    parser->position += matches;
    return matches;
}

// Takes a code point in Unicode mode, and otherwise a code unit. There must be one.
static inline uint32_t pattern_next(PatternParser *parser)
{
    return parser->is_unicode ? text_next_code_point(parser->source, &parser->position)
                              : text_at(parser->source, parser->position++);
}

static inline bool pattern_is_digit(uint32_t unit)
{
    return unit - '0' < 10;
}

static inline bool pattern_is_one_of(uint32_t unit, const char *characters)
{
    return unit && unit < 0x80 && strchr(characters, (int)unit);
}

// nodes.c

// Fails the parse when the stack or the pattern's share of memory is used up.
void pattern_check_limits(PatternParser *parser);
void *pattern_allocate(PatternParser *parser, size_t size);
RegExpNode *pattern_new_node(PatternParser *parser, RegExpNodeKind kind);
// The set is taken as it is; a character gains its other cases if the flags say so.
RegExpNode *pattern_new_set(PatternParser *parser, CharacterSet set);
RegExpNode *pattern_new_character(PatternParser *parser, uint32_t character);
RegExpNode *pattern_new_backreference(PatternParser *parser, uint32_t group);
// Also updates what the parent knows about its matches. A repeat has its counts already.
void pattern_append_child(RegExpNode *parent, RegExpNode *child);
// Returns a smaller equivalent of a finished sequence or alternation, where there is one.
RegExpNode *pattern_simplify(PatternParser *parser, RegExpNode *node);

// escapes.c: all start after the backslash.

uint32_t pattern_parse_character_escape(PatternParser *parser, bool is_in_class);
// Starts after the `u`. Returns false, without moving, if there is no valid escape.
bool pattern_parse_unicode_escape(PatternParser *parser, bool is_unicode, uint32_t *code_point);

// groups.c

// Fills in `total_group_count` and `has_named_groups`.
void pattern_count_groups(PatternParser *parser);
// Both start after the `<`.
void pattern_parse_group_name(PatternParser *parser, uint32_t group);
RegExpNode *pattern_parse_named_reference(PatternParser *parser);
void pattern_resolve_references(PatternParser *parser);

// classes.c

RegExpNode *pattern_new_dot(PatternParser *parser);
// Starts after the `[`.
RegExpNode *pattern_parse_class(PatternParser *parser);
// After the backslash. Returns NULL, without moving, unless it is \d, \s, \w, \p or a
// capital.
RegExpNode *pattern_parse_class_escape(PatternParser *parser);
