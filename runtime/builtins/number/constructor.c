// The Number constructor, and the global functions that parse and test numbers.
#include "runtime/builtins/primitive_class.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/operations/bigint.h"
#include "runtime/strings/flat.h"

#include <float.h>
#include <math.h>

// ECMA-262 #sec-number-constructor-number-value
static Value number_constructor(Vm *vm, const Arguments *args)
{
    Value number = args->count ? TRY(to_numeric(vm, args->values[0])) : value_from_int32(0);
    if (!value_is_number(number))
        number = value_from_number(bigint_to_double(value_as_bigint(number)));
    return wrap_if_constructing(vm, args, number, INTRINSIC_number_prototype, &number_class);
}

// A number, or a flat string that is too short to need a poll.
static ALWAYS_INLINE bool reads_as_number_safely(Vm *vm, Value value)
{
    if (value_is_number(value))
        return true;
    const String *string = value_try_flat_string(vm, value);
    return string && string->length <= MAX_PROBED_LENGTH;
}

METHOD_PROBE(number_function)
{
    if (value_is_number(first))
        return first;
    if (!value_is_cell(first))
        return value_from_number(to_number(vm, first));
    if (value_is_bigint(first) && bigint_bit_length(value_as_bigint(first)) <= MAX_PROBED_LENGTH)
        return value_from_number(bigint_to_double(value_as_bigint(first)));
    return reads_as_number_safely(vm, first)
        ? value_from_number(number_from_text(string_text(value_as_string(first))))
        : VALUE_EMPTY;
}

typedef enum NumberTest { IS_FINITE, IS_INTEGER, IS_NAN, IS_SAFE_INTEGER } NumberTest;

static bool number_passes(double number, NumberTest test)
{
    switch (test) {
    case IS_FINITE:
        return isfinite(number);
    case IS_INTEGER:
        return isfinite(number) && trunc(number) == number;
    case IS_NAN:
        return isnan(number);
    case IS_SAFE_INTEGER:
        return fabs(number) <= MAX_SAFE_INTEGER && trunc(number) == number;
    }
    UNREACHABLE();
}

static ALWAYS_INLINE Value value_passes(Value value, NumberTest test)
{
    if (value_is_int32(value))
        return value_from_boolean(test != IS_NAN);
    return value_from_boolean(
        value_is_number(value) && number_passes(value_as_double(value), test));
}

// ECMA-262 #sec-number.isfinite and the three after it
static Value number_constructor_test(Vm *vm, const Arguments *args)
{
    return value_passes(argument(args, 0), callee_variant(args));
}

METHOD_PROBE(number_is_finite)
{
    return value_passes(first, IS_FINITE);
}

METHOD_PROBE(number_is_integer)
{
    return value_passes(first, IS_INTEGER);
}

METHOD_PROBE(number_is_nan)
{
    return value_passes(first, IS_NAN);
}

METHOD_PROBE(number_is_safe_integer)
{
    return value_passes(first, IS_SAFE_INTEGER);
}

METHOD_PROBE(global_is_finite)
{
    Value number
        = value_is_bigint(first) ? VALUE_EMPTY : probe_number_function(vm, receiver, first, second);
    return number ? value_passes(number, IS_FINITE) : VALUE_EMPTY;
}

METHOD_PROBE(global_is_nan)
{
    Value number
        = value_is_bigint(first) ? VALUE_EMPTY : probe_number_function(vm, receiver, first, second);
    return number ? value_passes(number, IS_NAN) : VALUE_EMPTY;
}

// ECMA-262 #sec-isfinite-number and #sec-isnan-number
static Value global_test_number(Vm *vm, const Arguments *args)
{
    double number = TRY(to_number(vm, argument(args, 0)));
    return value_from_boolean(number_passes(number, callee_variant(args)));
}

// ECMA-262 #sec-parsefloat-string
static ALWAYS_INLINE Value parse_float(Vm *vm, Value value)
{
    // A number reads back as itself, except that -0 prints as "0".
    if (value_is_number(value))
        return value_as_number(value) == 0 ? value_from_int32(0) : value;
    String *string = TRY(to_flat_string(vm, value));
    return value_from_number(number_parse_float(string_text(string)));
}

static Value global_parse_float(Vm *vm, const Arguments *args)
{
    return parse_float(vm, argument(args, 0));
}

METHOD_PROBE(global_parse_float)
{
    return reads_as_number_safely(vm, first) ? parse_float(vm, first) : VALUE_EMPTY;
}

// ECMA-262 #sec-parseint-string-radix
static ALWAYS_INLINE Value parse_int(Vm *vm, Value value, Value radix_value)
{
    bool is_decimal = radix_value == VALUE_UNDEFINED || radix_value == value_from_int32(10);
    if (is_decimal && value_is_number(value)) {
        // These print with no exponent, so parsing stops at the point.
        double number = value_as_number(value);
        if (fabs(number) >= 1 && fabs(number) <= INT32_MAX)
            return value_from_int32((int32_t)number);
    }
    String *string = TRY(to_flat_string(vm, value));
    int32_t radix = TRY(to_int32(vm, radix_value));
    return value_from_number(number_parse_int(string_text(string), radix));
}

static Value global_parse_int(Vm *vm, const Arguments *args)
{
    return parse_int(vm, argument(args, 0), argument(args, 1));
}

METHOD_PROBE(global_parse_int)
{
    return reads_as_number_safely(vm, first) && value_is_plain_position(second)
        ? parse_int(vm, first, second)
        : VALUE_EMPTY;
}

DEFINE_MARK_AS_KNOWN(global_is_finite)
DEFINE_MARK_AS_KNOWN(global_is_nan)
DEFINE_MARK_AS_KNOWN(global_parse_float)
DEFINE_MARK_AS_KNOWN(global_parse_int)
DEFINE_MARK_AS_KNOWN(number_function)

const BuiltinObject builtin_is_finite = { .name = "isFinite",
    .length = 1,
    .call = global_test_number,
    .variant = IS_FINITE,
    .finish = mark_as_global_is_finite };
const BuiltinObject builtin_is_nan = { .name = "isNaN",
    .length = 1,
    .call = global_test_number,
    .variant = IS_NAN,
    .finish = mark_as_global_is_nan };
const BuiltinObject builtin_parse_float = { .name = "parseFloat",
    .length = 1,
    .call = global_parse_float,
    .finish = mark_as_global_parse_float };
const BuiltinObject builtin_parse_int = {
    .name = "parseInt", .length = 2, .call = global_parse_int, .finish = mark_as_global_parse_int
};

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(number_prototype),
    BUILTIN_METHOD("isFinite", 1, number_constructor_test, .variant = IS_FINITE,
        .known = BUILTIN_number_is_finite),
    BUILTIN_METHOD("isInteger", 1, number_constructor_test, .variant = IS_INTEGER,
        .known = BUILTIN_number_is_integer),
    BUILTIN_METHOD(
        "isNaN", 1, number_constructor_test, .variant = IS_NAN, .known = BUILTIN_number_is_nan),
    BUILTIN_METHOD("isSafeInteger", 1, number_constructor_test, .variant = IS_SAFE_INTEGER,
        .known = BUILTIN_number_is_safe_integer),
    BUILTIN_INTRINSIC("parseFloat", parse_float),
    BUILTIN_INTRINSIC("parseInt", parse_int),
    BUILTIN_CONSTANT("EPSILON", DBL_EPSILON),
    BUILTIN_CONSTANT("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER),
    BUILTIN_CONSTANT("MAX_VALUE", DBL_MAX),
    BUILTIN_CONSTANT("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER),
    BUILTIN_CONSTANT("MIN_VALUE", DBL_TRUE_MIN),
    BUILTIN_CONSTANT("NaN", NAN),
    BUILTIN_CONSTANT("NEGATIVE_INFINITY", -INFINITY),
    BUILTIN_CONSTANT("POSITIVE_INFINITY", INFINITY),
};
const BuiltinObject builtin_number_constructor
    = { BUILTIN_PROPERTIES(constructor_rows), .name = "Number", .length = 1,
          .call = number_constructor, .is_constructor = true, .finish = mark_as_number_function };
