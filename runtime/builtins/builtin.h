// What every built-in needs: the tables that declare it, and the checks that many share.
#pragma once

#include "runtime/builtin_hooks.h"
#include "runtime/builtin_tables.h"
#include "runtime/errors.h"
#include "runtime/objects/array.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/strings/string_builder.h"

#define BUILTIN_SPECIES BUILTIN_GETTER("@species", builtin_return_this)

// `this` if it has the class; otherwise throws a TypeError that names the running method.
void *this_of_class(Vm *vm, const Arguments *args, const ObjectClass *object_class);

// These throw a TypeError that names the running function, and return false.
bool require_new(Vm *vm, const Arguments *args);
bool require_callable(Vm *vm, Value value);
Object *require_object(Vm *vm, Value value);

// ECMA-262 #sec-speciesconstructor
Value species_constructor(Vm *vm, Object *object, Intrinsic default_constructor);
