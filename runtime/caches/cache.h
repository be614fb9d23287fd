// Inline caches. They are data that the interpreter and compiled code share, so filling one patches
// nothing: first the site's own entries, then the VM's megamorphic table.
#pragma once

#include "runtime/objects/storage.h"
#include "runtime/vm.h"

typedef enum CacheKind {
    CACHE_UNUSED,
    CACHE_OWN, // In the receiver, at `offset`.
    CACHE_OWN_ACCESSOR,
    CACHE_DEFINE, // Absent: it goes at `offset`, and the receiver takes `next_structure`.
    // The rest hold only until a watchpoint fires.
    CACHE_ADD, // Like CACHE_DEFINE, where no prototype objects.
    CACHE_CONSTANT, // Inherited, and always `value`.
    CACHE_ABSENT, // `value` is undefined.
    CACHE_INHERITED, // In `holder`, at `offset`.
    CACHE_INHERITED_ACCESSOR, // `value` is the Accessor.
    CACHE_TYPED_ARRAY_LENGTH, // Likewise, where it is the built-in `length`.
    CACHE_GLOBAL, // At `location`, for any receiver.
    CACHE_ASSUMPTION, // At no site: `dependent` relies on what watchpoints say of the key.
    CACHE_FIRST_WATCHED = CACHE_ADD,
} CacheKind;

typedef struct Array Array;
typedef struct PropertyCache PropertyCache;
typedef uint16_t CacheEpoch;

typedef struct CacheEntry {
    const Structure *structure; // Of the receiver. NULL once cleared.
    PropertyOffset offset;
    uint8_t kind;
    bool grows_overflow : 1;
    bool is_pinned : 1; // Compiled code reads it, and relies on the three fields above.
    CacheEpoch epoch; // In the megamorphic table.
    union {
        Value value;
        Object *holder;
        Structure *next_structure;
        Value *location;
        OptimizedCode *dependent;
    };
} CacheEntry;

// Never moves.
typedef struct CacheCase {
    CacheEntry entry;
    struct CacheCase *next;
} CacheCase;

enum { MAX_CACHE_CASES = 6 };

struct PropertyCache {
    CacheCase first;
    union {
        PropertyKey key;
        Array *literal_keys; // For new_object.
        PropertyCache *next_fired; // For an assumption that has failed.
    };
    uint8_t failures;
    bool is_watched;
    bool is_megamorphic; // It has met more structures than it holds, or ones it cannot cache.
};

// Added to a key's address, so that one table holds both.
typedef enum CacheAccess { ACCESS_GET = 0, ACCESS_PUT = 2 } CacheAccess;

struct MegamorphicEntry {
    CacheEntry entry;
    uintptr_t key_and_access;
};

static ALWAYS_INLINE const CacheEntry *cache_find(
    const PropertyCache *cache, const Structure *structure)
{
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        if (each->entry.structure == structure)
            return &each->entry;
    }
    return NULL;
}

static ALWAYS_INLINE MegamorphicEntry *megamorphic_slot(
    const Vm *vm, const Structure *structure, uintptr_t key_and_access)
{
    uint32_t hash = (uint32_t)((uintptr_t)structure ^ key_and_access * 3) * 0x9E3779B1u >> 18;
    return &vm->megamorphic_cache[hash & vm->megamorphic_mask];
}

static ALWAYS_INLINE const CacheEntry *megamorphic_find(
    const Vm *vm, CacheAccess access, const Structure *structure, PropertyKey key)
{
    const MegamorphicEntry *slot = megamorphic_slot(vm, structure, (uintptr_t)key.bits + access);
    if (slot->entry.structure != structure || slot->key_and_access != (uintptr_t)key.bits + access)
        return NULL;
    return slot->entry.kind < CACHE_FIRST_WATCHED
            || slot->entry.epoch == (CacheEpoch)vm->watch_epoch
        ? &slot->entry
        : NULL;
}

static ALWAYS_INLINE bool cache_entry_is_accessor(const CacheEntry *entry)
{
    return (1 << entry->kind)
        & (1 << CACHE_OWN_ACCESSOR | 1 << CACHE_INHERITED_ACCESSOR | 1 << CACHE_TYPED_ARRAY_LENGTH);
}

// The value or Accessor that the entry finds for this receiver.
static ALWAYS_INLINE Value cache_entry_read(const CacheEntry *entry, const Object *receiver)
{
    if (entry->kind <= CACHE_OWN_ACCESSOR)
        return *object_slot(receiver, entry->offset);
    return entry->kind == CACHE_INHERITED ? *object_slot(entry->holder, entry->offset)
                                          : entry->value;
}

// Gives false, having done nothing, for an accessor.
static ALWAYS_INLINE bool cache_entry_write(
    Vm *vm, const CacheEntry *entry, Object *receiver, Value value)
{
    if (entry->kind != CACHE_OWN) {
        if (entry->kind != CACHE_ADD && entry->kind != CACHE_DEFINE)
            return false;
        if (entry->grows_overflow)
            object_grow_overflow(vm, receiver);
        receiver->structure = entry->next_structure;
    }
    *object_slot(receiver, entry->offset) = value;
    return true;
}

// These work out an entry for a key that is not an index, and arm what it relies on. They give
// false where there can be none, and can throw as object_find_own does. A primitive cell's
// properties come from the running realm.
bool cache_describe_get(Vm *vm, Cell *receiver, PropertyKey key, CacheEntry *entry);
bool cache_describe_put(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry);
// For a new property with default attributes.
bool cache_describe_define(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry);

// Readies an own data property for stores that fire no watchpoint.
void cache_allow_stores(Vm *vm, const Object *object, Property *property);

void cache_add(Vm *vm, PropertyCache *cache, const CacheEntry *entry);
void cache_clear(PropertyCache *cache);

// The entry from the megamorphic table, put there if need be; or NULL. Can throw as those above do.
const CacheEntry *megamorphic_fill(Vm *vm, CacheAccess access, Object *receiver, PropertyKey key);
void megamorphic_cache_clear(Vm *vm);

static ALWAYS_INLINE const CacheEntry *megamorphic_lookup(
    Vm *vm, CacheAccess access, Object *receiver, PropertyKey key)
{
    // A dictionary's own table is as quick.
    if (key_is_index(key) || (receiver->structure->flags & STRUCTURE_DICTIONARY))
        return NULL;
    const CacheEntry *entry = megamorphic_find(vm, access, receiver->structure, key);
    return LIKELY(entry) ? entry : megamorphic_fill(vm, access, receiver, key);
}

static ALWAYS_INLINE bool object_intercepts(const Object *object, PropertyKey key)
{
    return UNLIKELY(object->structure->flags & STRUCTURE_EXOTIC)
        && object->structure->object_class->intercepts(object->structure->object_class, key)
        && !key_is_private(key);
}
