// What a class denotes: characters and, under the `v` flag, strings.
#pragma once

#include "frontend/regexp/parser_state.h"

// Its length is never 1. Where case is ignored, it is in canonical form.
typedef struct ClassString {
    struct ClassString *next;
    uint32_t length;
    uint32_t code_points[];
} ClassString;

// Where case is ignored, the characters are closed over case. Values use up their operands.
typedef struct ClassValue {
    CharacterSet characters;
    ClassString *strings;
    bool may_contain_strings; // Judged by syntax alone, as the specification's early errors are.
} ClassValue;

// A union in the making. It starts zeroed but for the parser and the builder's pool.
typedef struct ClassUnion {
    PatternParser *parser;
    CharacterSetBuilder characters;
    ClassString *strings;
    bool may_contain_strings;
} ClassUnion;

static inline ClassUnion class_union_start(PatternParser *parser)
{
    return (ClassUnion) { parser, .characters = { .pool = &parser->pool } };
}

// These two follow the `i` flag.
void class_union_add_range(ClassUnion *members, uint32_t first, uint32_t last);
// Has the shape of a UnicodeStringVisitor.
bool class_union_add_string(void *members, const uint32_t *code_points, uint32_t length);

void class_union_add_value(ClassUnion *members, ClassValue value);
ClassValue class_union_finish(ClassUnion *members);

ClassValue class_value_invert(PatternParser *parser, ClassValue value);
ClassValue class_value_intersect(PatternParser *parser, ClassValue left, ClassValue right);
ClassValue class_value_subtract(PatternParser *parser, ClassValue left, ClassValue right);
RegExpNode *class_value_to_node(PatternParser *parser, ClassValue value);
