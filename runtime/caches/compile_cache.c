// The weak table of compiled texts, and the policy that retains those that recur.
#include "runtime/caches/compile_cache.h"

#include <stdlib.h>

enum {
    MAX_RETAINED_BYTES = 128 << 20,
    MAX_IDLE_COLLECTIONS = 32,
    MAX_IDLE_COLLECTIONS_WHEN_FULL = 2,
    FILTER_BITS = 1 << 19,
    FILTER_PROBES = 4,
    // The filter is then emptied, by when it takes one new text in 400 for an old one.
    MAX_FILTERED_HASHES = FILTER_BITS / 16,
};

struct CompileCache {
    Vm *vm;
    WeakSet items;
    size_t retained_bytes;
    bool is_full; // An item has been turned away since the last collection.
    // A Bloom filter of the hashes of items that have been collected.
    uint32_t filtered_hashes;
    uint8_t filter[FILTER_BITS / 8];
};

static uint32_t filter_bit(uint32_t hash, uint32_t probe)
{
    return (hash + probe * (hash * 0x9E3779B9u >> 13)) % FILTER_BITS;
}

static bool filter_has(const CompileCache *cache, uint32_t hash)
{
    bool has = cache->filtered_hashes;
    for (uint32_t probe = 0; has && probe < FILTER_PROBES; probe++) {
        uint32_t bit = filter_bit(hash, probe);
        has = cache->filter[bit / 8] >> bit % 8 & 1;
    }
    return has;
}

static void filter_add(CompileCache *cache, uint32_t hash)
{
    if (filter_has(cache, hash))
        return;
    if (cache->filtered_hashes == MAX_FILTERED_HASHES) {
        memset(cache->filter, 0, sizeof(cache->filter));
        cache->filtered_hashes = 0;
    }
    cache->filtered_hashes++;
    for (uint32_t probe = 0; probe < FILTER_PROBES; probe++) {
        uint32_t bit = filter_bit(hash, probe);
        cache->filter[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
}

static bool has_room_for(const CompileCache *cache, const CachedItem *item)
{
    return (uint64_t)cache->retained_bytes + item->size <= MAX_RETAINED_BYTES;
}

static void retain(Vm *vm, CompileCache *cache, CachedItem *item)
{
    if (!has_room_for(cache, item)) {
        cache->is_full = true;
        return;
    }
    HEAP_SET(item->link, item->list);
    HEAP_SET(item->next, *item->list);
    if (item->next)
        HEAP_SET(item->next->link, &item->next);
    HEAP_SET(*item->list, item);
    cache->retained_bytes += item->size;
}

static void stop_retaining(Vm *vm, CachedItem *item)
{
    HEAP_SET(*item->link, item->next);
    if (item->next)
        HEAP_SET(item->next->link, item->link);
    item->next = NULL;
    item->link = NULL;
}

// The table compares whole hashes first, so the top bit keeps the kinds apart.
static uint32_t hash_with_kind(CachedKind kind, uint32_t hash)
{
    return (hash & INT32_MAX) | (uint32_t)kind << 31;
}

void *compile_cache_find(
    Vm *vm, CachedKind kind, uint32_t hash, CachedItemMatcher *matches, const void *key)
{
    CompileCache *cache = vm->compile_cache;
    CachedItem *item
        = cache ? weak_set_find(&cache->items, hash_with_kind(kind, hash), matches, key) : NULL;
    if (item)
        item->idle_collections = 0;
    return item;
}

static CachedItem *item_at(const CompileCache *cache, uint32_t index)
{
    void *cell = cache->items.entries[index].cell;
    return cell == WEAK_SET_TOMBSTONE ? NULL : cell;
}

// Items grow as they are compiled further, so this also enforces the budget.
static bool age_items(CompileCache *cache, uint32_t collections, uint32_t idle_limit)
{
    bool has_dropped = false;
    cache->retained_bytes = 0;
    for (uint32_t index = 0; index < cache->items.capacity; index++) {
        CachedItem *item = item_at(cache, index);
        if (!item || !item->link)
            continue;
        item->idle_collections += collections;
        if (item->idle_collections < idle_limit && has_room_for(cache, item)) {
            cache->retained_bytes += item->size;
        } else {
            stop_retaining(cache->vm, item);
            has_dropped = true;
        }
    }
    return has_dropped;
}

bool compile_cache_trim(Vm *vm, uint32_t idle_collections)
{
    if (!vm->compile_cache)
        return false;
    return age_items(vm->compile_cache, 0, idle_collections);
}

static bool trim_cache(Vm *vm)
{
    return compile_cache_trim(vm, 0);
}

static void sweep_cache(void *state)
{
    CompileCache *cache = state;
    for (uint32_t index = 0; index < cache->items.capacity; index++) {
        const CachedItem *item = item_at(cache, index);
        if (item && !heap_is_marked(item))
            filter_add(cache, cache->items.entries[index].hash);
    }
    weak_set_sweep(&cache->items);
    age_items(cache, 1, cache->is_full ? MAX_IDLE_COLLECTIONS_WHEN_FULL : MAX_IDLE_COLLECTIONS);
    cache->is_full = false;
}

static void release_cache(void *state)
{
    CompileCache *cache = state;
    weak_set_release(&cache->items);
    free(cache);
}

static const SubsystemMethods methods
    = { .sweep = sweep_cache, .trim = trim_cache, .release = release_cache };

void compile_cache_add(Vm *vm, CachedKind kind, uint32_t hash, CachedItem *item)
{
    if (!vm->compile_cache)
        subsystem_attach(vm, SUBSYSTEM_compile_cache, &methods, calloc(1, sizeof(CompileCache)));
    CompileCache *cache = vm->compile_cache;
    if (!cache)
        return;
    cache->vm = vm;
    hash = hash_with_kind(kind, hash);
    weak_set_add(vm, &cache->items, hash, item);
    if (filter_has(cache, hash))
        retain(vm, cache, item);
}
