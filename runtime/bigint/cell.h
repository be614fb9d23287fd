// How a BigInt is stored, and what the files of this folder share.
#pragma once

#include "runtime/bigint/limbs.h"
#include "runtime/objects/structure.h"
#include "runtime/operations/bigint.h"
#include "runtime/vm.h"

enum { MAX_BIGINT_LIMBS = MAX_BIGINT_BITS / LIMB_BITS };

// A sign and a magnitude, in a block that the collector does not scan. Zero has no limbs and is not
// negative; otherwise the last limb is not zero.
struct BigInt {
    Structure *structure;
    uint32_t count;
    bool is_negative;
    Limb limbs[];
};

COLD BigInt *throw_bigint_too_large(Vm *vm);

// The caller fills in the limbs and then calls bigint_finish, which drops leading zeros. Both throw
// and return NULL past the size limit, which the first lets a result's estimate pass by a little.
static ALWAYS_INLINE BigInt *bigint_allocate(Vm *vm, uint64_t count, bool is_negative)
{
    if (UNLIKELY(count > MAX_BIGINT_LIMBS + 4))
        return throw_bigint_too_large(vm);
    size_t size = sizeof(BigInt) + (size_t)count * sizeof(Limb);
    BigInt *bigint = LIKELY(size <= HEAP_MAX_SMALL_SIZE) ? heap_allocate_bytes(vm, size)
                                                         : heap_try_allocate_bytes(vm, size);
    if (bigint)
        *bigint = (BigInt) { PRIMITIVE_STRUCTURE(CELL_BIGINT), (uint32_t)count, is_negative };
    return bigint;
}

static ALWAYS_INLINE BigInt *bigint_finish(Vm *vm, BigInt *bigint)
{
    uint32_t count = bigint->count;
    if (count)
        count -= !bigint->limbs[count - 1]; // As often as not, so it takes no branch.
    while (UNLIKELY(count && !bigint->limbs[count - 1]))
        count--;
    bigint->count = count;
    bigint->is_negative &= count != 0;
    return LIKELY(count <= MAX_BIGINT_LIMBS) ? bigint : throw_bigint_too_large(vm);
}

// Throws if GMP cannot be loaded.
bool bigint_require_gmp(Vm *vm);

bool bigint_check_large_scratch(Vm *vm, uint32_t count);

// Throws unless there is scratch space to multiply, divide or convert this many limbs. That of a
// few fits the margin that the stack always has.
static ALWAYS_INLINE bool bigint_check_scratch(Vm *vm, uint32_t count)
{
    return count <= MAX_INFALLIBLE_BIGINT_BITS / LIMB_BITS || bigint_check_large_scratch(vm, count);
}

static inline Magnitude bigint_magnitude(const BigInt *bigint)
{
    return (Magnitude) { bigint->limbs, bigint->count };
}

static inline Limb bigint_limb(const BigInt *bigint, uint64_t index)
{
    return index < bigint->count ? bigint->limbs[index] : 0;
}

enum { LIMBS_IN_64_BITS = 64 / LIMB_BITS };

// The low 64 bits of the magnitude.
static ALWAYS_INLINE uint64_t bigint_low_word(const BigInt *bigint)
{
    uint64_t word = 0;
    for (uint32_t index = 0; index < LIMBS_IN_64_BITS; index++)
        word |= (uint64_t)bigint_limb(bigint, index) << index * LIMB_BITS;
    return word;
}

// From a magnitude of two 64-bit words. Never fails.
static ALWAYS_INLINE BigInt *bigint_from_words(
    Vm *vm, uint64_t low, uint64_t high, bool is_negative)
{
    BigInt *bigint = heap_allocate_bytes(vm, sizeof(BigInt) + 2 * sizeof(uint64_t));
    uint32_t count = 0;
    for (uint32_t index = 0; index < 2 * LIMBS_IN_64_BITS; index++) {
        uint64_t word = index < LIMBS_IN_64_BITS ? low : high;
        Limb limb = bigint->limbs[index] = (Limb)(word >> index % LIMBS_IN_64_BITS * LIMB_BITS);
        count = limb ? index + 1 : count;
    }
    bigint->structure = PRIMITIVE_STRUCTURE(CELL_BIGINT);
    bigint->count = count;
    bigint->is_negative = is_negative && count;
    return bigint;
}

// Of the magnitude.
bool bigint_has_bits_below(const BigInt *bigint, uint64_t position);
int bigint_compare_magnitudes(const BigInt *left, const BigInt *right);

BigInt *bigint_bitwise(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right);
BigInt *bigint_shift(Vm *vm, const BigInt *operand, const BigInt *distance, bool is_leftward);
