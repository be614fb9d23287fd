// The hash table behind Map and Set, which keeps its keys in the order of their insertion.
#pragma once

#include "runtime/value.h"

typedef struct TableEntry {
    Value key; // Empty once deleted.
    uint32_t next; // In its bucket. As there, one more than an index.
    uint32_t hash;
    Value value; // A set's entries end before this.
} TableEntry;

// Short chains are mostly for the branch predictor's sake.
enum { BUCKETS_PER_ENTRY = 2 };

enum { SET_ENTRY_SIZE = offsetof(TableEntry, value), MAP_ENTRY_SIZE = sizeof(TableEntry) };

// Entries are appended, and move only when a rebuild drops the deleted ones. A cursor finds its
// place again by rank: the number of insertions that came before an entry's own. So the table need
// not know its cursors, and a forgotten cursor keeps nothing old alive.
typedef struct OrderedTable {
    char *entries;
    uint32_t *buckets; // In the same block, BUCKETS_PER_ENTRY for each entry of capacity.
    uint32_t capacity;
    uint32_t used; // Deleted entries included.
    uint32_t count;
    uint32_t first; // All entries before this one are deleted.
    uint8_t entry_size;
    bool has_cursors; // Until it does, ranks are not kept.
    uint32_t ranked_count;
    uint64_t *ranks; // Of the first `ranked_count` entries. Any other's is its index + `dropped`.
    uint64_t dropped;
} OrderedTable;

// Zeroed, it is at the start. It sees later insertions, and survives any change.
//
// Compiled code steps one by adding to `index` alone, provided that `dropped` is the table's and
// that the entry is not among the ranked ones. The table must have `has_cursors` set.
typedef struct TableCursor {
    uint64_t dropped; // The table's, when `index` was last right.
    uint32_t index;
    uint32_t ranked_index; // `rank` is for this index. Any other's is that index + `dropped`.
    uint64_t rank;
} TableCursor;

static ALWAYS_INLINE TableEntry *table_entry(const OrderedTable *table, uint32_t index)
{
    return (TableEntry *)(table->entries + (size_t)index * table->entry_size);
}

static inline bool table_cursor_is_unused(const TableCursor *cursor)
{
    return !cursor->index && !cursor->rank && !cursor->dropped;
}

// Keys are compared by SameValueZero. These throw only when there is no memory, and run no script.
// An entry's address lasts until the table next changes.
TableEntry *table_find(Vm *vm, const OrderedTable *table, Value key);
// Finds or adds. In a map, a new entry's value is empty: fill it in with element_write.
TableEntry *table_add(Vm *vm, OrderedTable *table, Value key);
bool table_set(Vm *vm, OrderedTable *map, Value key, Value value);
bool table_delete(Vm *vm, OrderedTable *table, Value key); // Whether the key was there.
// Saves growing a small table several times. Of many keys, most may well be duplicates or unwanted.
bool table_reserve_for_some_of(Vm *vm, OrderedTable *empty_table, uint32_t count);
bool table_copy(Vm *vm, OrderedTable *empty_target, const OrderedTable *source);
void table_clear(OrderedTable *table);
// Whether adding or deleting a key would allocate at most small blocks, and so cannot fail.
bool table_adds_safely(const OrderedTable *table);
bool table_deletes_safely(const OrderedTable *table);

// NULL at the end.
TableEntry *table_next(OrderedTable *table, TableCursor *cursor);

// ECMA-262 #sec-canonicalizekeyedcollectionkey. It also gives each number one representation.
static inline Value table_canonical_key(Value key)
{
    return value_is_double(key) ? value_from_number(value_as_double(key) + 0.0) : key;
}
