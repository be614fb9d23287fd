// The built-in objects that each realm makes on first use.
#pragma once

// X(name) is defined by `const BuiltinObject builtin_<name>`. A class is a constructor and a
// prototype: CLASS(X, map) is map_constructor and map_prototype.
#define INTRINSIC_CLASS(X, name) X(name##_constructor) X(name##_prototype)

// clang-format off
#define FOR_EACH_INTRINSIC(X) \
    X(global) \
    X(eval) \
    X(throw_type_error) \
    INTRINSIC_CLASS(X, object) \
    INTRINSIC_CLASS(X, function) \
    X(reflect) \
    X(proxy_constructor) \
    \
    INTRINSIC_CLASS(X, error) \
    INTRINSIC_CLASS(X, eval_error) \
    INTRINSIC_CLASS(X, range_error) \
    INTRINSIC_CLASS(X, reference_error) \
    INTRINSIC_CLASS(X, syntax_error) \
    INTRINSIC_CLASS(X, type_error) \
    INTRINSIC_CLASS(X, uri_error) \
    INTRINSIC_CLASS(X, aggregate_error) \
    INTRINSIC_CLASS(X, suppressed_error) \
    INTRINSIC_CLASS(X, symbol) \
    INTRINSIC_CLASS(X, bigint) \
    \
    INTRINSIC_CLASS(X, boolean) \
    INTRINSIC_CLASS(X, number) \
    INTRINSIC_CLASS(X, string) \
    INTRINSIC_CLASS(X, date) \
    X(string_iterator_prototype) \
    X(math) \
    X(json) \
    X(parse_int) \
    X(parse_float) \
    X(is_nan) \
    X(is_finite) \
    X(decode_uri) \
    X(decode_uri_component) \
    X(encode_uri) \
    X(encode_uri_component) \
    X(escape) \
    X(unescape) \
    \
    INTRINSIC_CLASS(X, regexp) \
    X(regexp_string_iterator_prototype) \
    \
    INTRINSIC_CLASS(X, array) \
    INTRINSIC_CLASS(X, iterator) \
    X(array_values) \
    X(array_to_string) \
    X(array_iterator_prototype) \
    X(iterator_helper_prototype) \
    X(wrapped_iterator_prototype) \
    \
    INTRINSIC_CLASS(X, map) \
    INTRINSIC_CLASS(X, set) \
    INTRINSIC_CLASS(X, weak_map) \
    INTRINSIC_CLASS(X, weak_set) \
    INTRINSIC_CLASS(X, weak_ref) \
    INTRINSIC_CLASS(X, finalization_registry) \
    X(map_iterator_prototype) \
    X(set_iterator_prototype) \
    \
    INTRINSIC_CLASS(X, array_buffer) \
    INTRINSIC_CLASS(X, shared_array_buffer) \
    INTRINSIC_CLASS(X, data_view) \
    INTRINSIC_CLASS(X, typed_array) \
    INTRINSIC_CLASS(X, int8_array) \
    INTRINSIC_CLASS(X, uint8_array) \
    INTRINSIC_CLASS(X, uint8_clamped_array) \
    INTRINSIC_CLASS(X, int16_array) \
    INTRINSIC_CLASS(X, uint16_array) \
    INTRINSIC_CLASS(X, int32_array) \
    INTRINSIC_CLASS(X, uint32_array) \
    INTRINSIC_CLASS(X, float32_array) \
    INTRINSIC_CLASS(X, float64_array) \
    INTRINSIC_CLASS(X, float16_array) \
    INTRINSIC_CLASS(X, bigint64_array) \
    INTRINSIC_CLASS(X, biguint64_array) \
    X(atomics) \
    X(kernels) \
    \
    INTRINSIC_CLASS(X, promise) \
    INTRINSIC_CLASS(X, generator_function) \
    INTRINSIC_CLASS(X, async_function) \
    INTRINSIC_CLASS(X, async_generator_function) \
    INTRINSIC_CLASS(X, disposable_stack) \
    INTRINSIC_CLASS(X, async_disposable_stack) \
    X(generator_prototype) \
    X(async_generator_prototype) \
    X(async_iterator_prototype) \
    X(async_from_sync_iterator_prototype) \
    \
    X(console) \
    X(performance) \
    INTRINSIC_CLASS(X, performance_entry) \
    INTRINSIC_CLASS(X, performance_mark) \
    INTRINSIC_CLASS(X, performance_measure) \
    INTRINSIC_CLASS(X, text_encoder) \
    INTRINSIC_CLASS(X, text_decoder)
// clang-format on

#define AS_INTRINSIC(name) INTRINSIC_##name,
typedef enum Intrinsic {
    INTRINSIC_NONE,
    FOR_EACH_INTRINSIC(AS_INTRINSIC) INTRINSIC_COUNT
} Intrinsic;
#undef AS_INTRINSIC
