// What writing an object of a shared structure takes, worked out once for all its objects.
#pragma once

#include "runtime/builtins/json/json.h"

enum { LABEL_CAPACITY = 32 };

typedef struct JsonMember {
    char label[LABEL_CAPACITY]; // The key in quotes, and a colon.
    PropertyKey key;
    PropertyOffset offset; // Zero for an accessor.
    uint16_t label_length; // Zero if the key is long, or needs an escape or wide characters.
    bool is_plain; // It has both an offset and a label.
} JsonMember;

// It names the table and not the structure, which would keep a prototype alive.
struct JsonLayout {
    const PropertyTable *table;
    uint32_t property_count, member_count;
    JsonMember members[]; // The enumerable names, in order.
};

static ALWAYS_INLINE const JsonLayout **json_layout_place(
    JsonRealm *caches, const Structure *structure)
{
    return caches->layouts[key_hash(key_from_cell(structure)) % COUNT_OF(caches->layouts)];
}

static ALWAYS_INLINE bool json_layout_fits(const JsonLayout *layout, const Structure *structure)
{
    return layout && layout->table == structure->table
        && layout->property_count == structure->property_count;
}

// NULL unless it is in the cache.
static ALWAYS_INLINE const JsonLayout *json_layout_find(
    JsonRealm *caches, const Structure *structure)
{
    const JsonLayout **pair = json_layout_place(caches, structure);
    if (LIKELY(json_layout_fits(pair[0], structure)))
        return pair[0];
    return json_layout_fits(pair[1], structure) ? pair[1] : NULL;
}

// These throw and return NULL when there is no memory.
const JsonLayout *json_layout_make(Vm *vm, const Structure *structure, const JsonLayout **place);

static ALWAYS_INLINE const JsonLayout *json_layout_of(
    Vm *vm, JsonRealm *caches, const Structure *structure)
{
    return json_layout_find(caches, structure)
        ?: json_layout_make(vm, structure, json_layout_place(caches, structure));
}
