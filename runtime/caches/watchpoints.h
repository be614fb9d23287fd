// Watchpoints: how a change reaches the caches and the optimized code that assumed it away.
//
// A watchpoint is a *holder* and a key. The holder is a prototype, a global scope, or anything else
// on the heap that may change. Watching keeps neither the holder nor the watcher alive.
#pragma once

#include "runtime/strings/key.h"

typedef enum WatcherKind {
    WATCHER_CACHE, // Part of a PropertyCache, which is cleared.
    WATCHER_VALIDITY_CELL,
    WATCHER_CODE, // Part of an OptimizedCode, which is invalidated.
} WatcherKind;

typedef struct Watcher {
    uint8_t kind;
    uint16_t generation; // Raising it ends all the watches that were set before.
} Watcher;

// With NO_KEY, any change to the holder fires. Returns false, and throws nothing, without memory.
MUST_USE bool watchpoints_add(Vm *vm, Watcher *watcher, const void *holder, PropertyKey key);

// The holder has gained, lost or changed this property.
void watchpoints_fire(Vm *vm, const void *holder, PropertyKey key);
// The holder has changed as a whole, as when it takes another prototype.
void watchpoints_fire_all(Vm *vm, const void *holder);
