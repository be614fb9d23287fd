// A hash table on malloc, from 64-bit keys to positions in some array. Nothing is ever removed.
#pragma once

#include "support/compiler.h"

#define INDEX_NOT_FOUND UINT32_MAX

// A zeroed table is empty and ready.
typedef struct IndexTable {
    struct IndexSlot *slots;
    uint32_t count, capacity;
} IndexTable;

uint32_t index_table_find(const IndexTable *table, uint64_t key);

// The key is not in the table. Returns false without memory.
MUST_USE bool index_table_add(IndexTable *table, uint64_t key, uint32_t index);

void index_table_release(IndexTable *table);
