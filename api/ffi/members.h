// Builds the objects that the FFI gives to scripts.
#pragma once

#include "runtime/builtins/builtin.h"

// Its first capture is `owner`, so it works whatever `this` is.
static inline Value member_function_create(
    Vm *vm, Object *owner, PropertyKey name, uint8_t length, NativeCall call)
{
    NativeClosure *function = native_closure_create(vm, call, length);
    function->function.name = name;
    function->captures[0] = value_from_cell(owner);
    return value_from_cell(function);
}

static inline void *member_owner(const Arguments *args)
{
    return value_as_cell(callee_captures(args)[0]);
}

// Adds `close`, and the same function as Symbol.dispose for `using`. Can throw.
static inline bool member_add_close(Vm *vm, Object *owner, NativeCall close)
{
    PropertyKey name = key_from_ascii(vm, "close");
    Value function = member_function_create(vm, owner, name, 0, close);
    return object_put_direct(vm, owner, name, function, PROPERTY_HIDDEN)
        && object_put_direct(vm, owner, SYMBOL_KEY(dispose), function, PROPERTY_HIDDEN);
}

static inline void *member_owner_create(Vm *vm, const ObjectClass *object_class)
{
    return object_allocate(vm, structure_root(vm, object_class, INTRINSIC(object_prototype), 0));
}
