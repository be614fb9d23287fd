// Inline caches. They are data that the interpreter and compiled code share, so filling one patches
// nothing: first the site's own entries, then the VM's megamorphic table.
#pragma once

#include "runtime/caches/validity.h"
#include "runtime/execution/code.h"
#include "runtime/objects/storage.h"
#include "runtime/vm.h"

// An entry says where a property is and what to do there. Each tier implements these places and
// actions, and knows nothing of the kinds below that combine them.
typedef enum CachePlace {
    PLACE_RECEIVER = 1, // At `offset` in the receiver.
    PLACE_HOLDER, // At `offset` in `holder`.
    PLACE_CELL, // At `location`.
    PLACE_ENTRY, // It is `value`.
    PLACE_EXPORT, // At `offset` in `holder`, which is the block of an ExportPlace.
} CachePlace;

typedef enum CacheAction {
    ACTION_VALUE, // Read or write the value.
    ACTION_ABSENT, // Likewise, but there is no such property.
    ACTION_ADD, // Give the receiver `next_structure`, and then write.
    ACTION_CALL, // The place holds an Accessor.
    ACTION_TYPED_ARRAY_LENGTH, // Likewise, where its getter is the built-in `length`.
} CacheAction;

// A stable entry follows from the receiver's structure, so compiled code can embed it. A watched
// one also relies on prototypes or global scopes, and a watchpoint clears it.
enum { CACHE_IS_STABLE = 0, CACHE_IS_WATCHED = 1 };

// clang-format off
#define FOR_EACH_CACHE_KIND(X) \
    X(OWN,                RECEIVER, VALUE,  STABLE) \
    X(OWN_ACCESSOR,       RECEIVER, CALL,   STABLE) \
    X(OWN_CELL,           CELL,     VALUE,  STABLE)  /* of the global object */ \
    X(OWN_CELL_ACCESSOR,  CELL,     CALL,   STABLE) \
    X(EXPORT,             EXPORT,   VALUE,  STABLE)  /* of a module's namespace */ \
    X(DEFINE,             RECEIVER, ADD,    STABLE) \
    X(ADD,                RECEIVER, ADD,    WATCHED) /* no prototype objects to the assignment */ \
    X(ABSENT,             ENTRY,    ABSENT, WATCHED) \
    X(CONSTANT,           ENTRY,    VALUE,  WATCHED) /* an inherited object that never changes */ \
    X(INHERITED,          HOLDER,   VALUE,  WATCHED) \
    X(INHERITED_ACCESSOR, ENTRY,    CALL,   WATCHED) \
    X(TYPED_ARRAY_LENGTH, ENTRY,    TYPED_ARRAY_LENGTH, WATCHED) \
    X(GLOBAL,             CELL,     VALUE,  WATCHED) /* a variable, or inherited from the global object */
// clang-format on

enum { CACHE_ACTION_SHIFT = 3, CACHE_WATCHED_SHIFT = 7 };

#define AS_ENUM(name, place, action, lifetime) \
    CACHE_##name = PLACE_##place | ACTION_##action << CACHE_ACTION_SHIFT \
        | CACHE_IS_##lifetime << CACHE_WATCHED_SHIFT,
typedef enum CacheKind {
    CACHE_UNUSED,
    FOR_EACH_CACHE_KIND(AS_ENUM) CACHE_NOTES
    = UINT8_MAX, // It has no structure, and only holds the site's SiteNotes.
} CacheKind;
#undef AS_ENUM

typedef struct Array Array;
typedef struct CopyPlan CopyPlan;
typedef struct PropertyCache PropertyCache;

typedef struct CacheEntry {
    const Structure *structure; // Of the receiver. NULL once cleared, and for a variable.
    PropertyOffset offset;
    uint8_t kind;
    bool grows_overflow;
    bool is_pinned; // Compiled code reads it, and relies on the three fields above.
    union {
        Value value;
        Object *holder;
        Structure *next_structure;
        Value *location;
        const CopyPlan *plan;
        struct SiteNotes *notes;
    };
} CacheEntry;

static ALWAYS_INLINE CachePlace cache_entry_place(const CacheEntry *entry)
{
    return entry->kind & ((1 << CACHE_ACTION_SHIFT) - 1);
}

static ALWAYS_INLINE CacheAction cache_entry_action(const CacheEntry *entry)
{
    return (entry->kind & ((1 << CACHE_WATCHED_SHIFT) - 1)) >> CACHE_ACTION_SHIFT;
}

static ALWAYS_INLINE bool cache_entry_is_watched(const CacheEntry *entry)
{
    return entry->kind >> CACHE_WATCHED_SHIFT;
}

static ALWAYS_INLINE bool cache_entry_is_accessor(const CacheEntry *entry)
{
    CacheAction action = cache_entry_action(entry);
    return action == ACTION_CALL || action == ACTION_TYPED_ARRAY_LENGTH;
}

static ALWAYS_INLINE bool cache_entry_is_present(const CacheEntry *entry)
{
    return cache_entry_action(entry) != ACTION_ABSENT;
}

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
    };
    Watcher watcher;
    uint8_t failures;
    bool is_megamorphic; // It has met more structures than it holds, or ones it cannot cache.
    bool has_seen_getter : 1;
    bool is_probed : 1; // Compiled code looks in the megamorphic table even if it is not.
    // For a computed key.
    bool has_seen_dictionary : 1, has_seen_uninterned_key : 1;
};

// Added to a key's address, so that one table holds them all. Entries for the odd ones have no
// kind.
typedef enum CacheAccess {
    ACCESS_GET,
    ACCESS_COPY, // A `plan`. The key is a hash of what that is for.
    ACCESS_PUT,
    ACCESS_RESHAPE, // The `next_structure` without the key, or with an IntegrityLevel.
    ACCESS_COUNT,
} CacheAccess;

enum { MEGAMORPHIC_HASH_SHIFT = 18 };
#define MEGAMORPHIC_HASH_FACTOR 0x9E3779B1u

struct MegamorphicEntry {
    CacheEntry entry;
    uintptr_t key_and_access;
    const ValidityCell *validity; // For a watched entry: that of the receiver's prototype chain.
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
    uint32_t hash = (uint32_t)((uintptr_t)structure ^ key_and_access * 3) * MEGAMORPHIC_HASH_FACTOR;
    return &vm->megamorphic_cache[hash >> MEGAMORPHIC_HASH_SHIFT & vm->megamorphic_mask];
}

static ALWAYS_INLINE bool megamorphic_entry_is_for(
    const MegamorphicEntry *slot, const Structure *structure, uintptr_t key_and_access)
{
    return slot->entry.structure == structure && slot->key_and_access == key_and_access;
}

// An entry that loses its slot moves here, so that two hot ones cannot keep evicting each other.
static ALWAYS_INLINE MegamorphicEntry *megamorphic_second_slot(const Vm *vm, MegamorphicEntry *slot)
{
    return slot + vm->megamorphic_mask + 1;
}

// Whatever is kept for the two, valid or not; or NULL.
static ALWAYS_INLINE const MegamorphicEntry *megamorphic_recall(
    const Vm *vm, const Structure *structure, uintptr_t key_and_access)
{
    MegamorphicEntry *slot = megamorphic_slot(vm, structure, key_and_access);
    if (LIKELY(megamorphic_entry_is_for(slot, structure, key_and_access)))
        return slot;
    slot = megamorphic_second_slot(vm, slot);
    return megamorphic_entry_is_for(slot, structure, key_and_access) ? slot : NULL;
}

static ALWAYS_INLINE const CacheEntry *megamorphic_find(
    const Vm *vm, CacheAccess access, const Structure *structure, PropertyKey key)
{
    const MegamorphicEntry *slot = megamorphic_recall(vm, structure, (uintptr_t)key.bits + access);
    if (!slot)
        return NULL;
    return !cache_entry_is_watched(&slot->entry) || slot->validity->state == VALIDITY_HOLDS
        ? &slot->entry
        : NULL;
}

static ALWAYS_INLINE Value *cache_entry_location(const CacheEntry *entry, const Object *receiver)
{
    CachePlace place = cache_entry_place(entry);
    if (LIKELY(place == PLACE_RECEIVER))
        return object_slot(receiver, entry->offset);
    if (LIKELY(place == PLACE_ENTRY))
        return (Value *)&entry->value;
    return place == PLACE_CELL ? entry->location : object_slot(entry->holder, entry->offset);
}

// The value or Accessor that the entry finds for this receiver.
static ALWAYS_INLINE Value cache_entry_read(const CacheEntry *entry, const Object *receiver)
{
    return *cache_entry_location(entry, receiver);
}

// As object_peek, but only from the megamorphic table, so it cannot throw. Empty if that lacks it.
static ALWAYS_INLINE Value megamorphic_peek(const Vm *vm, const Object *object, PropertyKey name)
{
    const CacheEntry *entry = object->structure->flags & STRUCTURE_DICTIONARY
        ? NULL
        : megamorphic_find(vm, ACCESS_GET, object->structure, name);
    return entry ? cache_entry_read(entry, object) : VALUE_EMPTY;
}

// Returns false, having done nothing, for an accessor.
static ALWAYS_INLINE bool cache_entry_write(
    Vm *vm, const CacheEntry *entry, Object *receiver, Value value)
{
    if (cache_entry_action(entry) == ACTION_ADD) {
        if (entry->grows_overflow)
            object_grow_overflow(vm, receiver);
        HEAP_SET(receiver->structure, entry->next_structure);
    } else if (cache_entry_action(entry) != ACTION_VALUE) {
        return false;
    }
    HEAP_SET(*cache_entry_location(entry, receiver), value);
    return true;
}

// These work out an entry for a key that is not an index, and arm what it relies on. They return
// false where there can be none, and can throw as object_find_own does. A primitive cell's
// properties come from the running realm.
bool cache_describe_get(Vm *vm, Cell *receiver, PropertyKey key, CacheEntry *entry);
bool cache_describe_put(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry);
// For a property that is to have default attributes.
bool cache_describe_define(
    Vm *vm, Object *receiver, PropertyKey key, uint32_t max_properties, CacheEntry *entry);

// Tells a dictionary that caches will rely on its identity, with STRUCTURE_CACHED_PRESENT or
// STRUCTURE_CACHED_ABSENT. Returns false if they may not.
bool cache_rely_on_structure(Structure *structure, uint16_t reliance);

// Readies an own data property for stores that fire no watchpoint.
void cache_allow_stores(Vm *vm, const Object *object, Property *property);

// Watches what a lookup of the key relies on, for receivers of this structure in code of this
// realm.
MUST_USE bool cache_watch_lookup(
    Vm *vm, Watcher *watcher, Realm *realm, const Structure *structure, PropertyKey key);
// Likewise for a global variable, which a lexical declaration can hide.
MUST_USE bool cache_watch_global(Vm *vm, Watcher *watcher, const Realm *realm, PropertyKey key);

// Both are for a site of the running realm. Without memory they cache nothing.
void cache_add(Vm *vm, PropertyCache *cache, const CacheEntry *entry);
void cache_add_global(Vm *vm, PropertyCache *cache, Value *location);
void cache_clear(PropertyCache *cache);

// The entry from the megamorphic table, put there if need be; or NULL. Can throw as those above do.
const CacheEntry *megamorphic_fill(Vm *vm, CacheAccess access, Object *receiver, PropertyKey key);
const CacheEntry *megamorphic_remember(Vm *vm, const MegamorphicEntry *entry); // Never fails.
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

static ALWAYS_INLINE PropertyCache *code_cache(const Code *code, int32_t site)
{
    return (PropertyCache *)code->data + site;
}

// Where a store would add the property, defining it comes to the same. Returns false otherwise,
// having stored nothing. Can throw as megamorphic_fill does.
static inline bool megamorphic_define(Vm *vm, Object *object, PropertyKey key, Value value)
{
    const CacheEntry *entry = megamorphic_lookup(vm, ACCESS_PUT, object, key);
    return entry && cache_entry_action(entry) == ACTION_ADD
        && cache_entry_write(vm, entry, object, value);
}
