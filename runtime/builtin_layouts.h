// Remembers the property table of each built-in object, for the VM's later realms to copy. That is
// several times faster than interning each row's name and adding it.
#pragma once

#include "runtime/builtin_tables.h"

// Each takes an object as it is allocated for that intrinsic in every realm.

// After the rows have been added.
void builtin_layout_remember(Vm *vm, Intrinsic intrinsic, const Object *object);
// Instead of adding the rows. Returns false if no layout is known.
bool builtin_layout_copy(
    Vm *vm, Intrinsic intrinsic, const BuiltinObject *definition, Object *object);
