// The C functions that runtime/execution/known_builtins.h names.
#pragma once

#include "runtime/execution/frame.h"
#include "runtime/execution/known_builtins.h"

typedef Value ValueProbe(Vm *vm, Value receiver, Value argument);
typedef Value FrameProbe(Vm *vm, const Frame *call, uint32_t count);

// One member for each shape, so that the C compiler checks each row's function.
typedef union KnownFunction {
    double (*unary)(double);
    double (*binary)(double, double);
    ValueProbe *value_probe, *boolean_probe;
    FrameProbe *frame_probe;
    const void *inline_only;
    const void *address; // Of any of them.
} KnownFunction;

extern const KnownFunction known_functions[KNOWN_BUILTIN_COUNT];

// For the unary and binary shapes. A unary function ignores `second`.
double known_function_apply(KnownBuiltin builtin, double first, double second);

// Its row declares a probe. Functions on doubles have headers of their own.
#define DECLARE_unary(function)
#define DECLARE_binary(function)
#define DECLARE_value_probe(function) ValueProbe function;
#define DECLARE_boolean_probe(function) ValueProbe function;
#define DECLARE_frame_probe(function) FrameProbe function;
#define DECLARE_inline_only(function)
#define AS_DECLARATION(name, receiver, fewest, most, effect, shape, function) \
    DECLARE_##shape(function)
FOR_EACH_KNOWN_BUILTIN(AS_DECLARATION)
#undef AS_DECLARATION
