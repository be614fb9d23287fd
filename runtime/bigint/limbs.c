// Arithmetic on magnitudes, through GMP's mpn layer.
#include "runtime/bigint/limbs.h"

#include <gmp.h>
#include <stdlib.h>

_Static_assert(__builtin_types_compatible_p(Limb, mp_limb_t) && !GMP_NAIL_BITS, "GMP's limbs");

// clang-format off
#define FOR_EACH_GMP_SYMBOL(X) \
    X(mpn_add) X(mpn_sub) X(mpn_lshift) X(mpn_rshift) X(mpn_copyi) X(mpn_mul_1) X(mpn_sqr) \
    X(mpn_mul) X(mpn_tdiv_qr) X(mpn_get_str) X(mpn_set_str)
// clang-format on

typedef struct Gmp {
    FOR_EACH_GMP_SYMBOL(AS_IMPORT_MEMBER)
} Gmp;

Imports gmp_imports = IMPORTS(Gmp, FOR_EACH_GMP_SYMBOL);

#define GMP ((const Gmp *)imports_table(&gmp_imports))

enum {
    SCRATCH_FACTOR = 16, // A generous bound on scratch bytes for each byte of the operands.
    MAX_STACK_SCRATCH = 192 * 1024, // GMP takes each block of more than 32 KB from malloc.
    MIN_MALLOC_SCRATCH = 16 * 1024,
};

size_t limbs_scratch_size(uint32_t count)
{
    return count * sizeof(Limb) * SCRATCH_FACTOR;
}

bool limbs_have_stack(uint32_t count, uintptr_t stack_limit)
{
    return !stack_is_exhausted(stack_limit + MIN(limbs_scratch_size(count), MAX_STACK_SCRATCH));
}

bool limbs_have_memory(uint32_t count)
{
    if (limbs_scratch_size(count) < MIN_MALLOC_SCRATCH)
        return true;
    void *volatile trial
        = malloc(limbs_scratch_size(count)); // Volatile, or compilers drop the call.
    bool has_memory = trial;
    free(trial);
    return has_memory;
}

Limb limbs_add(Limb *result, Magnitude left, Magnitude right)
{
    return GMP->mpn_add(result, left.limbs, left.count, right.limbs, right.count);
}

void limbs_subtract(Limb *result, Magnitude left, Magnitude right)
{
    GMP->mpn_sub(result, left.limbs, left.count, right.limbs, right.count);
}

Limb limbs_shift_left(Limb *result, Magnitude operand, uint32_t distance)
{
    if (distance)
        return GMP->mpn_lshift(result, operand.limbs, operand.count, distance);
    GMP->mpn_copyi(result, operand.limbs, operand.count);
    return 0;
}

void limbs_shift_right(Limb *result, Magnitude operand, uint32_t distance)
{
    if (distance)
        GMP->mpn_rshift(result, operand.limbs, operand.count, distance);
    else
        GMP->mpn_copyi(result, operand.limbs, operand.count);
}

void limbs_multiply(Limb *product, Magnitude left, Magnitude right)
{
    if (right.count == 1)
        product[left.count] = GMP->mpn_mul_1(product, left.limbs, left.count, right.limbs[0]);
    else if (left.limbs == right.limbs)
        GMP->mpn_sqr(product, left.limbs, left.count);
    else
        GMP->mpn_mul(product, left.limbs, left.count, right.limbs, right.count);
}

void limbs_divide(Limb *quotient, Limb *remainder, Magnitude left, Magnitude right)
{
    GMP->mpn_tdiv_qr(quotient, remainder, 0, left.limbs, left.count, right.limbs, right.count);
}

size_t limbs_to_digits(uint8_t *digits, int radix, Limb *clobbered, uint32_t count)
{
    return GMP->mpn_get_str(digits, radix, clobbered, count);
}

uint32_t limbs_from_digits(Limb *result, const uint8_t *digits, size_t count, int radix)
{
    return (uint32_t)GMP->mpn_set_str(result, digits, count, radix);
}
