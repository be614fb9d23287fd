// The BigInt constructor and prototype.
#include "runtime/operations/bigint.h"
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
    BUILTIN_METHOD("asIntN", 2, bigint_as_bits, .variant = true),
    BUILTIN_METHOD("asUintN", 2, bigint_as_bits, .variant = false),
};
const BuiltinObject builtin_bigint_constructor = { BUILTIN_PROPERTIES(constructor_rows),
    .name = "BigInt", .length = 1, .call = bigint_constructor, .is_constructor = true };
