// $262, through which conformance tests reach what only a host can do.
#pragma once

#include "runtime/value.h"

// For the running realm. Can throw for lack of memory.
Object *test262_host_create(Vm *vm);
