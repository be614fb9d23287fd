// Making functions from text, for Function and its generator and async relatives.
#pragma once

#include "runtime/execution/frame.h"

typedef struct FunctionText {
    const Value *parts; // The parameters, then the body.
    uint32_t part_count;
    uint32_t lines_before;
    String *name, *url; // Either may be NULL.
    bool is_async, is_generator;
} FunctionText;

// In the running realm's global scope. Throws a SyntaxError if a part is not whole by itself.
Value function_from_text(Vm *vm, const FunctionText *text);

// ECMA-262 #sec-createdynamicfunction
Value create_dynamic_function(Vm *vm, const Arguments *args, bool is_async, bool is_generator);
