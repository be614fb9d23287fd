// How a subsystem keeps state in a VM or a realm without the core knowing what that state is.
//
// A row below gives the Vm, or the Realm, one pointer of that name. It is NULL until the subsystem
// is first used, and only the subsystem declares the struct behind it.
#pragma once

#include "runtime/value.h"

// The field's name, and the tag of the struct that it points to.
// clang-format off
#define FOR_EACH_SUBSYSTEM(X) \
    /* Core */ \
    X(atoms,                 WeakSet) \
    X(structures,            WeakSet) \
    X(builtin_layouts,       BuiltinLayouts) \
    X(watchpoints,           Watchpoints) \
    X(compile_cache,         CompileCache) \
    X(heap_verifier,         HeapVerifier) \
    X(watchdog,              Watchdog) \
    X(deferred_compilations, DeferredCompilations) \
    /* Built-ins */ \
    X(registered_symbols,    WeakSet) \
    X(random_generator,      RandomGenerator) \
    X(sorted_keys,           SortedKeys) \
    X(weak_refs,             WeakRefs) \
    X(time_zone_cache,       TimeZoneCache) \
    X(patterns,              Patterns) \
    X(rejection_tracker,     RejectionTracker) \
    X(agent,                 Agent) \
    X(modules,               Modules) \
    /* Tools */ \
    X(debugger,              Debugger)   /* While it is attached, no compiled function runs. */ \
    X(sampler,               Sampler) \
    X(call_tracer,           CallTracer) /* While it is on, no tier inlines or omits a call. */ \
    X(timers,                Timers) \
    /* Compilers */ \
    X(baseline_code,         WeakList) \
    X(optimizer,             Optimizer) \
    X(verifier,              Verifier) \
    X(conversion_chains,     ConversionChains)

// A realm's state is on the collected heap and dies with the realm, so it needs no methods.
#define FOR_EACH_REALM_SUBSYSTEM(X) \
    X(array_species,         ArraySpecies) \
    X(builtin_tags,          BuiltinTags) \
    X(collection_iteration,  CollectionIteration) \
    X(descriptor_structures, DescriptorStructures) \
    X(json,                  JsonRealm) \
    X(recent_splits,         RecentSplits) \
    X(regexps,               RegExpRealm) \
    X(module_registry,       Object) \
    X(typed_array_species,   TypedArraySpecies) \
    X(web,                   WebRealm)
// clang-format on

#define AS_SUBSYSTEM_FIELD(name, Tag) struct Tag *name;

#define AS_TYPEDEF(name, Tag) typedef struct Tag Tag;
FOR_EACH_SUBSYSTEM(AS_TYPEDEF)
FOR_EACH_REALM_SUBSYSTEM(AS_TYPEDEF)
#undef AS_TYPEDEF

#define AS_ENUM(name, Tag) SUBSYSTEM_##name,
typedef enum Subsystem { FOR_EACH_SUBSYSTEM(AS_ENUM) SUBSYSTEM_COUNT } Subsystem;
#undef AS_ENUM

typedef struct Census Census;

// Any of these may be NULL. None is called while the subsystem's pointer is NULL.
typedef struct SubsystemMethods {
    // In each full collection, under the rules of WeakMethods.sweep.
    void (*sweep)(void *state);
    // At a safepoint on the VM's thread, after each full collection.
    void (*after_collection)(Vm *vm);
    // The bytes outside the collected heap that count toward the memory limit; the census finds
    // those inside by itself. It may not allocate.
    size_t (*external_size)(const void *state, const Census *census);
    // The memory limit is near: drops what can be made again, and returns whether there was any. It
    // can run inside any allocation.
    bool (*trim)(Vm *vm);
    // At the VM's end: `stop` runs before the last finalizers, and `release` after them.
    void (*stop)(Vm *vm);
    void (*release)(void *state);
} SubsystemMethods;

// The state, which is made on first use, zeroed, on the collected heap. Never fails. `methods` may
// be NULL.
#define SUBSYSTEM_STATE(name, methods) \
    (LIKELY(vm->name) ? vm->name \
                      : (__typeof__(vm->name))subsystem_create( \
                          vm, SUBSYSTEM_##name, methods, sizeof(*vm->name)))

#define REALM_STATE(realm, name) \
    (LIKELY((realm)->name) \
            ? (realm)->name \
            : HEAP_SET((realm)->name, heap_allocate_bounded(vm, sizeof(*(realm)->name))))

void *subsystem_create(Vm *vm, Subsystem subsystem, const SubsystemMethods *methods, size_t size);

// For state that the subsystem allocates itself. Setting its pointer to NULL detaches it.
void subsystem_attach(Vm *vm, Subsystem subsystem, const SubsystemMethods *methods, void *state);

// For the heap and the VM. Each calls that method of every subsystem that is in use.
void subsystems_sweep(Vm *vm);
void subsystems_after_collection(Vm *vm);
size_t subsystems_external_size(const Vm *vm, const Census *census);
bool subsystems_trim(Vm *vm);
void subsystems_stop(Vm *vm);
void subsystems_release(Vm *vm);
