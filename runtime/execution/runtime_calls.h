// The functions behind call_runtime. Each is defined beside the feature that it serves.
#pragma once

#include "frontend/runtime_calls.h"
#include "runtime/execution/frame.h"

// The top frame is the one that makes the call.
typedef Value (*RuntimeFunction)(Vm *vm, const Value *values, uint32_t count);

#define AS_DECLARATION(name) Value runtime_##name(Vm *vm, const Value *values, uint32_t count);
FOR_EACH_RUNTIME_CALL(AS_DECLARATION)
#undef AS_DECLARATION

extern const RuntimeFunction runtime_functions[RUNTIME_CALL_COUNT];
