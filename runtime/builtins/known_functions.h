// The C functions that runtime/execution/known_builtins.h names.
#pragma once

#include "runtime/execution/frame.h"
#include "runtime/execution/known_builtins.h"

typedef Value ValueProbe(Vm *vm, Value receiver, Value argument);
typedef Value MethodProbe(Vm *vm, Value receiver, Value first, Value second);
typedef Value FrameProbe(Vm *vm, const Frame *call, uint32_t count);

// One member for each shape, so that the C compiler checks each row's function.
typedef union KnownFunction {
    double (*unary)(double);
    double (*binary)(double, double);
    ValueProbe *value_probe, *boolean_probe;
    FrameProbe *frame_probe;
    MethodProbe *gives_value, *gives_boolean, *gives_int32, *gives_number, *gives_string,
        *gives_bigint, *callee_probe;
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
#define DECLARE_gives_value(function) MethodProbe function;
#define DECLARE_gives_boolean(function) MethodProbe function;
#define DECLARE_gives_int32(function) MethodProbe function;
#define DECLARE_gives_number(function) MethodProbe function;
#define DECLARE_gives_string(function) MethodProbe function;
#define DECLARE_gives_bigint(function) MethodProbe function;
#define DECLARE_callee_probe(function) MethodProbe function;
#define DECLARE_inline_only(function)
#define AS_DECLARATION(name, receiver, fewest, most, effect, shape, function) \
    DECLARE_##shape(function)
FOR_EACH_KNOWN_BUILTIN(AS_DECLARATION)
#undef AS_DECLARATION

// If the value is a typed array constructor that has made one: their structure.
const Structure *typed_array_structure_made_by(Value constructor);

#define METHOD_PROBE(name) Value probe_##name(Vm *vm, Value receiver, Value first, Value second)

// A position that converts with no effects.
static ALWAYS_INLINE bool value_is_plain_position(Value value)
{
    return LIKELY(value_is_int32(value)) || value == VALUE_UNDEFINED;
}

// Defines a BuiltinObject's `finish`, for an intrinsic function that is a known built-in.
#define DEFINE_MARK_AS_KNOWN(name) \
    static void mark_as_##name(Vm *vm, Realm *realm, Object *function) \
    { \
        ((NativeFunction *)function)->known = BUILTIN_##name; \
    }
