// The global FFI object.
#pragma once

#include "runtime/value.h"

// In the running realm. Can throw.
Object *ffi_namespace_create(Vm *vm);
