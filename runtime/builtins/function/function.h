// What the parts of Function share.
#pragma once

#include "runtime/realm.h"

Value function_prototype_bind(Vm *vm, const Arguments *args);

// Its own fields never change.
typedef struct BoundFunction {
    NativeFunction function;
    Value target, this_value;
    Value *arguments;
    uint32_t count;
} BoundFunction;

extern const ObjectClass bound_function_class;

// The target is callable. Can throw.
BoundFunction *bound_function_create(
    Vm *vm, Realm *realm, Object *target, Value this_value, uint32_t count, const Value *arguments);

// Whether the target is a function whose `length` and `name` are yet to be made, and need not be:
// binding it runs no script, and gives the same for as long as it has its structure.
bool is_bound_by_code(const Object *target);
