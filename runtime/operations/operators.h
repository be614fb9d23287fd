// What the language's operators mean.
#pragma once

#include "frontend/bytecode.h"
#include "runtime/objects/object.h"

// For an opcode with the trait IS_BINARY.
Value operator_binary(Vm *vm, Opcode opcode, Value left, Value right);
Value operator_add(Vm *vm, Value left, Value right);
// For OP_increment, OP_decrement, OP_negate and OP_bit_not.
Value operator_unary(Vm *vm, Opcode opcode, Value operand);
// For OP_less, OP_less_eq, OP_greater and OP_greater_eq.
bool operator_compare(Vm *vm, Opcode opcode, Value left, Value right);
String *operator_typeof(Value value);
bool operator_instance_of(Vm *vm, Value value, Value target);
bool ordinary_has_instance(Vm *vm, Value constructor, Value value);

double number_remainder(double left, double right);
double number_power(double base, double exponent);

// The last three throw only when a rope cannot be flattened.
bool is_loosely_equal(Vm *vm, Value left, Value right);
bool is_strictly_equal(Vm *vm, Value left, Value right);
bool same_value(Vm *vm, Value left, Value right);
bool same_value_zero(Vm *vm, Value left, Value right);
