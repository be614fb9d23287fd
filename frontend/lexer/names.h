// Interns the names of one compilation, so that they compare by address and carry their bindings.
#pragma once

#include "frontend/lexer/tokens.h"
#include "frontend/workspace.h"
#include "support/wide_multiply.h"

enum { NAME_BLOCK_LENGTH = 16 };

// So many characters of an ASCII name, padded with zeros.
typedef struct NameBlock {
    uint64_t words[2];
} NameBlock;

typedef struct Name {
    NameBlock head; // All ones unless the name is ASCII. It tells most names apart by itself.
    Text text;
    struct Variable *variable; // The innermost one declared in an open scope.
    struct Use *uses; // Unresolved ones in open functions, latest first.
    struct InnerUse *inner_uses; // Unresolved ones in closed functions, latest first.
    struct StatementLabel *label; // The innermost open one, which may be an outer function's.
    int32_t constant; // Its operand once the generator has made one, else zero.
    uint8_t word; // A TokenKind from FOR_EACH_WORD, or TOKEN_NONE.
    bool is_exported;
    bool is_marked; // For brief searches for duplicates.
} Name;

typedef struct NameEntry {
    Name *name;
    uint32_t hash;
} NameEntry;

// A zeroed table with a workspace is ready.
typedef struct NameTable {
    Workspace *workspace;
    NameEntry *entries;
    uint32_t count, capacity;
    Name *words[TOKEN_KIND_COUNT - FIRST_WORD];
} NameTable;

// The seed is an address, so that a text cannot be written to collide.
static ALWAYS_INLINE uint64_t name_hash_start(const NameTable *table)
{
    return (uintptr_t)table * 0x9E3779B97F4A7C15u;
}

// An ASCII name is hashed block by block, up to the first that is not full.
static ALWAYS_INLINE uint64_t name_hash_add(uint64_t hash, NameBlock block)
{
    Uint128 product
        = multiply_wide(block.words[0] ^ hash, block.words[1] ^ (hash << 32 | hash >> 32));
    return product.high ^ product.low;
}

// The text must last as long as the workspace.
Name *name_intern(NameTable *, Text);
Name *name_intern_hashed(NameTable *, Text, uint32_t hash, NameBlock head);

// The high bits of a multiplicative hash are the well-mixed ones.
static ALWAYS_INLINE uint32_t name_first_index(const NameTable *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * table->capacity >> 32);
}

static ALWAYS_INLINE bool name_has_head(const Name *name, NameBlock head, uint32_t length)
{
    return !((name->head.words[0] ^ head.words[0]) | (name->head.words[1] ^ head.words[1])
        | (name->text.length ^ length));
}

// For an ASCII name that is shorter than a block. Most are found at the first try.
static ALWAYS_INLINE Name *name_intern_short(NameTable *table, Text text, NameBlock head)
{
    uint32_t hash = (uint32_t)name_hash_add(name_hash_start(table), head);
    Name *name
        = LIKELY(table->capacity) ? table->entries[name_first_index(table, hash)].name : NULL;
    return name && name_has_head(name, head, text.length)
        ? name
        : name_intern_hashed(table, text, hash, head);
}

Text word_text(TokenKind word);

static inline Name *name_of_word(NameTable *table, TokenKind word)
{
    Name *name = table->words[word - FIRST_WORD];
    return name ? name : name_intern(table, word_text(word));
}
