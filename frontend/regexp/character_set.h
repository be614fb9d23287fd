// Sets of code points, as ranges in an arena.
#pragma once

#include "support/arena.h"

typedef struct CharacterRange {
    uint32_t start;
    uint32_t end; // Exclusive.
} CharacterRange;

// The ranges ascend and neither touch nor overlap.
typedef struct CharacterSet {
    const CharacterRange *ranges;
    uint32_t count;
} CharacterSet;

// Once memory has run out, the sets made here are valid but wrong.
typedef struct CharacterSetPool {
    Arena *arena;
    bool is_out_of_memory;
} CharacterSetPool;

// Collects ranges in any order. It starts zeroed but for its pool.
typedef struct CharacterSetBuilder {
    CharacterSetPool *pool;
    CharacterRange *ranges;
    uint32_t count;
    uint32_t capacity;
} CharacterSetBuilder;

// Has the shape of a UnicodeRangeVisitor, so the range is inclusive.
bool character_set_add_range(void *builder, uint32_t first, uint32_t last);
void character_set_add_all(CharacterSetBuilder *builder, CharacterSet set);
// The builder must not be used again.
CharacterSet character_set_finish(CharacterSetBuilder *builder);

CharacterSet character_set_invert(CharacterSetPool *pool, CharacterSet set);
CharacterSet character_set_intersect(CharacterSetPool *pool, CharacterSet left, CharacterSet right);
// Adds every character that matches a member when case is ignored.
CharacterSet character_set_close_over_case(
    CharacterSetPool *pool, CharacterSet set, bool is_unicode);
