// The Number constructor, and the global functions that parse and test numbers.
#include "runtime/builtins/primitive_class.h"

#include "runtime/operations/bigint.h"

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

// ECMA-262 #sec-number.isfinite and the three after it
static Value number_constructor_test(Vm *vm, const Arguments *args)
{
    Value value = argument(args, 0);
    if (value_is_int32(value))
        return value_from_boolean(callee_variant(args) != IS_NAN);
    return value_from_boolean(
        value_is_number(value) && number_passes(value_as_double(value), callee_variant(args)));
}

// ECMA-262 #sec-isfinite-number and #sec-isnan-number
static Value global_test_number(Vm *vm, const Arguments *args)
{
    double number = TRY(to_number(vm, argument(args, 0)));
    return value_from_boolean(number_passes(number, callee_variant(args)));
}

// ECMA-262 #sec-parsefloat-string
static Value global_parse_float(Vm *vm, const Arguments *args)
{
    Value value = argument(args, 0);
    // A number reads back as itself, except that -0 prints as "0".
    if (value_is_number(value))
        return value_as_number(value) == 0 ? value_from_int32(0) : value;
    String *string = TRY(to_flat_string(vm, value));
    return value_from_number(number_parse_float(string_text(string)));
}

// ECMA-262 #sec-parseint-string-radix
static Value global_parse_int(Vm *vm, const Arguments *args)
{
    Value value = argument(args, 0), radix_value = argument(args, 1);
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

const BuiltinObject builtin_is_finite
    = { .name = "isFinite", .length = 1, .call = global_test_number, .variant = IS_FINITE };
const BuiltinObject builtin_is_nan
    = { .name = "isNaN", .length = 1, .call = global_test_number, .variant = IS_NAN };
const BuiltinObject builtin_parse_float
    = { .name = "parseFloat", .length = 1, .call = global_parse_float };
const BuiltinObject builtin_parse_int
    = { .name = "parseInt", .length = 2, .call = global_parse_int };

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(number_prototype),
    BUILTIN_METHOD("isFinite", 1, number_constructor_test, .variant = IS_FINITE),
    BUILTIN_METHOD("isInteger", 1, number_constructor_test, .variant = IS_INTEGER),
    BUILTIN_METHOD("isNaN", 1, number_constructor_test, .variant = IS_NAN),
    BUILTIN_METHOD("isSafeInteger", 1, number_constructor_test, .variant = IS_SAFE_INTEGER),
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
const BuiltinObject builtin_number_constructor = { BUILTIN_PROPERTIES(constructor_rows),
    .name = "Number", .length = 1, .call = number_constructor, .is_constructor = true };
