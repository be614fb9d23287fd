// Open addressing with linear probing, never more than half full.
#include "support/index_table.h"

#include <stdlib.h>

typedef struct IndexSlot {
    uint64_t key;
    uint32_t index_plus_one; // Zero in an empty slot.
} IndexSlot;

enum { FIRST_CAPACITY = 64 };

static IndexSlot *find_slot(const IndexTable *table, uint64_t key)
{
    uint32_t position = (uint32_t)(((key ^ key >> 32) * 0x9E3779B97F4A7C15u) >> 32);
    for (;; position++) {
        IndexSlot *slot = &table->slots[position & (table->capacity - 1)];
        if (!slot->index_plus_one || slot->key == key)
            return slot;
    }
}

uint32_t index_table_find(const IndexTable *table, uint64_t key)
{
    return table->count ? find_slot(table, key)->index_plus_one - 1 : INDEX_NOT_FOUND;
}

static bool grow(IndexTable *table)
{
    IndexTable grown = { NULL, table->count, MAX(table->capacity * 2, FIRST_CAPACITY) };
    if (grown.capacity <= table->capacity
        || !(grown.slots = calloc(grown.capacity, sizeof(IndexSlot))))
        return false;
    for (uint32_t position = 0; position < table->capacity; position++) {
        if (table->slots[position].index_plus_one)
            *find_slot(&grown, table->slots[position].key) = table->slots[position];
    }
    free(table->slots);
    *table = grown;
    return true;
}

bool index_table_add(IndexTable *table, uint64_t key, uint32_t index)
{
    if (table->count >= table->capacity / 2 && !grow(table))
        return false;
    *find_slot(table, key) = (IndexSlot) { key, index + 1 };
    table->count++;
    return true;
}

void index_table_release(IndexTable *table)
{
    free(table->slots);
    *table = (IndexTable) { 0 };
}
