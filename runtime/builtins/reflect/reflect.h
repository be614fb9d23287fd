// The functions of Reflect that the optimizing tier recognises.
#pragma once

#include "runtime/builtins/builtin.h"

// The variants of reflect_keyed.
typedef enum KeyedMethod {
    REFLECT_DEFINE,
    REFLECT_DELETE,
    REFLECT_DESCRIBE,
    REFLECT_GET,
    REFLECT_HAS,
    REFLECT_SET,
} KeyedMethod;

Value reflect_apply(Vm *vm, const Arguments *args);
Value reflect_keyed(Vm *vm, const Arguments *args);
Value reflect_get_prototype_of(Vm *vm, const Arguments *args);
Value reflect_own_keys(Vm *vm, const Arguments *args);
