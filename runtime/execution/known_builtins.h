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
#define FOR_EACH_DATA_VIEW_TYPE(Y, X) \
    Y(X, int8, Int8) Y(X, uint8, Uint8) Y(X, int16, Int16) Y(X, uint16, Uint16) \
    Y(X, int32, Int32) Y(X, uint32, Uint32) Y(X, float16, Float16) Y(X, float32, Float32) \
    Y(X, float64, Float64) Y(X, bigint64, BigInt64) Y(X, biguint64, BigUint64)

#define DATA_VIEW_ROWS(X, type, Name) \
    X(data_view_get_##type,    this, 1, 2,   reads,        gives_value,   probe_data_view_get_##type) \
    X(data_view_set_##type,    this, 2, 3,   writes_typed, frame_probe,   probe_data_view_set_##type)

#define FOR_EACH_DATE_GETTER(Y, X) \
    Y(X, YEAR) Y(X, MONTH) Y(X, DAY) Y(X, HOUR) Y(X, MINUTE) Y(X, SECOND) Y(X, MILLISECOND) Y(X, WEEKDAY)

#define DATE_ROW(X, field) \
    X(date_get_FIELD_##field,  this, 0, 0,   reads,        gives_number,  probe_date_get_FIELD_##field)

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
    X(math_clz32,              none, 1, 1,   pure,         unary,         math_leading_zeros) \
    X(math_cos,                none, 1, 1,   pure,         unary,         cos) \
    X(math_cosh,               none, 1, 1,   pure,         unary,         cosh) \
    X(math_exp,                none, 1, 1,   pure,         unary,         exp) \
    X(math_expm1,              none, 1, 1,   pure,         unary,         expm1) \
    X(math_f16round,           none, 1, 1,   pure,         unary,         math_round_to_float16) \
    X(math_floor,              none, 1, 1,   pure,         unary,         floor) \
    X(math_fround,             none, 1, 1,   pure,         unary,         math_round_to_float32) \
    X(math_hypot,              none, 2, 2,   pure,         binary,        math_hypotenuse) \
    X(math_imul,               none, 2, 2,   pure,         binary,        math_multiply_int32) \
    X(math_log,                none, 1, 1,   pure,         unary,         log) \
    X(math_log10,              none, 1, 1,   pure,         unary,         log10) \
    X(math_log1p,              none, 1, 1,   pure,         unary,         log1p) \
    X(math_log2,               none, 1, 1,   pure,         unary,         log2) \
    X(math_max,                none, 2, 2,   pure,         binary,        math_maximum) \
    X(math_min,                none, 2, 2,   pure,         binary,        math_minimum) \
    X(math_pow,                none, 2, 2,   pure,         binary,        number_power) \
    X(math_random,             none, 0, 0,   writes_hidden, gives_number, probe_math_random) \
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
    X(string_at,               this, 1, 1,   pure,         gives_value,   probe_string_at) \
    X(string_code_point_at,    this, 1, 1,   pure,         gives_int32,   probe_string_code_point_at) \
    X(string_ends_with,        this, 1, 2,   pure,         gives_boolean, probe_string_ends_with) \
    X(string_includes,         this, 1, 2,   pure,         gives_boolean, probe_string_includes) \
    X(string_index_of,         this, 1, 2,   pure,         gives_int32,   probe_string_index_of) \
    X(string_last_index_of,    this, 1, 2,   pure,         gives_int32,   probe_string_last_index_of) \
    X(string_pad_end,          this, 1, 2,   pure,         gives_string,  probe_string_pad_end) \
    X(string_pad_start,        this, 1, 2,   pure,         gives_string,  probe_string_pad_start) \
    X(string_slice,            this, 1, 2,   pure,         gives_string,  probe_string_slice) \
    X(string_starts_with,      this, 1, 2,   pure,         gives_boolean, probe_string_starts_with) \
    X(string_substr,           this, 1, 2,   pure,         gives_string,  probe_string_substr) \
    X(string_substring,        this, 1, 2,   pure,         gives_string,  probe_string_substring) \
    X(string_to_lower_case,    this, 0, 0,   pure,         gives_string,  probe_string_to_lower_case) \
    X(string_to_upper_case,    this, 0, 0,   pure,         gives_string,  probe_string_to_upper_case) \
    X(string_trim,             this, 0, 0,   pure,         gives_string,  probe_string_trim) \
    X(string_trim_end,         this, 0, 0,   pure,         gives_string,  probe_string_trim_end) \
    X(string_trim_start,       this, 0, 0,   pure,         gives_string,  probe_string_trim_start) \
    X(string_from_code_point,  none, 1, 1,   pure,         gives_string,  probe_string_from_code_point) \
    X(string_locale_compare,   this, 1, 1,   pure,         gives_int32,   probe_string_locale_compare) \
    X(string_function,         none, 1, 1,   pure,         gives_string,  probe_string_function) \
    X(boolean_function,        none, 1, 1,   pure,         gives_boolean, probe_boolean_function) \
    X(number_function,         none, 1, 1,   pure,         gives_number,  probe_number_function) \
    X(number_is_finite,        none, 1, 1,   pure,         gives_boolean, probe_number_is_finite) \
    X(number_is_integer,       none, 1, 1,   pure,         gives_boolean, probe_number_is_integer) \
    X(number_is_nan,           none, 1, 1,   pure,         gives_boolean, probe_number_is_nan) \
    X(number_is_safe_integer,  none, 1, 1,   pure,         gives_boolean, probe_number_is_safe_integer) \
    X(number_to_string,        this, 0, 1,   pure,         gives_string,  probe_number_to_string) \
    X(global_is_finite,        none, 1, 1,   pure,         gives_boolean, probe_global_is_finite) \
    X(global_is_nan,           none, 1, 1,   pure,         gives_boolean, probe_global_is_nan) \
    X(global_parse_float,      none, 1, 1,   pure,         gives_number,  probe_global_parse_float) \
    X(global_parse_int,        none, 1, 2,   pure,         gives_number,  probe_global_parse_int) \
    X(bigint_function,         none, 1, 1,   pure,         gives_bigint,  probe_bigint_function) \
    X(bigint_as_int_n,         none, 2, 2,   pure,         gives_bigint,  probe_bigint_as_int_n) \
    X(bigint_as_uint_n,        none, 2, 2,   pure,         gives_bigint,  probe_bigint_as_uint_n) \
    X(object_is,               none, 2, 2,   pure,         gives_boolean, probe_object_is) \
    X(date_get_time,           this, 0, 0,   reads,        gives_number,  probe_date_get_time) \
    FOR_EACH_DATE_GETTER(DATE_ROW, X) \
    X(regexp_test,             this, 1, 1,   writes_last_index, gives_boolean, probe_regexp_test) \
    X(regexp_exec,             this, 1, 1,   writes_last_index, callee_probe, probe_regexp_exec) \
    X(string_match,            this, 1, 1,   writes_last_index, callee_probe, probe_string_match) \
    X(array_at,                this, 1, 1,   reads,        gives_value,   probe_array_at) \
    X(array_includes,          this, 1, 1,   reads,        gives_boolean, probe_array_includes) \
    X(array_index_of,          this, 1, 1,   reads,        gives_int32,   probe_array_index_of) \
    X(array_pop,               this, 0, 0,   removes_last, inline_only,   NULL) \
    X(array_push,              this, 1, 1,   appends,      inline_only,   NULL) \
    X(array_shift,             this, 0, 0,   writes_array, gives_value,   probe_array_shift) \
    X(array_unshift,           this, 1, 1,   writes_array, gives_int32,   probe_array_unshift) \
    X(array_of,                this, 0, ANY, reads,        inline_only,   NULL) \
    X(function_call,           this, 1, ANY, calls,        inline_only,   NULL) \
    X(map_get,                 this, 1, 1,   reads,        value_probe,   probe_map_get) \
    X(map_has,                 this, 1, 1,   reads,        boolean_probe, probe_map_has) \
    X(set_has,                 this, 1, 1,   reads,        boolean_probe, probe_set_has) \
    X(map_set,                 this, 2, 2,   writes_hidden, gives_value,  probe_map_set) \
    X(map_delete,              this, 1, 1,   writes_hidden, gives_boolean, probe_map_delete) \
    X(map_size,                this, 0, 0,   reads,        inline_only,   NULL) \
    X(set_add,                 this, 1, 1,   writes_hidden, gives_value,  probe_set_add) \
    X(set_delete,              this, 1, 1,   writes_hidden, gives_boolean, probe_set_delete) \
    X(set_size,                this, 0, 0,   reads,        inline_only,   NULL) \
    X(weak_map_get,            this, 1, 1,   reads,        value_probe,   probe_weak_map_get) \
    X(weak_map_has,            this, 1, 1,   reads,        boolean_probe, probe_weak_map_has) \
    X(weak_map_set,            this, 2, 2,   writes_hidden, gives_value,  probe_weak_map_set) \
    X(weak_set_add,            this, 1, 1,   writes_hidden, gives_value,  probe_weak_set_add) \
    X(weak_set_has,            this, 1, 1,   reads,        boolean_probe, probe_weak_set_has) \
    X(typed_array_copy_within, this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_copy_within) \
    X(typed_array_fill,        this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_fill) \
    X(typed_array_includes,    this, 0, ANY, reads,        frame_probe,   probe_typed_array_includes) \
    X(typed_array_index_of,    this, 0, ANY, reads,        frame_probe,   probe_typed_array_index_of) \
    X(typed_array_reverse,     this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_reverse) \
    X(typed_array_set,         this, 0, ANY, writes_typed, frame_probe,   probe_typed_array_set) \
    X(data_view_byte_length,   this, 0, 0,   reads,        inline_only,   NULL) \
    FOR_EACH_DATA_VIEW_TYPE(DATA_VIEW_ROWS, X) \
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
    BUILTIN_EFFECT_writes_array, // It changes the receiver's elements, length and storage.
    BUILTIN_EFFECT_writes_hidden, // It changes what only built-ins read, such as a Map's entries.
    BUILTIN_EFFECT_writes_last_index, // It sets a RegExp's `lastIndex`.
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
    // Probes of the form Value (Vm *, Value receiver, Value first, Value second), by the type of
    // their result. What the row or the call lacks is undefined. They may flatten short strings.
    BUILTIN_SHAPE_gives_value,
    BUILTIN_SHAPE_gives_boolean,
    BUILTIN_SHAPE_gives_int32,
    BUILTIN_SHAPE_gives_number,
    BUILTIN_SHAPE_gives_string,
    BUILTIN_SHAPE_gives_bigint,
    // As gives_value, with the built-in itself in place of a second argument. That tells its realm.
    BUILTIN_SHAPE_callee_probe,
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
