// The weak lists of caches that depend on each key.
#include "runtime/caches/watchpoints.h"

#include "runtime/caches/cache.h"
#include "runtime/heap/collector.h"
#include "runtime/objects/storage.h"
#include "support/vector.h"

enum { BUCKET_COUNT = 512 };

typedef VECTOR(PropertyCache *) Watchers;

// Changed only under the heap lock, since a collection sweeps it.
struct Watchpoints {
    Watchers buckets[BUCKET_COUNT];
};

static Watchers *watchers_of(const Vm *vm, PropertyKey key)
{
    return &vm->watchpoints->buckets[key_hash(key) % BUCKET_COUNT];
}

bool watchpoints_add(Vm *vm, PropertyCache *cache)
{
    if (cache->is_watched)
        return true;
    heap_lock();
    if (!vm->watchpoints)
        vm->watchpoints = calloc(1, sizeof(Watchpoints));
    cache->is_watched = vm->watchpoints && vector_push(watchers_of(vm, cache->key), cache);
    heap_unlock();
    return cache->is_watched;
}

// NO_KEY stands for every key.
static void fire_watchers(Vm *vm, Watchers *watchers, PropertyKey key)
{
    if (!watchers->count)
        return;
    heap_lock();
    uint32_t kept = 0;
    PropertyCache *failed = NULL;
    for (uint32_t index = 0; index < watchers->count; index++) {
        PropertyCache *cache = watchers->items[index];
        if (key.bits && !key_equals(cache->key, key)) {
            watchers->items[kept++] = cache;
        } else if (cache->first.entry.kind == CACHE_ASSUMPTION) {
            cache->next_fired = failed;
            failed = cache;
        } else {
            cache_clear(cache);
        }
    }
    watchers->count = kept;
    heap_unlock();
    for (; failed; failed = failed->next_fired)
        vm->tiers.invalidate(vm, failed->first.entry.dependent);
}

static void advance_epoch(Vm *vm)
{
    // Megamorphic entries keep only the low bits.
    if (!(CacheEpoch)++vm->watch_epoch)
        megamorphic_cache_clear(vm);
}

void watchpoints_fire(Vm *vm, PropertyKey key)
{
    advance_epoch(vm);
    if (vm->watchpoints)
        fire_watchers(vm, watchers_of(vm, key), key);
}

void watchpoints_fire_all(Vm *vm)
{
    advance_epoch(vm);
    for (uint32_t index = 0; vm->watchpoints && index < BUCKET_COUNT; index++)
        fire_watchers(vm, &vm->watchpoints->buckets[index], NO_KEY);
}

bool watch_prototype(Vm *vm, Object *prototype)
{
    if (!object_make_prototype(vm, prototype))
        return false;
    prototype->structure->flags |= STRUCTURE_WATCHED;
    return true;
}

bool watch_prototype_keys(Vm *vm, Structure *structure)
{
    for (Object *object = structure->prototype; object; object = object->structure->prototype) {
        bool has_other_keys
            = (object->structure->flags & STRUCTURE_EXOTIC) && cell_type(object) != CELL_ARRAY;
        if (has_other_keys || !watch_prototype(vm, object))
            return false;
    }
    return true;
}

void watchpoints_sweep(Vm *vm)
{
    for (uint32_t bucket = 0; vm->watchpoints && bucket < BUCKET_COUNT; bucket++) {
        Watchers *watchers = &vm->watchpoints->buckets[bucket];
        uint32_t kept = 0;
        for (uint32_t index = 0; index < watchers->count; index++) {
            if (collector_is_marked_inside(watchers->items[index]))
                watchers->items[kept++] = watchers->items[index];
        }
        watchers->count = kept;
    }
}

void watchpoints_release(Vm *vm)
{
    for (uint32_t index = 0; vm->watchpoints && index < BUCKET_COUNT; index++)
        vector_release(&vm->watchpoints->buckets[index]);
    free(vm->watchpoints);
}
