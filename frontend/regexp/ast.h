// The tree of a parsed pattern. The flags `i`, `m` and `s` are already resolved in its nodes.
#pragma once

#include "frontend/regexp/character_set.h"
#include "frontend/regexp/flags.h"

typedef enum {
    REGEXP_NODE_CHARACTER, // Exactly this code point.
    REGEXP_NODE_SET, // One character of a set.
    REGEXP_NODE_SEQUENCE,
    REGEXP_NODE_ALTERNATION,
    REGEXP_NODE_GROUP, // Only a capturing group has a node.
    REGEXP_NODE_REPEAT,
    REGEXP_NODE_LOOKAROUND,
    REGEXP_NODE_BACKREFERENCE,
    REGEXP_NODE_INPUT_START,
    REGEXP_NODE_INPUT_END,
    REGEXP_NODE_LINE_START,
    REGEXP_NODE_LINE_END,
    REGEXP_NODE_WORD_BOUNDARY,
    REGEXP_NODE_FIRST_ASSERTION = REGEXP_NODE_INPUT_START, // Of those without children.
} RegExpNodeKind;

// Counts and lengths saturate here, which is past the length of any string.
enum { REGEXP_UNBOUNDED = INT32_MAX };

typedef struct RegExpNode RegExpNode;

struct RegExpNode {
    RegExpNodeKind kind;
    uint32_t min_length; // No match has fewer code units.
    bool may_consume;
    bool has_groups;
    bool has_optional_groups; // A match of this node may leave one of its groups unset.
    bool is_negated; // Lookarounds and word boundaries.
    bool is_behind; // Lookarounds.
    bool is_lazy; // Repeats.
    // Backreferences and word boundaries. A character or a set with it is one letter in every case.
    bool ignores_case;
    RegExpNode *first_child, *last_child;
    RegExpNode *previous, *next;
    union {
        uint32_t character;
        CharacterSet set;
        uint32_t group; // Groups and backreferences.
        struct {
            uint32_t min, max;
            uint32_t first_group, group_count;
        } repeat;
    };
};

typedef struct RegExpGroupName {
    Text name; // Always wide.
    uint32_t group;
    struct RegExpGroupName *next; // In the order of the groups.
    struct RegExpGroupName *next_in_bucket;
} RegExpGroupName;

typedef struct RegExpPattern {
    RegExpNode *root;
    RegExpGroupName *names;
    uint32_t group_count; // Includes group 0, the whole match.
    RegExpFlags flags;
    bool has_backreferences;
} RegExpPattern;
