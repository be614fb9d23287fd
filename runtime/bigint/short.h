// Arithmetic on BigInts of a few limbs, where a call of GMP would cost more than the work itself.
#pragma once

#include "runtime/bigint/cell.h"

// Each returns NULL, having done nothing, if an operand is zero or too long. None throws.

// Takes the right side's sign apart from it, so that it also subtracts.
BigInt *short_add(Vm *vm, const BigInt *left, const BigInt *right, bool is_right_negative);
BigInt *short_multiply(Vm *vm, const BigInt *left, const BigInt *right);
BigInt *short_quotient(Vm *vm, const BigInt *left, const BigInt *right);
BigInt *short_remainder(Vm *vm, const BigInt *left, const BigInt *right);
