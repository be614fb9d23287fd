// Integers of any size. Whatever takes a Vm can throw a RangeError for size or memory.
#pragma once

#include "frontend/bytecode.h"
#include "runtime/value.h"
#include "support/text.h"

#define MAX_BIGINT_BITS (1u << 24)

// Allocating a result of this many bits, and a few limbs more, never fails.
enum { MAX_INFALLIBLE_BIGINT_BITS = 2048 };

// These never fail.
BigInt *bigint_from_int64(Vm *vm, int64_t number);
BigInt *bigint_from_uint64(Vm *vm, uint64_t number);
BigInt *bigint_from_double(Vm *vm, double integer);

// ECMA-262 #sec-stringtobigint. Returns NULL with no exception for text that is not an integer.
BigInt *bigint_from_text(Vm *vm, Text text);
String *bigint_to_string(Vm *vm, const BigInt *bigint, int radix);
double bigint_to_double(const BigInt *bigint);
uint64_t bigint_to_uint64(const BigInt *bigint); // Modulo 2^64.
bool bigint_is_zero(const BigInt *bigint);
uint32_t bigint_hash(const BigInt *bigint);
uint64_t bigint_bit_length(const BigInt *bigint); // Of the magnitude.
int bigint_compare(const BigInt *left, const BigInt *right);
int bigint_compare_double(const BigInt *left, double right); // Not with NaN.

// The low bits, read as unsigned or as two's complement.
BigInt *bigint_truncate(Vm *vm, const BigInt *bigint, uint64_t bit_count, bool is_signed);

BigInt *bigint_binary(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right);
// For compiled code: an operator that never throws, but returns NULL where it might have. Increment
// and decrement ignore `right`. The rarer operators have no probe.
typedef BigInt *BigIntProbe(Vm *vm, const BigInt *left, const BigInt *right);
BigIntProbe *bigint_probe_for(Opcode opcode);

BigInt *bigint_unary(Vm *vm, Opcode opcode, const BigInt *operand);
