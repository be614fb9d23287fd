// What the arithmetic operators, typeof and instanceof mean.
#include "runtime/operations/operators.h"

#include "runtime/builtin_hooks.h"
#include "runtime/errors.h"
#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"

#include <math.h>

// ECMA-262 #sec-numeric-types-number-remainder
double number_remainder(double left, double right)
{
    // Whole operands are the usual ones, and dividing them is many times faster than fmod.
    if (fabs(left) < 0x1p63 && fabs(right) < 0x1p63) {
        int64_t dividend = (int64_t)left, divisor = (int64_t)right;
        if (divisor && (double)dividend == left && (double)divisor == right)
            return copysign((double)(dividend % divisor), left);
    }
    return fmod(left, right);
}

// ECMA-262 #sec-numeric-types-number-exponentiate
double number_power(double base, double exponent)
{
    if (exponent == 2)
        return base * base;
    // C gives 1 for these.
    if (isnan(exponent) || (fabs(base) == 1 && isinf(exponent)))
        return NAN;
    return pow(base, exponent);
}

static Value number_bitwise(Opcode opcode, int32_t left, int32_t right)
{
    switch (opcode) {
    case OP_bit_and:
        return value_from_int32(left & right);
    case OP_bit_or:
        return value_from_int32(left | right);
    case OP_bit_xor:
        return value_from_int32(left ^ right);
    case OP_shift_left:
        return value_from_int32((int32_t)((uint32_t)left << (right & 31)));
    case OP_shift_right:
        return value_from_int32(left >> (right & 31));
    default:
        ASSERT(opcode == OP_shift_right_unsigned);
        return value_from_int64((uint32_t)left >> (right & 31));
    }
}

static Value number_binary(Opcode opcode, double left, double right)
{
    switch (opcode) {
    case OP_add:
        return value_from_number(left + right);
    case OP_sub:
        return value_from_number(left - right);
    case OP_mul:
        return value_from_number(left * right);
    case OP_div:
        return value_from_number(left / right);
    case OP_mod:
        return value_from_number(number_remainder(left, right));
    case OP_pow:
        return value_from_number(number_power(left, right));
    default:
        return number_bitwise(opcode, double_to_int32(left), double_to_int32(right));
    }
}

static Value numeric_binary(Vm *vm, Opcode opcode, Value left, Value right)
{
    if (!value_is_number(left) && !value_is_bigint(left))
        left = TRY(to_numeric(vm, left));
    if (!value_is_number(right) && !value_is_bigint(right))
        right = TRY(to_numeric(vm, right));
    if (value_is_number(left) && value_is_number(right))
        return number_binary(opcode, value_as_number(left), value_as_number(right));
    if (value_is_number(left) || value_is_number(right))
        THROW(TYPE, "Cannot mix a BigInt and a number in arithmetic: %V and %V", left, right);
    return value_from_cell(
        bigint_binary(vm, opcode, value_as_bigint(left), value_as_bigint(right)));
}

// ECMA-262 #sec-applystringornumericbinaryoperator
Value operator_add(Vm *vm, Value left, Value right)
{
    if (value_is_object(left))
        left = TRY(to_primitive(vm, left, HINT_DEFAULT));
    if (value_is_object(right))
        right = TRY(to_primitive(vm, right, HINT_DEFAULT));
    if (!value_is_string(left) && !value_is_string(right))
        return numeric_binary(vm, OP_add, left, right);
    String *head = TRY(to_string(vm, left));
    String *tail = TRY(to_string(vm, right));
    return value_from_cell(string_concat(vm, head, tail));
}

Value operator_binary(Vm *vm, Opcode opcode, Value left, Value right)
{
    if (opcode == OP_add)
        return operator_add(vm, left, right);
    return numeric_binary(vm, opcode, left, right);
}

Value operator_unary(Vm *vm, Opcode opcode, Value operand)
{
    operand = TRY(to_numeric(vm, operand));
    if (!value_is_number(operand))
        return value_from_cell(bigint_unary(vm, opcode, value_as_bigint(operand)));
    double number = value_as_number(operand);
    switch (opcode) {
    case OP_increment:
        return value_from_number(number + 1);
    case OP_decrement:
        return value_from_number(number - 1);
    case OP_negate:
        return value_from_number(-number);
    default:
        ASSERT(opcode == OP_bit_not);
        return value_from_int32(~double_to_int32(number));
    }
}

// ECMA-262 #sec-typeof-operator
String *operator_typeof(Value value)
{
    if (value_is_number(value))
        return NAME_STRING(number);
    if (value_is_boolean(value))
        return NAME_STRING(boolean);
    if (!value_is_cell(value))
        return value == VALUE_NULL ? NAME_STRING(object) : NAME_STRING(undefined);
    switch (cell_type(value_as_cell(value))) {
    case CELL_STRING:
        return NAME_STRING(string);
    case CELL_BIGINT:
        return NAME_STRING(bigint);
    case CELL_SYMBOL:
        return NAME_STRING(symbol);
    case CELL_UNDETECTABLE:
        return NAME_STRING(undefined);
    default:
        return value_is_callable(value) ? NAME_STRING(function) : NAME_STRING(object);
    }
}

// ECMA-262 #sec-instanceofoperator
bool operator_instance_of(Vm *vm, Value value, Value target)
{
    if (!value_is_object(target))
        THROW(TYPE, "The right side of instanceof is %V, not an object", target);
    Value handler = TRY(get_method(vm, target, SYMBOL_KEY(hasInstance)));
    if (handler == VALUE_UNDEFINED) {
        if (!value_is_callable(target))
            THROW(TYPE, "The right side of instanceof is %V, not a function", target);
    } else if (!value_is_native(handler, function_prototype_has_instance)) {
        return to_boolean(TRY(CALL(handler, target, value)));
    }
    return ordinary_has_instance(vm, target, value);
}

// ECMA-262 #sec-ordinaryhasinstance
bool ordinary_has_instance(Vm *vm, Value constructor, Value value)
{
    if (!value_is_callable(constructor))
        return false;
    Value target = bound_function_target(constructor);
    if (target)
        return vm_check_stack(vm) && operator_instance_of(vm, value, target);
    if (!value_is_object(value))
        return false;
    Value prototype = TRY(object_get(vm, value_as_object(constructor), KEY(prototype)));
    if (!value_is_object(prototype))
        THROW(TYPE, "instanceof needs the prototype of %V to be an object, not %V", constructor,
            prototype);
    uint32_t proxies = 0;
    for (Object *object = value_as_object(value); object;) {
        if (UNLIKELY(cell_type(object) == CELL_PROXY))
            object = TRY(object_next_in_chain(vm, object, &proxies));
        else
            object = object->structure->prototype;
        if (object == value_as_object(prototype))
            return true;
    }
    return false;
}
