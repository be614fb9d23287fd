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
