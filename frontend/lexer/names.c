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

static void table_insert(NameTable *table, NameEntry entry)
{
    uint32_t index = name_first_index(table, entry.hash);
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

static NEVER_INLINE Name *name_add(NameTable *table, Text text, uint32_t hash, NameBlock head)
{
    if (++table->count > table->capacity / 2)
        table_grow(table);
    Name *name = workspace_allocate(table->workspace, sizeof(Name));
    *name = (Name) { .head = head, .text = text, .word = word_find(text) };
    if (name->word)
        table->words[name->word - FIRST_WORD] = name;
    table_insert(table, (NameEntry) { name, hash });
    return name;
}

static const NameBlock beyond_ascii = { { UINT64_MAX, UINT64_MAX } };

static ALWAYS_INLINE bool is_spelled(const Name *name, Text text, NameBlock head)
{
    return name_has_head(name, head, text.length)
        && ((text.length <= NAME_BLOCK_LENGTH && head.words[0] != beyond_ascii.words[0])
            || text_equals(name->text, text));
}

Name *name_intern_hashed(NameTable *table, Text text, uint32_t hash, NameBlock head)
{
    if (UNLIKELY(!table->capacity))
        return name_add(table, text, hash, head);
    for (uint32_t index = name_first_index(table, hash);;
         index = (index + 1) & (table->capacity - 1)) {
        NameEntry entry = table->entries[index];
        if (!entry.name)
            return name_add(table, text, hash, head);
        if (entry.hash == hash && is_spelled(entry.name, text, head))
            return entry.name;
    }
}

// Returns false if the block is not ASCII.
static bool read_block(Text text, uint32_t position, NameBlock *block)
{
    Text part = text_slice(text, position, MIN(position + NAME_BLOCK_LENGTH, text.length));
    *block = (NameBlock) { 0 };
    text_copy(block, false, part);
    return text_fits_latin1(part) && !((block->words[0] | block->words[1]) & 0x8080808080808080u);
}

Name *name_intern(NameTable *table, Text text)
{
    uint64_t seed = name_hash_start(table), hash = seed;
    NameBlock head = { 0 }, block;
    for (uint32_t position = 0; position <= text.length; position += NAME_BLOCK_LENGTH) {
        if (!read_block(text, position, &block))
            return name_intern_hashed(table, text, text_hash(text, seed), beyond_ascii);
        hash = name_hash_add(hash, block);
        if (!position)
            head = block;
    }
    return name_intern_hashed(table, text, (uint32_t)hash, head);
}
