// What the parts of Function share with each other and with arguments objects.
#pragma once

#include "runtime/realm.h"

Value function_prototype_bind(Vm *vm, const Arguments *args);

Value realm_make_restricted_accessor(Vm *vm, Realm *realm, int unused_variant);

// The Accessor whose getter and setter are both %ThrowTypeError%.
static inline Value restricted_accessor(Vm *vm, Realm *realm)
{
    return LIKELY(realm->restricted_accessor) ? value_from_cell(realm->restricted_accessor)
                                              : realm_make_restricted_accessor(vm, realm, 0);
}
