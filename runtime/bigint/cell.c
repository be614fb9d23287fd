// Making BigInts, comparing them, and converting them to and from machine numbers.
#include "runtime/bigint/cell.h"

#include "runtime/errors.h"

#include <math.h>

enum { MAX_DOUBLE_LIMBS = 1024 / LIMB_BITS };

BigInt *throw_bigint_too_large(Vm *vm)
{
    THROW(RANGE, "A BigInt cannot have more than %u bits", MAX_BIGINT_BITS);
}

bool bigint_require_gmp(Vm *vm)
{
    const char *error = imports_table(&gmp_imports) ? NULL : imports_load(&gmp_imports);
    if (error)
        THROW(PLAIN, "Cannot load GMP, which BigInts need: %s", error);
    return true;
}

bool bigint_check_large_scratch(Vm *vm, uint32_t count)
{
    if (!limbs_have_stack(count, vm->stack_limit))
        return throw_stack_overflow(vm);
    if (!heap_has_room(vm, limbs_scratch_size(count)))
        return false;
    return limbs_have_memory(count) || throw_out_of_memory(vm);
}

BigInt *bigint_from_int64(Vm *vm, int64_t number)
{
    return bigint_from_words(vm, number < 0 ? -(uint64_t)number : (uint64_t)number, 0, number < 0);
}

BigInt *bigint_from_uint64(Vm *vm, uint64_t number)
{
    return bigint_from_words(vm, number, 0, false);
}

// Writes the whole part of a finite number that is not negative, and returns the number of limbs.
static uint32_t limbs_from_double(Limb limbs[MAX_DOUBLE_LIMBS], double number)
{
    if (number < 1)
        return 0;
    int top = ilogb(number) / LIMB_BITS;
    for (int index = top; index >= 0; index--) {
        limbs[index] = (Limb)ldexp(number, -index * LIMB_BITS);
        number -= ldexp((double)limbs[index], index * LIMB_BITS);
    }
    return (uint32_t)top + 1;
}

BigInt *bigint_from_double(Vm *vm, double integer)
{
    if (fabs(integer) < 0x1p63)
        return bigint_from_int64(vm, (int64_t)integer);
    BigInt *bigint = bigint_allocate(vm, MAX_DOUBLE_LIMBS, integer < 0);
    bigint->count = limbs_from_double(bigint->limbs, fabs(integer));
    return bigint;
}

uint64_t bigint_bit_length(const BigInt *bigint)
{
    if (!bigint->count)
        return 0;
    return bigint->count * LIMB_BITS - (uint32_t)__builtin_clzl(bigint->limbs[bigint->count - 1]);
}

bool bigint_has_bits_below(const BigInt *bigint, uint64_t position)
{
    for (uint32_t index = 0; index < MIN(position / LIMB_BITS, bigint->count); index++) {
        if (bigint->limbs[index])
            return true;
    }
    return bigint_limb(bigint, position / LIMB_BITS) & (((Limb)1 << position % LIMB_BITS) - 1);
}

// 64 bits of the magnitude.
static uint64_t bigint_bits_from(const BigInt *bigint, uint32_t position)
{
    uint32_t index = position / LIMB_BITS;
    uint64_t bits = bigint_limb(bigint, index) >> position % LIMB_BITS;
    for (uint32_t filled = LIMB_BITS - position % LIMB_BITS; filled < 64; filled += LIMB_BITS)
        bits |= (uint64_t)bigint_limb(bigint, ++index) << filled;
    return bits;
}

double bigint_to_double(const BigInt *bigint)
{
    uint32_t length = (uint32_t)bigint_bit_length(bigint), dropped = length > 64 ? length - 64 : 0;
    // The lowest bit stands for all that were dropped, so that only true ties round to even.
    uint64_t top = bigint_bits_from(bigint, dropped) | bigint_has_bits_below(bigint, dropped);
    double magnitude = dropped ? ldexp((double)top, (int)dropped) : (double)top;
    return bigint->is_negative ? -magnitude : magnitude;
}

uint64_t bigint_to_uint64(const BigInt *bigint)
{
    uint64_t bits = bigint_low_word(bigint);
    return bigint->is_negative ? -bits : bits;
}

bool bigint_is_zero(const BigInt *bigint)
{
    return !bigint->count;
}

uint32_t bigint_hash(const BigInt *bigint)
{
    Text bytes = text_from_latin1(bigint->limbs, bigint->count * sizeof(Limb));
    return text_hash(bytes, static_cells.hash_seed) ^ bigint->is_negative;
}

// Either may be empty.
static int magnitude_compare(Magnitude left, Magnitude right)
{
    if (left.count != right.count)
        return left.count < right.count ? -1 : 1;
    for (uint32_t index = left.count; index--;) {
        if (left.limbs[index] != right.limbs[index])
            return left.limbs[index] < right.limbs[index] ? -1 : 1;
    }
    return 0;
}

int bigint_compare_magnitudes(const BigInt *left, const BigInt *right)
{
    return magnitude_compare(bigint_magnitude(left), bigint_magnitude(right));
}

int bigint_compare(const BigInt *left, const BigInt *right)
{
    int sign = left->is_negative ? -1 : 1;
    if (left->is_negative != right->is_negative)
        return sign;
    return sign * bigint_compare_magnitudes(left, right);
}

int bigint_compare_double(const BigInt *left, double right)
{
    int sign = left->is_negative ? -1 : 1;
    if (left->is_negative != (right < 0))
        return sign;
    if (isinf(right))
        return -sign;
    Limb limbs[MAX_DOUBLE_LIMBS];
    Magnitude whole = { limbs, limbs_from_double(limbs, fabs(right)) };
    int order = magnitude_compare(bigint_magnitude(left), whole);
    return sign * (order ? order : -(trunc(right) != right));
}
