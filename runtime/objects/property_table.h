// The keys of a structure, in order of creation, with a hash index over them.
#pragma once

#include "runtime/strings/key.h"

enum {
    PROPERTY_WRITABLE = 1,
    PROPERTY_ENUMERABLE = 2,
    PROPERTY_CONFIGURABLE = 4,
    PROPERTY_ACCESSOR = 8, // The slot holds an Accessor.
    PROPERTY_DEFAULT = PROPERTY_WRITABLE | PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE,
    PROPERTY_HIDDEN = PROPERTY_WRITABLE | PROPERTY_CONFIGURABLE, // As built-in methods are.
};

// Only in dictionaries.
enum {
    SLOT_UNMADE = 1, // It holds the BuiltinProperty that describes its value.
    SLOT_CONSTANT = 2, // Caches hold its value, so a write fires the watchpoint.
    SLOT_VOLATILE = 4, // It is written too freely for that.
};

// In bytes: from the object's start if positive, else negated from the start of its Overflow.
typedef int32_t PropertyOffset;

typedef struct Property {
    PropertyKey key;
    PropertyOffset offset;
    uint8_t attributes;
    uint8_t slot_state;
    bool has_cell; // The slot points to where the value is, which never moves.
} Property;

typedef struct PropertyTable {
    uint32_t count, capacity;
    uint32_t deleted_count;
    uint32_t bucket_mask;
    uint32_t *buckets; // One more than an index into `properties`. NULL in a small table.
    PropertyOffset free_slot; // Heads a list of deleted properties' slots, or is zero.
    Property properties[];
} PropertyTable;

// Looks among the first `count` properties.
static ALWAYS_INLINE Property *property_table_find(
    PropertyTable *table, uint32_t count, PropertyKey key)
{
    if (!count)
        return NULL;
    if (!table->buckets) {
        for (uint32_t index = 0; index < count; index++) {
            if (key_equals(table->properties[index].key, key))
                return &table->properties[index];
        }
        return NULL;
    }
    for (uint32_t hash = key_hash(key);; hash++) {
        uint32_t position = table->buckets[hash & table->bucket_mask];
        if (!position)
            return NULL;
        if (key_equals(table->properties[position - 1].key, key))
            return position <= count ? &table->properties[position - 1] : NULL;
    }
}

// Copies the first `count` properties, less deleted ones, with room for `extra` more. Throws and
// returns NULL when there is no memory.
PropertyTable *property_table_copy(
    Vm *vm, const PropertyTable *table, uint32_t count, uint32_t extra);

// The same in every way. For a table whose size no script has chosen: it never fails.
PropertyTable *property_table_clone(Vm *vm, const PropertyTable *table);

// The table has room and lacks the key.
Property *property_table_append(Vm *vm, PropertyTable *table, Property property);
