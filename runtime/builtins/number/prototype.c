// Number.prototype.
#include "runtime/builtins/primitive_class.h"

#include "runtime/builtins/known_functions.h"

#include <math.h>

#define MAX_REQUESTED_DIGITS 100

// ECMA-262 #sec-thisnumbervalue
static Value number_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_is_number(args->this_value) ? args->this_value
                                             : this_unwrapped(vm, args, &number_class);
}

static double this_number(Vm *vm, const Arguments *args)
{
    return value_as_number(TRY(number_prototype_value_of(vm, args)));
}

static int require_between(Vm *vm, const Arguments *args, double given, int least, int most)
{
    if (given < least || given > most)
        THROW(RANGE, "Number.prototype.%K needs an argument from %d to %d, not %V",
            ((const NativeFunction *)value_as_cell(args->callee))->name, least, most,
            value_from_number(given));
    return (int)given;
}

static Value ascii_result(Vm *vm, const char *buffer, uint32_t length)
{
    return value_from_cell(string_from_text(vm, text_from_latin1(buffer, length)));
}

static Value spell_in_radix(Vm *vm, double number, int radix)
{
    if (radix == 10)
        return value_from_cell(string_from_number(vm, number));
    char buffer[NUMBER_RADIX_TEXT_CAPACITY];
    return ascii_result(vm, buffer, number_to_radix_text(number, radix, buffer));
}

// ECMA-262 #sec-number.prototype.tostring
static Value number_prototype_to_string(Vm *vm, const Arguments *args)
{
    double number = TRY(this_number(vm, args));
    Value given = argument(args, 0);
    double requested = given == VALUE_UNDEFINED ? 10 : TRY(to_integer_or_infinity(vm, given));
    int radix = TRY(require_between(vm, args, requested, 2, 36));
    return spell_in_radix(vm, number, radix);
}

// Only an int32 is sure to be short in every radix.
METHOD_PROBE(number_to_string)
{
    int32_t radix = first == VALUE_UNDEFINED ? 10
        : value_is_int32(first)              ? value_as_int32(first)
                                             : 0;
    if (radix < 2 || radix > 36 || !(radix == 10 ? value_is_number : value_is_int32)(receiver))
        return VALUE_EMPTY;
    return spell_in_radix(vm, value_as_number(receiver), radix);
}

// ECMA-262 #sec-number.prototype.tofixed
static Value number_prototype_to_fixed(Vm *vm, const Arguments *args)
{
    double number = TRY(this_number(vm, args));
    double requested = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    int digits = TRY(require_between(vm, args, requested, 0, MAX_REQUESTED_DIGITS));
    char buffer[NUMBER_ROUNDED_TEXT_CAPACITY];
    return ascii_result(vm, buffer, number_to_fixed_text(number, digits, buffer));
}

// ECMA-262 #sec-number.prototype.toexponential
static Value number_prototype_to_exponential(Vm *vm, const Arguments *args)
{
    double number = TRY(this_number(vm, args));
    double requested = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    int digits = -1;
    if (isfinite(number) && argument(args, 0) != VALUE_UNDEFINED)
        digits = TRY(require_between(vm, args, requested, 0, MAX_REQUESTED_DIGITS));
    char buffer[NUMBER_ROUNDED_TEXT_CAPACITY];
    return ascii_result(vm, buffer, number_to_exponential_text(number, digits, buffer));
}

// ECMA-262 #sec-number.prototype.toprecision
static Value number_prototype_to_precision(Vm *vm, const Arguments *args)
{
    double number = TRY(this_number(vm, args));
    double requested = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    if (!isfinite(number) || argument(args, 0) == VALUE_UNDEFINED)
        return value_from_cell(string_from_number(vm, number));
    int precision = TRY(require_between(vm, args, requested, 1, MAX_REQUESTED_DIGITS));
    char buffer[NUMBER_ROUNDED_TEXT_CAPACITY];
    return ascii_result(vm, buffer, number_to_precision_text(number, precision, buffer));
}

// ECMA-262 #sec-number.prototype.tolocalestring, which may match toString without ECMA-402.
static Value number_prototype_to_locale_string(Vm *vm, const Arguments *args)
{
    double number = TRY(this_number(vm, args));
    return value_from_cell(string_from_number(vm, number));
}

static void wrap_zero(Vm *vm, Realm *realm, Object *prototype)
{
    ((Wrapper *)prototype)->primitive = value_from_int32(0);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(number_constructor),
    BUILTIN_METHOD("toExponential", 1, number_prototype_to_exponential),
    BUILTIN_METHOD("toFixed", 1, number_prototype_to_fixed),
    BUILTIN_METHOD("toLocaleString", 0, number_prototype_to_locale_string),
    BUILTIN_METHOD("toPrecision", 1, number_prototype_to_precision),
    BUILTIN_METHOD("toString", 1, number_prototype_to_string, .known = BUILTIN_number_to_string),
    BUILTIN_METHOD("valueOf", 0, number_prototype_value_of),
};
const BuiltinObject builtin_number_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .object_class = &number_class, .finish = wrap_zero };
