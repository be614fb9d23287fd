// What the relational and equality operators mean.
#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/vm.h"

#include <math.h>

// An order is negative, zero, positive, or NaN for values that have none.
static double numeric_order(Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right)) {
        double first = value_as_number(left), second = value_as_number(right);
        return first == second ? 0 : first - second;
    }
    if (value_is_number(left))
        return -numeric_order(right, left);
    if (!value_is_number(right))
        return bigint_compare(value_as_bigint(left), value_as_bigint(right));
    double number = value_as_number(right);
    return isnan(number) ? number : bigint_compare_double(value_as_bigint(left), number);
}

// A string that meets a BigInt is read as one, or else as NaN.
static Value numeric_to_compare(Vm *vm, Value primitive, Value other)
{
    if (!value_is_string(primitive) || !value_is_bigint(other))
        return to_numeric(vm, primitive);
    TRY(string_flatten(vm, value_as_string(primitive)));
    BigInt *bigint = TRY(bigint_from_text(vm, string_text(value_as_string(primitive))));
    return bigint ? value_from_cell(bigint) : VALUE_NAN;
}

static double primitive_order(Vm *vm, Value left, Value right)
{
    if (value_is_string(left) && value_is_string(right)) {
        String *first = value_as_string(left), *second = value_as_string(right);
        TRY(string_flatten(vm, first) && string_flatten(vm, second));
        return text_compare(string_text(first), string_text(second));
    }
    Value first = TRY(numeric_to_compare(vm, left, right));
    Value second = TRY(numeric_to_compare(vm, right, left));
    return numeric_order(first, second);
}

// ECMA-262 #sec-islessthan
bool operator_compare(Vm *vm, Opcode opcode, Value left, Value right)
{
    if (value_is_object(left))
        left = TRY(to_primitive(vm, left, HINT_NUMBER));
    if (value_is_object(right))
        right = TRY(to_primitive(vm, right, HINT_NUMBER));
    double order = TRY(primitive_order(vm, left, right));
    switch (opcode) {
    case OP_less:
        return order < 0;
    case OP_less_eq:
        return order <= 0;
    case OP_greater:
        return order > 0;
    default:
        ASSERT(opcode == OP_greater_eq);
        return order >= 0;
    }
}

// ECMA-262 #sec-samevaluenonnumber
static bool same_value_non_number(Vm *vm, Value left, Value right)
{
    if (left == right)
        return true;
    if (value_is_string(left) && value_is_string(right))
        return string_equals(vm, value_as_string(left), value_as_string(right));
    return value_is_bigint(left) && value_is_bigint(right)
        && !bigint_compare(value_as_bigint(left), value_as_bigint(right));
}

// ECMA-262 #sec-isstrictlyequal
bool is_strictly_equal(Vm *vm, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right))
        return value_as_number(left) == value_as_number(right);
    return same_value_non_number(vm, left, right);
}

// ECMA-262 #sec-samevalue
bool same_value(Vm *vm, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right)) {
        return value_from_number(value_as_number(left))
            == value_from_number(value_as_number(right));
    }
    return same_value_non_number(vm, left, right);
}

// ECMA-262 #sec-samevaluezero
bool same_value_zero(Vm *vm, Value left, Value right)
{
    if (value_is_number(left) && value_is_number(right)) {
        double first = value_as_number(left), second = value_as_number(right);
        return first == second || (isnan(first) && isnan(second));
    }
    return same_value_non_number(vm, left, right);
}

static bool value_equals_null(Value value)
{
    return value_is_nullish(value) || value_has_type(value, CELL_UNDETECTABLE);
}

// ECMA-262 #sec-islooselyequal
bool is_loosely_equal(Vm *vm, Value left, Value right)
{
    if (value_is_string(left) && value_is_number(right))
        return TRY(to_number(vm, left)) == value_as_number(right);
    if (value_is_number(left) && value_is_string(right))
        return value_as_number(left) == TRY(to_number(vm, right));
    if (value_is_object(left) && value_is_object(right))
        return left == right;
    if (value_is_nullish(left) || value_is_nullish(right))
        return value_equals_null(left) && value_equals_null(right);
    if (value_is_object(left))
        left = TRY(to_primitive(vm, left, HINT_DEFAULT));
    if (value_is_object(right))
        right = TRY(to_primitive(vm, right, HINT_DEFAULT));

    if (value_is_string(left) && value_is_string(right))
        return string_equals(vm, value_as_string(left), value_as_string(right));
    if (value_is_nullish(left) || value_is_nullish(right) || value_is_symbol(left)
        || value_is_symbol(right))
        return left == right;
    return TRY(primitive_order(vm, left, right)) == 0;
}
