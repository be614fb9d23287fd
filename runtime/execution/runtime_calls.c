// The table behind call_runtime.
#include "runtime/execution/runtime_calls.h"

#define AS_FUNCTION(name) runtime_##name,
const RuntimeFunction runtime_functions[RUNTIME_CALL_COUNT]
    = { FOR_EACH_RUNTIME_CALL(AS_FUNCTION) };
