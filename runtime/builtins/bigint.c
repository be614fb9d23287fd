// The BigInt constructor and prototype.
#include "runtime/operations/bigint.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/builtins/primitive_class.h"

#include <math.h>

// ECMA-262 #sec-bigint-constructor-number-value
static Value bigint_constructor(Vm *vm, const Arguments *args)
{
    if (args->new_target != VALUE_UNDEFINED)
        THROW(TYPE, "BigInt is not a constructor");
    Value primitive = TRY(to_primitive(vm, argument(args, 0), HINT_NUMBER));
    if (!value_is_number(primitive))
        return value_from_cell(to_bigint(vm, primitive));
    double number = value_as_number(primitive);
    if (isinf(number) || trunc(number) != number)
        THROW(RANGE, "Cannot convert %V to a BigInt because it is not an integer", primitive);
    return value_from_cell(bigint_from_double(vm, number));
}

// ECMA-262 #sec-bigint.asintn and #sec-bigint.asuintn. The variant is whether it is signed.
static Value bigint_as_bits(Vm *vm, const Arguments *args)
{
    uint64_t bit_count = TRY(to_index(vm, argument(args, 0)));
    const BigInt *bigint = TRY(to_bigint(vm, argument(args, 1)));
    return value_from_cell(bigint_truncate(vm, bigint, bit_count, callee_variant(args)));
}

METHOD_PROBE(bigint_function)
{
    if (value_is_int32(first))
        return value_from_cell(bigint_from_int64(vm, value_as_int32(first)));
    if (!value_is_number(first))
        return value_is_bigint(first) ? first : VALUE_EMPTY;
    double number = value_as_number(first);
    return isinf(number) || trunc(number) != number
        ? VALUE_EMPTY
        : value_from_cell(bigint_from_double(vm, number));
}

static ALWAYS_INLINE Value try_as_bits(Vm *vm, Value count, Value value, bool is_signed)
{
    uint32_t bit_count = (uint32_t)value_as_int32(count);
    if (!value_is_int32(count) || bit_count > MAX_INFALLIBLE_BIGINT_BITS || !value_is_bigint(value))
        return VALUE_EMPTY;
    return value_from_cell(bigint_truncate(vm, value_as_bigint(value), bit_count, is_signed));
}

METHOD_PROBE(bigint_as_int_n)
{
    return try_as_bits(vm, first, second, true);
}

METHOD_PROBE(bigint_as_uint_n)
{
    return try_as_bits(vm, first, second, false);
}

DEFINE_MARK_AS_KNOWN(bigint_function)

// ECMA-262 #sec-thisbigintvalue
static Value bigint_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_is_bigint(args->this_value) ? args->this_value
                                             : this_unwrapped(vm, args, &bigint_class);
}

// ECMA-262 #sec-bigint.prototype.tostring
static Value bigint_prototype_to_string(Vm *vm, const Arguments *args)
{
    const BigInt *bigint = value_as_bigint(TRY(bigint_prototype_value_of(vm, args)));
    Value given = argument(args, 0);
    double radix = given == VALUE_UNDEFINED ? 10 : TRY(to_integer_or_infinity(vm, given));
    if (radix < 2 || radix > 36)
        THROW(RANGE, "toString needs a radix from 2 to 36, not %V", value_from_number(radix));
    return value_from_cell(bigint_to_string(vm, bigint, (int)radix));
}

// ECMA-262 #sec-bigint.prototype.tolocalestring
static Value bigint_prototype_to_locale_string(Vm *vm, const Arguments *args)
{
    return value_from_cell(to_string(vm, TRY(bigint_prototype_value_of(vm, args))));
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(bigint_constructor),
    BUILTIN_METHOD("toLocaleString", 0, bigint_prototype_to_locale_string),
    BUILTIN_METHOD("toString", 0, bigint_prototype_to_string),
    BUILTIN_METHOD("valueOf", 0, bigint_prototype_value_of),
    BUILTIN_TAG("BigInt"),
};
const BuiltinObject builtin_bigint_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(bigint_prototype),
    BUILTIN_METHOD("asIntN", 2, bigint_as_bits, .variant = true, .known = BUILTIN_bigint_as_int_n),
    BUILTIN_METHOD(
        "asUintN", 2, bigint_as_bits, .variant = false, .known = BUILTIN_bigint_as_uint_n),
};
const BuiltinObject builtin_bigint_constructor
    = { BUILTIN_PROPERTIES(constructor_rows), .name = "BigInt", .length = 1,
          .call = bigint_constructor, .is_constructor = true, .finish = mark_as_bigint_function };
