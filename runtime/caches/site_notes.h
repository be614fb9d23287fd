// What a property access records for the optimizer about proxies and generators.
//
// Notes are only guesses. They wait in the second case of the site's cache, and no tier reads them
// as it runs.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/objects/proxy.h"

typedef struct SiteNotes {
    // Of the latest proxy, or NULL.
    const Structure *handler_structure, *target_structure;
    Code *trap_code; // NULL unless the trap was a script's function.
    bool have_targets_varied;
    Code *generator_code; // Of the latest generator whose `next` missed the cache.
} SiteNotes;

// NULL if the site has none.
static inline SiteNotes *site_notes(const PropertyCache *cache)
{
    const CacheCase *second = cache->first.next;
    return second && second->entry.kind == CACHE_NOTES ? second->entry.notes : NULL;
}

// Neither runs a script or fails.
void site_note_proxy(Vm *vm, PropertyCache *cache, const Proxy *proxy, PropertyKey trap_name);
void site_note_generator(Vm *vm, PropertyCache *cache, Code *code);

static ALWAYS_INLINE void site_note_if_proxy(
    Vm *vm, PropertyCache *cache, Value base, PropertyKey trap_name)
{
    if (UNLIKELY(value_has_type(base, CELL_PROXY)))
        site_note_proxy(vm, cache, value_as_cell(base), trap_name);
}
