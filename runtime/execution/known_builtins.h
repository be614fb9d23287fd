// The built-ins that the compilers know. Compiled code does their work without making a call frame.
//
// A row gives a name, the receiver, the fewest and the most arguments that compiled code takes, the
// effect, the calling shape and the C function. Any other call of the built-in is an ordinary one.
// The order of the rows means nothing. Only runtime/builtins/known_functions.h takes the functions'
// addresses, so this file depends on no built-in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define FOR_EACH_KNOWN_BUILTIN(X) \
    X(math_abs,                none, 1, 1,   pure,         unary,         fabs) \
    X(math_acos,               none, 1, 1,   pure,         unary,         acos) \
    X(math_acosh,              none, 1, 1,   pure,         unary,         acosh) \
    X(math_asin,               none, 1, 1,   pure,         unary,         asin) \
    X(math_asinh,              none, 1, 1,   pure,         unary,         asinh) \
    X(math_atan,               none, 1, 1,   pure,         unary,         atan) \
    X(math_atan2,              none, 2, 2,   pure,         binary,        atan2) \
    X(math_atanh,              none, 1, 1,   pure,         unary,         atanh) \
    X(math_cbrt,               none, 1, 1,   pure,         unary,         math_cube_root) \
    X(math_ceil,               none, 1, 1,   pure,         unary,         ceil) \
    X(math_cos,                none, 1, 1,   pure,         unary,         cos) \
    X(math_cosh,               none, 1, 1,   pure,         unary,         cosh) \
    X(math_exp,                none, 1, 1,   pure,         unary,         exp) \
    X(math_expm1,              none, 1, 1,   pure,         unary,         expm1) \
    X(math_f16round,           none, 1, 1,   pure,         unary,         math_round_to_float16) \
    X(math_floor,              none, 1, 1,   pure,         unary,         floor) \
    X(math_fround,             none, 1, 1,   pure,         unary,         math_round_to_float32) \
    X(math_imul,               none, 2, 2,   pure,         binary,        math_multiply_int32) \
    X(math_log,                none, 1, 1,   pure,         unary,         log) \
    X(math_log10,              none, 1, 1,   pure,         unary,         log10) \
    X(math_log1p,              none, 1, 1,   pure,         unary,         log1p) \
    X(math_log2,               none, 1, 1,   pure,         unary,         log2) \
    X(math_max,                none, 2, 2,   pure,         binary,        math_maximum) \
    X(math_min,                none, 2, 2,   pure,         binary,        math_minimum) \
    X(math_pow,                none, 2, 2,   pure,         binary,        number_power) \
    X(math_round,              none, 1, 1,   pure,         unary,         math_round_half_up) \
    X(math_sign,               none, 1, 1,   pure,         unary,         math_sign_of) \
    X(math_sin,                none, 1, 1,   pure,         unary,         sin) \
    X(math_sinh,               none, 1, 1,   pure,         unary,         sinh) \
    X(math_sqrt,               none, 1, 1,   pure,         unary,         sqrt) \
    X(math_tan,                none, 1, 1,   pure,         unary,         tan) \
    X(math_tanh,               none, 1, 1,   pure,         unary,         tanh) \
    X(math_trunc,              none, 1, 1,   pure,         unary,         trunc) \
    X(string_char_at,          this, 1, 1,   pure,         inline_only,   NULL) \
    X(string_char_code_at,     this, 1, 1,   pure,         inline_only,   NULL) \
    X(string_from_char_code,   none, 1, 1,   pure,         inline_only,   NULL) \
    X(array_pop,               this, 0, 0,   removes_last, inline_only,   NULL) \
    X(array_push,              this, 1, 1,   appends,      inline_only,   NULL) \
    X(function_call,           this, 1, ANY, calls,        inline_only,   NULL) \
    X(map_get,                 this, 1, 1,   reads,        value_probe,   probe_map_get) \
    X(map_has,                 this, 1, 1,   reads,        boolean_probe, probe_map_has) \
    X(set_has,                 this, 1, 1,   reads,        boolean_probe, probe_set_has) \
    X(typed_array_copy_within, this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_copy_within) \
    X(typed_array_fill,        this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_fill) \
    X(typed_array_includes,    this, 0, ANY, reads,        frame_probe,   probe_typed_array_includes) \
    X(typed_array_index_of,    this, 0, ANY, reads,        frame_probe,   probe_typed_array_index_of) \
    X(typed_array_reverse,     this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_reverse) \
    X(typed_array_set,         this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_set) \
    X(kernels_convert,         none, 0, ANY, writes_typed, frame_probe,   probe_kernels_convert) \
    X(kernels_copy,            none, 0, ANY, writes_typed, frame_probe,   probe_kernels_copy) \
    X(kernels_put,             none, 0, ANY, writes_typed, frame_probe,   probe_kernels_put) \
    X(kernels_roll,            none, 0, ANY, writes_typed, frame_probe,   probe_kernels_roll) \
    X(kernels_truth,           none, 0, ANY, writes_typed, frame_probe,   probe_kernels_truth)

#define AS_ENUM(name, ...) BUILTIN_##name,
typedef enum KnownBuiltin { NO_KNOWN_BUILTIN, FOR_EACH_KNOWN_BUILTIN(AS_ENUM) KNOWN_BUILTIN_COUNT } KnownBuiltin;
#undef AS_ENUM
// clang-format on

// What the compiled path does besides giving a result.
typedef enum BuiltinEffect {
    BUILTIN_EFFECT_pure, // The result depends only on the receiver and the arguments.
    BUILTIN_EFFECT_reads, // It reads objects and changes none.
    BUILTIN_EFFECT_writes_typed, // It writes the elements of typed arrays.
    BUILTIN_EFFECT_appends, // It adds one element to the receiver, an array.
    BUILTIN_EFFECT_removes_last, // It takes one element from the receiver, an array.
    BUILTIN_EFFECT_calls, // It may run any script.
} BuiltinEffect;

// How compiled code calls the C function. A compiler may have an inline form that it prefers.
//
// A *probe* handles the usual case. It runs no script, and neither throws nor polls. Where the full
// built-in might, the probe changes nothing and returns empty, and the ordinary call follows.
typedef enum BuiltinShape {
    BUILTIN_SHAPE_unary, // double (double)
    BUILTIN_SHAPE_binary, // double (double, double)
    BUILTIN_SHAPE_value_probe, // Value (Vm *, Value receiver, Value argument)
    BUILTIN_SHAPE_boolean_probe, // Likewise, and the result is a boolean.
    // Value (Vm *, const Frame *, uint32_t count). The frame holds only the arguments, and the
    // receiver if the row has one.
    BUILTIN_SHAPE_frame_probe,
    BUILTIN_SHAPE_inline_only, // There is no C function.
} BuiltinShape;

typedef struct KnownBuiltinInfo {
    bool reads_this;
    uint8_t fewest_arguments, most_arguments;
    uint8_t effect; // A BuiltinEffect.
    uint8_t shape; // A BuiltinShape.
} KnownBuiltinInfo;

extern const KnownBuiltinInfo known_builtins[KNOWN_BUILTIN_COUNT];

// Whether compiled code handles a call with this many arguments. False for NO_KNOWN_BUILTIN.
static inline bool known_builtin_takes(KnownBuiltin builtin, uint32_t count)
{
    return builtin && count >= known_builtins[builtin].fewest_arguments
        && count <= known_builtins[builtin].most_arguments;
}

static inline bool known_builtin_has_side_effects(KnownBuiltin builtin)
{
    BuiltinEffect effect = known_builtins[builtin].effect;
    return effect != BUILTIN_EFFECT_pure && effect != BUILTIN_EFFECT_reads;
}
