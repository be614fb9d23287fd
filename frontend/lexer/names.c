// Interns the names of one compilation, so that they compare by address and carry their bindings.
#include "frontend/lexer/names.h"

enum { FIRST_CAPACITY = 64, LONGEST_WORD = 11 };

#define AS_SPELLING(name, spelling) { sizeof(spelling) - 1, spelling },
static const struct {
    uint8_t length;
    char characters[LONGEST_WORD + 1];
} spellings[] = { FOR_EACH_WORD(AS_SPELLING) };

Text word_text(TokenKind word)
{
    return text_from_latin1(
        spellings[word - FIRST_WORD].characters, spellings[word - FIRST_WORD].length);
}

static TokenKind word_find(Text text)
{
    if (text.length < 2 || text.length > LONGEST_WORD)
        return TOKEN_NONE;
    uint16_t first = text_at(text, 0);
    for (unsigned i = 0; i < COUNT_OF(spellings); i++) {
        if (spellings[i].characters[0] == first && spellings[i].length == text.length
            && text_equals(text, word_text(FIRST_WORD + i)))
            return FIRST_WORD + i;
    }
    return TOKEN_NONE;
}

// The high bits of a multiplicative hash are the well-mixed ones.
static ALWAYS_INLINE uint32_t first_index(const NameTable *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * table->capacity >> 32);
}

static void table_insert(NameTable *table, NameEntry entry)
{
    uint32_t index = first_index(table, entry.hash);
    while (table->entries[index].name)
        index = (index + 1) & (table->capacity - 1);
    table->entries[index] = entry;
}

static void table_grow(NameTable *table)
{
    const NameEntry *old_entries = table->entries;
    uint32_t old_capacity = table->capacity;
    table->capacity = MAX(old_capacity * 2, FIRST_CAPACITY);
    size_t size = table->capacity * sizeof(NameEntry);
    table->entries = memset(workspace_allocate(table->workspace, size), 0, size);
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old_entries[i].name)
            table_insert(table, old_entries[i]);
    }
}

static NEVER_INLINE Name *name_add(NameTable *table, Text text, uint32_t hash)
{
    if (++table->count > table->capacity / 2)
        table_grow(table);
    Name *name = workspace_allocate(table->workspace, sizeof(Name));
    *name = (Name) { .text = text, .word = word_find(text) };
    if (name->word)
        table->words[name->word - FIRST_WORD] = name;
    table_insert(table, (NameEntry) { name, hash });
    return name;
}

static ALWAYS_INLINE bool is_spelled(const Name *name, Text text)
{
    if (name->text.is_wide != text.is_wide)
        return text_equals(name->text, text);
    return name->text.length == text.length
        && !memcmp(name->text.data, text.data, (size_t)text.length << text.is_wide);
}

Name *name_intern_hashed(NameTable *table, Text text, uint32_t hash)
{
    if (UNLIKELY(!table->capacity))
        return name_add(table, text, hash);
    for (uint32_t index = first_index(table, hash);; index = (index + 1) & (table->capacity - 1)) {
        NameEntry entry = table->entries[index];
        if (!entry.name)
            return name_add(table, text, hash);
        if (entry.hash == hash && is_spelled(entry.name, text))
            return entry.name;
    }
}

Name *name_intern(NameTable *table, Text text)
{
    uint32_t hash = name_hash_start(table);
    for (uint32_t i = 0; i < text.length; i++)
        hash = name_hash_add(hash, text_at(text, i));
    return name_intern_hashed(table, text, hash);
}
