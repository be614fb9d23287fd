// Interns the names of one compilation, so that they compare by address and carry their bindings.
#pragma once

#include "frontend/lexer/tokens.h"
#include "frontend/workspace.h"

typedef struct Name {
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
static ALWAYS_INLINE uint32_t name_hash_start(const NameTable *table)
{
    return (uint32_t)((uintptr_t)table >> 4);
}

static ALWAYS_INLINE uint32_t name_hash_add(uint32_t hash, uint32_t unit)
{
    return ((hash << 5 | hash >> 27) ^ unit) * 0x9E3779B1u;
}

// The text must last as long as the workspace.
Name *name_intern(NameTable *, Text);
Name *name_intern_hashed(NameTable *, Text, uint32_t hash);

Text word_text(TokenKind word);

static inline Name *name_of_word(NameTable *table, TokenKind word)
{
    Name *name = table->words[word - FIRST_WORD];
    return name ? name : name_intern(table, word_text(word));
}
