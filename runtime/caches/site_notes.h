// What a property access records for the optimizer about proxies, generators and computed keys.
//
// Notes are only guesses. They wait in the second case of the site's cache, and no tier reads them
// as it runs.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/objects/proxy.h"

enum { MAX_NOTED_KEYS = 4 };

typedef struct SiteNotes {
    // Of the latest proxy, or NULL.
    const Structure *handler_structure, *target_structure;
    Code *trap_code; // NULL unless the trap was a script's function.
    bool have_targets_varied;
    Code *generator_code; // Of the latest generator whose `next` missed the cache.
    // The names of the functions that a computed key has picked. Any other read overflows the
    // count.
    PropertyKey keys[MAX_NOTED_KEYS];
    uint8_t key_count;
} SiteNotes;

// NULL if the site has none.
static inline SiteNotes *site_notes(const PropertyCache *cache)
{
    const CacheCase *second = cache->first.next;
    return second && second->entry.kind == CACHE_NOTES ? second->entry.notes : NULL;
}

// None of these runs a script or fails.
void site_note_keyed_read(Vm *vm, PropertyCache *cache, Value key, Value result);
void site_note_proxy(Vm *vm, PropertyCache *cache, const Proxy *proxy, PropertyKey trap_name);
void site_note_generator(Vm *vm, PropertyCache *cache, Code *code);

static ALWAYS_INLINE void site_note_if_proxy(
    Vm *vm, PropertyCache *cache, Value base, PropertyKey trap_name)
{
    if (UNLIKELY(value_has_type(base, CELL_PROXY)))
        site_note_proxy(vm, cache, value_as_cell(base), trap_name);
}
