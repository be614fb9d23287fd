// How a BigInt is stored, and what the files of this folder share.
#pragma once

#include "runtime/bigint/limbs.h"
#include "runtime/operations/bigint.h"

enum { MAX_BIGINT_LIMBS = MAX_BIGINT_BITS / LIMB_BITS };

// A sign and a magnitude, in a block that the collector does not scan. Zero has no limbs and is not
// negative; otherwise the last limb is not zero.
struct BigInt {
    Structure *structure;
    uint32_t count;
    bool is_negative;
    Limb limbs[];
};

// The caller fills in the limbs and then calls bigint_finish, which drops leading zeros. Both throw
// and return NULL past the size limit, which the first lets a result's estimate pass by a little.
BigInt *bigint_allocate(Vm *vm, uint64_t count, bool is_negative);
BigInt *bigint_finish(Vm *vm, BigInt *bigint);

COLD BigInt *throw_bigint_too_large(Vm *vm);

// Throws unless there is scratch space to multiply, divide or convert this many limbs.
bool bigint_check_scratch(Vm *vm, uint32_t count);

static inline Magnitude bigint_magnitude(const BigInt *bigint)
{
    return (Magnitude) { bigint->limbs, bigint->count };
}

static inline Limb bigint_limb(const BigInt *bigint, uint64_t index)
{
    return index < bigint->count ? bigint->limbs[index] : 0;
}

// Of the magnitude.
bool bigint_has_bits_below(const BigInt *bigint, uint64_t position);
int bigint_compare_magnitudes(const BigInt *left, const BigInt *right);

BigInt *bigint_bitwise(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right);
BigInt *bigint_shift(Vm *vm, const BigInt *operand, const BigInt *distance, bool is_leftward);
