// How built-in objects are declared: as static tables that a realm makes real on first touch.
#pragma once

#include "runtime/realm.h"

typedef enum BuiltinKind {
    BUILTIN_KIND_METHOD,
    BUILTIN_KIND_SCRIPT_METHOD,
    BUILTIN_KIND_ACCESSOR,
    BUILTIN_KIND_ALIAS,
    BUILTIN_KIND_INTRINSIC,
    BUILTIN_KIND_NUMBER,
    BUILTIN_KIND_STRING,
    BUILTIN_KIND_COMPUTED,
    BUILTIN_KIND_FALLIBLE,
} BuiltinKind;

typedef struct BuiltinProperty {
    const char *name; // "@iterator" stands for Symbol.iterator, and so on.
    uint8_t kind;
    uint8_t attributes;
    uint8_t length;
    uint8_t known; // A KnownBuiltin.
    int16_t variant;
    uint8_t intrinsic;
    bool forwards;
    union {
        NativeCall call; // Or the getter.
        const char *text;
        double number;
        Value (*compute)(Vm *vm, Realm *realm, int variant); // Runs no script and never fails.
        // Runs in the object's realm, and can throw.
        Value (*make)(Vm *vm, const struct BuiltinProperty *row, PropertyKey key);
    };
    NativeCall setter;
} BuiltinProperty;

// Rows. Further designators may follow the arguments, such as `.variant = 2`; PERMANENT or
// CONFIGURABLE there replaces the usual attributes.
// clang-format off
#define BUILTIN_ROW(name_, kind_, ...) { .name = name_, .kind = BUILTIN_KIND_##kind_, __VA_ARGS__ }
#define BUILTIN_METHOD(name, length_, call_, ...) BUILTIN_ROW(name, METHOD, .length = length_, .call = call_, __VA_ARGS__)
#define BUILTIN_GETTER(name, getter, ...) BUILTIN_ROW(name, ACCESSOR, .call = getter, __VA_ARGS__)
#define BUILTIN_ACCESSOR(name, getter, setter_, ...) BUILTIN_GETTER(name, getter, .setter = setter_, __VA_ARGS__)
// The method of that name in the object that `owner`'s script evaluates to.
#define BUILTIN_SCRIPT_METHOD(name, owner) BUILTIN_ROW(name, SCRIPT_METHOD, .intrinsic = INTRINSIC_##owner)
// The very function that the row `original` of `owner` has.
#define BUILTIN_ALIAS(name, owner, original) BUILTIN_ROW(name, ALIAS, .intrinsic = INTRINSIC_##owner, .text = original)
#define BUILTIN_INTRINSIC(name, which, ...) BUILTIN_ROW(name, INTRINSIC, .intrinsic = INTRINSIC_##which, __VA_ARGS__)
#define BUILTIN_STRING(name, text_, ...) BUILTIN_ROW(name, STRING, .text = text_, __VA_ARGS__)
#define BUILTIN_COMPUTED(name, compute_, ...) BUILTIN_ROW(name, COMPUTED, .compute = compute_, __VA_ARGS__)
#define BUILTIN_CONSTANT(name, number_) BUILTIN_ROW(name, NUMBER, .number = number_, PERMANENT)
#define BUILTIN_PROTOTYPE(which) BUILTIN_INTRINSIC("prototype", which, PERMANENT)
#define BUILTIN_CONSTRUCTOR(which) BUILTIN_INTRINSIC("constructor", which)
#define BUILTIN_TAG(text) BUILTIN_STRING("@toStringTag", text, CONFIGURABLE)
// clang-format on

// Without this bit, a row's attributes are PROPERTY_HIDDEN.
enum { BUILTIN_OWN_ATTRIBUTES = 0x80 };
#define ATTRIBUTES(given) .attributes = BUILTIN_OWN_ATTRIBUTES | (given)
#define PERMANENT ATTRIBUTES(0)
#define CONFIGURABLE ATTRIBUTES(PROPERTY_CONFIGURABLE)

typedef struct BuiltinObject {
    const BuiltinProperty *properties;
    uint8_t property_count;
    // Its [[Prototype]]. If left out: Function.prototype for a function, else Object.prototype.
    uint8_t inherits;
    // With `call` it is a function, whose `length` and `name` come before the rows.
    uint8_t length;
    bool is_constructor;
    int16_t variant;
    const char *name;
    NativeCall call;
    const ObjectClass *object_class; // If not ordinary.
    void (*finish)(Vm *vm, Realm *realm, Object *object); // Runs no script and never fails.
    const char *script; // A SOURCE_BUILTIN, evaluated when one of its methods is first touched.
} BuiltinObject;

#define BUILTIN_PROPERTIES(rows) .properties = (rows), .property_count = COUNT_OF(rows)

#define AS_DECLARATION(name) extern const BuiltinObject builtin_##name;
FOR_EACH_INTRINSIC(AS_DECLARATION)
#undef AS_DECLARATION

// Adds one more row to a built-in object. The row must outlive it. Never fails.
void builtin_add_unmade_property(Vm *vm, Object *object, const BuiltinProperty *row);

// Likewise for the running realm's global object, where it replaces a configurable property. Both
// return false if the object refuses, and can throw.
bool builtin_define_global(Vm *vm, const BuiltinProperty *row);
bool builtin_define_global_as(Vm *vm, PropertyKey key, const BuiltinProperty *row);
