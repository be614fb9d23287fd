// Making functions from text, for Function and its generator and async relatives.
#pragma once

#include "runtime/execution/frame.h"

// ECMA-262 #sec-createdynamicfunction
Value create_dynamic_function(Vm *vm, const Arguments *args, bool is_async, bool is_generator);
