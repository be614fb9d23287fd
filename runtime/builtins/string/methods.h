// The methods of String.prototype, which prototype.c gathers into its table.
#pragma once

#include "runtime/builtins/builtin.h"

COLD String *throw_nullish_this(Vm *vm, const Arguments *args);

// RequireObjectCoercible and ToString. May return a rope.
static inline String *this_to_string(Vm *vm, const Arguments *args)
{
    if (LIKELY(value_is_string(args->this_value)))
        return value_as_string(args->this_value);
    return value_is_nullish(args->this_value) ? throw_nullish_this(vm, args)
                                              : other_to_string(vm, args->this_value);
}

static inline String *this_to_flat_string(Vm *vm, const Arguments *args)
{
    String *string = this_to_string(vm, args);
    return string && string_flatten(vm, string) ? string : NULL;
}

// ToIntegerOrInfinity, saturated: every string is shorter than the largest result.
static inline int32_t to_string_position(Vm *vm, Value value)
{
    if (LIKELY(value_is_int32(value)))
        return value_as_int32(value);
    double position = to_integer_or_infinity(vm, value);
    return position < INT32_MIN ? INT32_MIN : position > INT32_MAX ? INT32_MAX : (int32_t)position;
}

// Clamped to 0..length.
static inline uint32_t to_clamped_position(
    Vm *vm, Value value, uint32_t length, uint32_t if_undefined)
{
    if (value == VALUE_UNDEFINED)
        return if_undefined;
    int32_t position = to_string_position(vm, value);
    return position < 0 ? 0 : MIN((uint32_t)position, length);
}

// Variants.
enum { AT_START = 1, AT_END = 2 };
enum { TO_LOWER_CASE, TO_UPPER_CASE };

// Method, element, and the attribute that takes the argument.
#define FOR_EACH_HTML_METHOD(X) \
    X(anchor, "a", "name") \
    X(big, "big", "") \
    X(blink, "blink", "") \
    X(bold, "b", "") \
    X(fixed, "tt", "") \
    X(fontcolor, "font", "color") \
    X(fontsize, "font", "size") \
    X(italics, "i", "") \
    X(link, "a", "href") \
    X(small, "small", "") \
    X(strike, "strike", "") \
    X(sub, "sub", "") \
    X(sup, "sup", "")

#define AS_HTML_METHOD(name, ...) HTML_##name,
enum { FOR_EACH_HTML_METHOD(AS_HTML_METHOD) };
#undef AS_HTML_METHOD

// access.c
Value string_prototype_at(Vm *vm, const Arguments *args);
Value string_prototype_char_at(Vm *vm, const Arguments *args);
Value string_prototype_char_code_at(Vm *vm, const Arguments *args);
Value string_prototype_code_point_at(Vm *vm, const Arguments *args);
Value string_prototype_slice(Vm *vm, const Arguments *args);
Value string_prototype_substr(Vm *vm, const Arguments *args);
Value string_prototype_substring(Vm *vm, const Arguments *args);
Value string_prototype_trim(Vm *vm, const Arguments *args);

// search.c
Value string_prototype_ends_with(Vm *vm, const Arguments *args);
Value string_prototype_includes(Vm *vm, const Arguments *args);
Value string_prototype_index_of(Vm *vm, const Arguments *args);
Value string_prototype_last_index_of(Vm *vm, const Arguments *args);
Value string_prototype_starts_with(Vm *vm, const Arguments *args);

// extend.c
Value string_prototype_concat(Vm *vm, const Arguments *args);
Value string_prototype_html(Vm *vm, const Arguments *args);
Value string_prototype_pad(Vm *vm, const Arguments *args);
Value string_prototype_repeat(Vm *vm, const Arguments *args);

// unicode.c
Value string_prototype_convert_case(Vm *vm, const Arguments *args);
Value string_prototype_is_well_formed(Vm *vm, const Arguments *args);
Value string_prototype_locale_compare(Vm *vm, const Arguments *args);
Value string_prototype_normalize(Vm *vm, const Arguments *args);
Value string_prototype_to_well_formed(Vm *vm, const Arguments *args);

// iterator.c
Value string_prototype_iterator(Vm *vm, const Arguments *args);
