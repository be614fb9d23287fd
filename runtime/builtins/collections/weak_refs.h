// What the weak built-ins share, and what they need from the job loop.
#pragma once

#include "runtime/builtin_hooks.h"

typedef struct FinalizationRegistry FinalizationRegistry;
typedef struct WeakRef WeakRef;

struct WeakRefs {
    WeakRef *kept; // Their targets live until the job ends.
    FinalizationRegistry *ready_registries; // Collections add those that have lost a target.
};

static inline bool weak_refs_keep_targets(const Vm *vm)
{
    return vm->weak_refs && vm->weak_refs->kept;
}

void finalization_registries_queue_cleanups(Vm *vm);

// ECMA-262 #sec-canbeheldweakly. Otherwise throws a TypeError and returns NULL.
void *require_weak_target(Vm *vm, Value value);

// A reference that the collector does not follow. Its owner sweeps it during each collection.
typedef struct WeakSlot {
    void *target; // NULL once dead.
} WeakSlot;

WeakSlot *weak_slot_create(Vm *vm, void *target);
// Returns whether the target has just died.
bool weak_slot_sweep(WeakSlot *slot);
