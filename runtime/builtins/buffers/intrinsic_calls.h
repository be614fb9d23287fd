// The built-ins on typed arrays that compiled code calls as plain C functions, with no frame.
#pragma once

#include "runtime/execution/frame.h"
#include "runtime/execution/profile.h"

// Each reads `this` and `count` arguments from `call`, and nothing else of it. It runs no script
// and neither throws nor polls. Where the full built-in might, it does nothing and gives empty.
typedef Value (*IntrinsicCall)(Vm *vm, const Frame *call, uint32_t count);

#define AS_DECLARATION(name) Value intrinsic_##name(Vm *vm, const Frame *call, uint32_t count);
FOR_EACH_INTRINSIC_CALL(AS_DECLARATION)
#undef AS_DECLARATION

// NULL for the other fast calls.
IntrinsicCall intrinsic_call_for(FastCall which);
