// C functions that call scripts.
#pragma once

#include "runtime/objects/function.h"

extern const ObjectClass script_callback_class;

// FFI.callback
Value script_callback_create(Vm *vm, const Arguments *args);

// Throws if the callback has been closed.
void *script_callback_address(Vm *vm, Value callback);
