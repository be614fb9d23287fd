// Watchpoints: how a change to a prototype or to the globals reaches the caches that assumed it
// away.
//
// A cache is watched under its key, whichever objects it looked through. Firing clears its entries.
// Optimized code has a cache of its own for each key that it relies on, and firing invalidates it.
#pragma once

#include "runtime/objects/structure.h"

typedef struct PropertyCache PropertyCache;

// It fires when Vm.array_ancestors_have_elements is set.
#define ARRAY_ANCESTORS_KEY key_from_array_index(0)

// Gives false, and throws nothing, without memory.
bool watchpoints_add(Vm *vm, PropertyCache *cache);
void watchpoints_fire(Vm *vm, PropertyKey key);
void watchpoints_fire_all(Vm *vm);

// From now on, changes to this prototype fire. Gives false if they cannot be seen.
bool watch_prototype(Vm *vm, Object *prototype);

// Whether any later change to the keys of the structure's prototypes will change Vm.watch_epoch.
bool watch_prototype_keys(Vm *vm, Structure *structure);

void watchpoints_sweep(Vm *vm);
void watchpoints_release(Vm *vm);
