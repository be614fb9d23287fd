// Looking for a key in an ordered table, in line for the few callers that do little else.
#pragma once

#include "runtime/builtins/collections/ordered_table.h"
#include "runtime/objects/object.h"
#include "runtime/operations/bigint.h"
#include "runtime/strings/key.h"

typedef struct Probe {
    Value key;
    uint32_t hash;
    bool has_content; // It may equal a key with other bits.
} Probe;

// Most keys but strings: those that equal only their own bits.
static ALWAYS_INLINE bool key_is_plain(Value key)
{
    return value_is_cell(key) ? cell_type(value_as_cell(key)) > CELL_BIGINT : !value_is_double(key);
}

static ALWAYS_INLINE Probe probe_for_plain_key(Value key)
{
    return (Probe) { key, key_hash((PropertyKey) { key }), false };
}

// Fails only if a rope cannot be flattened.
static ALWAYS_INLINE bool probe_prepare(Vm *vm, Probe *probe, Value key)
{
    probe->key = table_canonical_key(key);
    probe->has_content = value_is_cell(key) && cell_type(value_as_cell(key)) <= CELL_BIGINT;
    if (!probe->has_content)
        *probe = probe_for_plain_key(probe->key);
    else if (value_is_bigint(key))
        probe->hash = bigint_hash(value_as_bigint(key));
    else if (string_flatten(vm, value_as_string(key)))
        probe->hash = string_hash(value_as_string(key));
    else
        return false;
    return true;
}

// For a string or a BigInt, and a key with other bits.
bool table_keys_are_equal(Value key, Value other);

static ALWAYS_INLINE uint32_t *table_bucket(const OrderedTable *table, uint32_t hash)
{
    return &table->buckets[hash & (table->capacity * BUCKETS_PER_ENTRY - 1)];
}

static ALWAYS_INLINE TableEntry *table_follow(
    const OrderedTable *table, uint32_t link, size_t entry_size)
{
    return (TableEntry *)(table->entries + (link - 1) * entry_size);
}

// The bucket or `next` field that leads to the key's entry, or NULL.
static ALWAYS_INLINE uint32_t *table_find_link(
    const OrderedTable *table, const Probe *probe, size_t entry_size)
{
    if (!table->count)
        return NULL;
    for (uint32_t *link = table_bucket(table, probe->hash); *link;) {
        TableEntry *entry = table_follow(table, *link, entry_size);
        if (entry->key == probe->key
            || (probe->has_content && entry->hash == probe->hash
                && table_keys_are_equal(probe->key, entry->key)))
            return link;
        link = &entry->next;
    }
    return NULL;
}

// As table_find. For a plain key it calls nothing.
static ALWAYS_INLINE TableEntry *table_probe(
    Vm *vm, const OrderedTable *table, Value key, size_t entry_size)
{
    if (!key_is_plain(key))
        return table_find(vm, table, key);
    Probe probe = probe_for_plain_key(key);
    const uint32_t *link = table_find_link(table, &probe, entry_size);
    return link ? table_follow(table, *link, entry_size) : NULL;
}
