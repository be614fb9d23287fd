// What the parts of Function share.
#pragma once

#include "runtime/realm.h"

Value function_prototype_bind(Vm *vm, const Arguments *args);
