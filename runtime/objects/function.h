// Callable objects: closures over bytecode, and functions written in C.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/execution/frame.h"
#include "runtime/objects/object.h"

typedef struct Scope {
    struct Scope *parent;
    Value slots[];
} Scope;

static ALWAYS_INLINE uint64_t scope_size(uint32_t slot_count)
{
    return sizeof(Scope) + (uint64_t)slot_count * sizeof(Value);
}

static ALWAYS_INLINE Scope *scope_above(Scope *scope, int32_t depth)
{
    while (depth--)
        scope = scope->parent;
    return scope;
}

struct Function {
    Object object;
    Code *code;
    Scope *scope;
};

// A generator function that is made afresh for each call would need a `prototype` each time, and
// a structure for it. So its first generator may go without, and inherit directly from what that
// empty object would. It waits in this slot, to be given the prototype once anything asks for it.
enum { FUNCTION_WAITING_GENERATOR_SLOT = 0 };

// NULL if there is none.
static inline Object *closure_waiting_generator(const Function *function)
{
    const Overflow *overflow = function->object.overflow;
    return overflow && (function->object.structure->flags & STRUCTURE_LAZY_FUNCTION)
        ? value_as_object(overflow->slots[FUNCTION_WAITING_GENERATOR_SLOT])
        : NULL;
}

// Returns a value, VALUE_THROWN, or what call_forward returns. Under `new` it makes its own object.
typedef Value (*NativeCall)(Vm *vm, const Arguments *args);

// Every callable that is not a closure starts with this: bound functions and proxies too.
typedef struct NativeFunction {
    Object object;
    Code *code;
    NativeCall call;
    PropertyKey name;
    uint8_t length;
    uint8_t known; // A KnownBuiltin.
    uint8_t name_prefix; // A NamePrefix.
    bool forwards; // It ends in call_forward, so a tail call to it must give up the caller's frame.
    int32_t variant; // Tells apart functions that share one `call`.
} NativeFunction;

// A native function with captured values.
typedef struct NativeClosure {
    NativeFunction function;
    Value captures[4];
} NativeClosure;

typedef enum NamePrefix { PREFIX_NONE, PREFIX_GET, PREFIX_SET, PREFIX_BOUND } NamePrefix;

static inline const char *name_prefix_text(NamePrefix prefix)
{
    static const char texts[][sizeof("bound ")]
        = { [PREFIX_GET] = "get ", [PREFIX_SET] = "set ", [PREFIX_BOUND] = "bound " };
    return texts[prefix];
}

// A script constructor's `prototype` cannot be deleted, so once made it stays here.
enum { FUNCTION_PROTOTYPE_SLOT = 2 };

extern const ObjectClass closure_class, native_function_class, native_closure_class;

static ALWAYS_INLINE bool value_is_callable(Value value)
{
    return value_is_cell(value) && (value_as_object(value)->structure->flags & STRUCTURE_CALLABLE);
}

static ALWAYS_INLINE Function *value_as_function(Value callable)
{
    return value_as_cell(callable);
}

static inline bool value_is_constructor(Value value)
{
    return value_is_callable(value) && value_as_function(value)->code->construct_kind;
}

// Whether the value is the built-in with this C body, in any realm.
static inline bool value_is_native(Value value, NativeCall call)
{
    return value && value_is_callable(value)
        && ((NativeFunction *)value_as_cell(value))->call == call;
}

static inline int32_t callee_variant(const Arguments *args)
{
    return ((const NativeFunction *)value_as_cell(args->callee))->variant;
}

static inline Value *callee_captures(const Arguments *args)
{
    return ((NativeClosure *)value_as_cell(args->callee))->captures;
}

// None of these fails. Natives belong to the running realm; a closure's name is "".
Function *closure_create(Vm *vm, Code *code, Scope *scope);
NativeFunction *native_function_create(Vm *vm, NativeCall call, PropertyKey name, uint8_t length);
NativeClosure *native_closure_create(Vm *vm, NativeCall call, uint8_t length);

NativeFunction *native_function_allocate(Vm *vm, Realm *realm, const ObjectClass *object_class,
    NativeCall call, PropertyKey name, uint8_t length);
Code *native_code_create(Vm *vm, Realm *realm, bool is_constructor);

// For bound functions and proxies: the class is callable, the object starts with no properties, and
// a call runs in its caller's realm.
void *callable_allocate(Vm *vm, Structure *structure, NativeCall call, bool is_constructor);

// Gives a class's constructor its prototype property.
void closure_become_class(Vm *vm, Function *constructor, Object *prototype);

// The name that SetFunctionName would give. Can throw.
String *function_name_from_key(Vm *vm, PropertyKey key, NamePrefix prefix);

// The first `undefined_count` slots are undefined and the rest empty. Large scopes can throw.
Scope *scope_create(Vm *vm, Scope *parent, uint32_t slot_count, uint32_t undefined_count);
