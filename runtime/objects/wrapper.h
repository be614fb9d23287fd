// Objects that wrap a primitive.
#pragma once

#include "runtime/objects/object.h"

typedef struct Wrapper {
    Object object;
    Value primitive; // A string here is not a rope.
} Wrapper;

extern const ObjectClass boolean_class, number_class, string_class, symbol_class, bigint_class;

static inline bool object_is_wrapper(const Object *object)
{
    const ObjectClass *object_class = object->structure->object_class;
    return object_class == &boolean_class || object_class == &number_class
        || object_class == &string_class || object_class == &symbol_class
        || object_class == &bigint_class;
}

// The structure is for the primitive's class. Can throw for a long rope.
Wrapper *wrapper_create(Vm *vm, Structure *structure, Value primitive);

// In the running realm. The primitive is not nullish.
Object *primitive_prototype(Vm *vm, Value primitive);
Object *realm_primitive_prototype(Vm *vm, Realm *realm, Value primitive);
// Where a lookup goes on from a cell of this structure, which may be a primitive.
Object *realm_prototype_for(Vm *vm, Realm *realm, const Structure *structure);
Structure *wrapper_structure(Vm *vm, Value primitive);
