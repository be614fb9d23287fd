// The weak table of watches, indexed both by watchpoint and by holder.
#include "runtime/caches/watchpoints.h"

#include "runtime/caches/cache.h"
#include "runtime/heap/census.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_CAPACITY = 64, MAX_CAPACITY = 1 << 26 };

typedef enum Index { BY_WATCHPOINT, BY_HOLDER, INDEX_COUNT } Index;

// A link is one more than a position in Watchpoints.watches, or zero.
typedef uint32_t Link;

typedef struct Watch {
    const void *holder;
    Watcher *watcher; // NULL once it has fired.
    uintptr_t key; // Only compared, so its low bits will do.
    Link next[INDEX_COUNT];
    uint16_t generation;
} Watch;

// One block from malloc. Holders and watchers are tenured, and a full collection sweeps it.
struct Watchpoints {
    uint32_t count, capacity;
    Link *buckets[INDEX_COUNT];
    Watch watches[];
};

static const size_t bytes_per_watch = sizeof(Watch) + INDEX_COUNT * sizeof(Link);

static Link *bucket_of(const Watchpoints *table, Index index, const void *holder, uintptr_t key)
{
    uint64_t bits = (uintptr_t)holder + (index == BY_WATCHPOINT ? (uint64_t)key * 31 : 0);
    return &table
                ->buckets[index][bits * UINT64_C(0x9E3779B97F4A7C15) >> 32 & (table->capacity - 1)];
}

static bool is_set(const Watch *watch)
{
    return watch->watcher && watch->watcher->generation == watch->generation;
}

static void append(Watchpoints *table, Watch watch)
{
    for (Index index = 0; index < INDEX_COUNT; index++) {
        Link *bucket = bucket_of(table, index, watch.holder, watch.key);
        watch.next[index] = *bucket;
        *bucket = table->count + 1;
    }
    table->watches[table->count++] = watch;
}

// The two tables may be the same one.
static void copy_set_watches(Watchpoints *to, const Watchpoints *from)
{
    uint32_t count = from ? from->count : 0;
    to->count = 0;
    memset(to->buckets[0], 0, (size_t)INDEX_COUNT * to->capacity * sizeof(Link));
    for (uint32_t position = 0; position < count; position++) {
        if (is_set(&from->watches[position]))
            append(to, from->watches[position]);
    }
}

static void sweep_table(void *state)
{
    Watchpoints *table = state;
    uint32_t ended = 0;
    for (uint32_t position = 0; position < table->count; position++) {
        Watch *watch = &table->watches[position];
        if (watch->watcher
            && !(heap_is_marked_inside(watch->watcher) && heap_is_marked_inside(watch->holder)))
            watch->watcher = NULL;
        ended += !watch->watcher;
    }
    if (ended && ended >= table->count / 4)
        copy_set_watches(table, table);
}

static size_t measure_table(const void *state, const Census *census)
{
    const Watchpoints *table = state;
    size_t count = 0;
    for (uint32_t position = 0; position < table->count; position++) {
        const Watch *watch = &table->watches[position];
        count += is_set(watch) && census_has_block_around(census, watch->watcher);
    }
    return count * bytes_per_watch;
}

static const SubsystemMethods methods
    = { .sweep = sweep_table, .external_size = measure_table, .release = free };

static bool make_room(Vm *vm)
{
    Watchpoints *old = vm->watchpoints;
    uint32_t live = 0, capacity = MIN_CAPACITY;
    for (uint32_t position = 0; old && position < old->count; position++)
        live += is_set(&old->watches[position]);
    while (capacity < live + live / 2)
        capacity *= 2;
    Watchpoints *table = capacity <= MAX_CAPACITY
        ? malloc(sizeof(Watchpoints) + capacity * bytes_per_watch)
        : NULL;
    if (!table)
        return false;
    table->capacity = capacity;
    for (Index index = 0; index < INDEX_COUNT; index++)
        table->buckets[index] = (Link *)(table->watches + capacity) + (size_t)index * capacity;
    copy_set_watches(table, old);
    subsystem_attach(vm, SUBSYSTEM_watchpoints, &methods, table);
    free(old);
    return true;
}

// A watcher sets its watches together, so a repeat is among the latest in its bucket.
static bool is_repeat(const Watchpoints *table, const Watch *watch)
{
    for (Link link = *bucket_of(table, BY_WATCHPOINT, watch->holder, watch->key); link;) {
        const Watch *other = &table->watches[link - 1];
        if (other->watcher != watch->watcher)
            return false;
        if (other->holder == watch->holder && other->key == watch->key && is_set(other))
            return true;
        link = other->next[BY_WATCHPOINT];
    }
    return false;
}

bool watchpoints_add(Vm *vm, Watcher *watcher, const void *holder, PropertyKey key)
{
    Watch watch = { holder, watcher, (uintptr_t)key.bits, .generation = watcher->generation };
    heap_tenure(vm, watcher);
    heap_tenure(vm, holder);
    bool has_room
        = (vm->watchpoints && vm->watchpoints->count < vm->watchpoints->capacity) || make_room(vm);
    if (has_room && !is_repeat(vm->watchpoints, &watch))
        append(vm->watchpoints, watch);
    return has_room;
}

// Ends one matching watch and returns its watcher, or NULL. Ended ones are unlinked on the way.
static Watcher *take_watcher(Watchpoints *table, Index index, const void *holder, uintptr_t key)
{
    for (Link *link = bucket_of(table, index, holder, key); *link;) {
        Watch *watch = &table->watches[*link - 1];
        if (!is_set(watch)) {
            *link = watch->next[index];
        } else if (watch->holder == holder && (index == BY_HOLDER || watch->key == key)) {
            Watcher *watcher = watch->watcher;
            watch->watcher = NULL;
            return watcher;
        } else {
            link = &watch->next[index];
        }
    }
    return NULL;
}

static void notify(Vm *vm, Watcher *watcher)
{
    watcher->generation++;
    switch (watcher->kind) {
    case WATCHER_CACHE:
        cache_clear(CONTAINER_OF(watcher, PropertyCache, watcher));
        break;
    case WATCHER_VALIDITY_CELL:
        CONTAINER_OF(watcher, ValidityCell, watcher)->state = VALIDITY_UNKNOWN;
        watchpoints_fire_all(vm, watcher);
        break;
    default:
        vm->tiers.invalidate(vm, watcher);
    }
}

static void fire(Vm *vm, Index index, const void *holder, uintptr_t key)
{
    while (vm->watchpoints) {
        Watcher *watcher = take_watcher(vm->watchpoints, index, holder, key);
        if (!watcher)
            return;
        notify(vm, watcher);
    }
}

void watchpoints_fire(Vm *vm, const void *holder, PropertyKey key)
{
    fire(vm, BY_WATCHPOINT, holder, (uintptr_t)key.bits);
    fire(vm, BY_WATCHPOINT, holder, (uintptr_t)NO_KEY.bits);
}

void watchpoints_fire_all(Vm *vm, const void *holder)
{
    fire(vm, BY_HOLDER, holder, 0);
}
