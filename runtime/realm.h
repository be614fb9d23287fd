// A realm: a global scope and its own set of built-in objects.
#pragma once

#include "runtime/caches/validity.h"
#include "runtime/execution/call.h"
#include "runtime/execution/profile.h"
#include "runtime/intrinsics.h"

// A built-in method that has been made, for any row that is an alias of it.
typedef struct SharedMethod {
    const void *row;
    Value function;
    struct SharedMethod *next;
} SharedMethod;

struct Realm {
    Object *global; // Also the global `this`.
    Object *lexicals; // Global let, const and class. Empty in the dead zone; a const is read-only.
    Code *native_code[2]; // For native functions: not a constructor, and one.
    Function *host_function; // The callee of frames that stand for the host.
    Structure *native_structures[2]; // For native functions: without captures, and with.
    Structure *bound_function_structure; // The latest.
    SharedMethod *shared_methods;
    Value known_callees[KNOWN_BUILTIN_COUNT]; // The last of each that its code called.
    Structure *array_structure;
    Structure *plain_structure; // Of {}.
    ValidityCell array_iteration; // Whether iterating over an array is as the realm made it.
    ValidityCell string_iteration; // Likewise for a string.
    ValidityCell promise_protocol; // Likewise for a promise's `then`, `constructor` and species.
    Object *intrinsics[INTRINSIC_COUNT];
    Structure *instance_structures[INTRINSIC_COUNT]; // By prototype.
    Object *script_methods[INTRINSIC_COUNT]; // What each one's built-in script gave.
    Code *continuations; // The optimizer's own script, once it has needed it.
    struct CachedItem *retained_scripts; // For the compile cache.
    void *host_data;
    Structure *arguments_structures[3]; // By ArgumentsKind.
    Accessor *restricted_accessor;
    Structure *iterator_result_structure;

    FOR_EACH_REALM_SUBSYSTEM(AS_SUBSYSTEM_FIELD)
};

// NULL without memory. It runs no script and generates no code.
Realm *realm_create(Vm *vm);

// Before any script runs: gives a new object the global properties, and makes it the global object.
void realm_set_global(Vm *vm, Realm *realm, Object *global);

static inline Realm *vm_realm(const Vm *vm)
{
    const Frame *frame = vm->top_frame;
    while (UNLIKELY(!frame_code(frame)->realm))
        frame = frame->caller;
    return frame_code(frame)->realm;
}

// These never fail.
Object *realm_make_intrinsic(Vm *vm, Realm *realm, Intrinsic intrinsic);
Structure *realm_make_structure(
    Vm *vm, Realm *realm, Intrinsic prototype, const ObjectClass *object_class);

static inline Object *realm_intrinsic(Vm *vm, Realm *realm, Intrinsic intrinsic)
{
    Object *object = realm->intrinsics[intrinsic];
    return LIKELY(object) ? object : realm_make_intrinsic(vm, realm, intrinsic);
}

// The root structure, with no inline slots, for instances of a built-in class.
static inline Structure *realm_structure(
    Vm *vm, Realm *realm, Intrinsic prototype, const ObjectClass *object_class)
{
    Structure *structure = realm->instance_structures[prototype];
    if (LIKELY(structure && structure->object_class == object_class))
        return structure;
    return realm_make_structure(vm, realm, prototype, object_class);
}

// ECMA-262 #sec-ordinarycreatefromconstructor, up to the allocation. An undefined new.target gives
// the running realm's own structure.
Structure *structure_from_constructor(
    Vm *vm, Value new_target, Intrinsic prototype, const ObjectClass *object_class);

Value realm_make_restricted_accessor(Vm *vm, Realm *realm, int unused_variant);

// The Accessor whose getter and setter are both %ThrowTypeError%.
static inline Value restricted_accessor(Vm *vm, Realm *realm)
{
    return LIKELY(realm->restricted_accessor) ? value_from_cell(realm->restricted_accessor)
                                              : realm_make_restricted_accessor(vm, realm, 0);
}

// In the running realm.
#define INTRINSIC(name) realm_intrinsic(vm, vm_realm(vm), INTRINSIC_##name)
#define INTRINSIC_STRUCTURE(prototype, object_class) \
    realm_structure(vm, vm_realm(vm), INTRINSIC_##prototype, object_class)
