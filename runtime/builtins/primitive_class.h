// What Boolean, Number and String share: wrapping a primitive, and getting it back.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/objects/wrapper.h"

// The primitive itself in a plain call, and a wrapper under `new`.
static inline Value wrap_if_constructing(Vm *vm, const Arguments *args, Value primitive,
    Intrinsic prototype, const ObjectClass *object_class)
{
    if (args->new_target == VALUE_UNDEFINED)
        return primitive;
    Structure *structure
        = TRY(structure_from_constructor(vm, args->new_target, prototype, object_class));
    return value_from_cell(wrapper_create(vm, structure, primitive));
}

static inline Value this_unwrapped(Vm *vm, const Arguments *args, const ObjectClass *object_class)
{
    const Wrapper *wrapper = TRY(this_of_class(vm, args, object_class));
    return wrapper->primitive;
}
