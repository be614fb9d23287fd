// Schoolbook arithmetic, with a copy for each length of one operand, which then stays in registers.
#include "runtime/bigint/short.h"

#include <limits.h>

#if ULONG_MAX > UINT32_MAX
typedef unsigned __int128 DoubleLimb;
#else
typedef uint64_t DoubleLimb;
#endif

enum { MAX_FIXED_LIMBS = 4, MAX_SHORT_LIMBS = 2 * MAX_FIXED_LIMBS + 1 };

#define UNROLLED _Pragma("GCC unroll 4")

static ALWAYS_INLINE DoubleLimb join_limbs(Limb high, Limb low)
{
    return (DoubleLimb)high << LIMB_BITS | low;
}

// Gives the low limb of left * right + *carry, and leaves the high one as the carry.
static ALWAYS_INLINE Limb multiply_with_carry(Limb left, Limb right, Limb *carry)
{
    DoubleLimb product = (DoubleLimb)left * right;
    Limb low = (Limb)product + *carry;
    *carry = (Limb)(product >> LIMB_BITS) + (low < *carry);
    return low;
}

static ALWAYS_INLINE Limb add_with_carry(Limb left, Limb right, Limb *carry)
{
    Limb sum = left + right, total = sum + *carry;
    *carry = (sum < left) | (total < sum);
    return total;
}

static ALWAYS_INLINE Limb subtract_with_borrow(Limb left, Limb right, Limb *borrow)
{
    Limb difference = left - right, total = difference - *borrow;
    *borrow = (left < right) | (difference < *borrow);
    return total;
}

static ALWAYS_INLINE BigInt *allocate(Vm *vm, uint32_t count)
{
    return heap_allocate_bytes(vm, sizeof(BigInt) + count * sizeof(Limb));
}

// The count leaves out leading zeros.
static ALWAYS_INLINE BigInt *finish(BigInt *bigint, uint32_t count, bool is_negative)
{
    bigint->structure = PRIMITIVE_STRUCTURE(CELL_BIGINT);
    bigint->count = count;
    bigint->is_negative = is_negative & (count != 0);
    return bigint;
}

static ALWAYS_INLINE bool is_short(const BigInt *bigint)
{
    return bigint->count - 1 < MAX_SHORT_LIMBS;
}

static ALWAYS_INLINE bool is_smaller(const BigInt *left, const BigInt *right)
{
    if (left->count != right->count)
        return left->count < right->count;
    uint32_t index = left->count - 1;
    while (UNLIKELY(left->limbs[index] == right->limbs[index] && index))
        index--;
    return left->limbs[index] < right->limbs[index];
}

static ALWAYS_INLINE BigInt *add_magnitudes(
    Vm *vm, const BigInt *longer, const BigInt *shorter, bool is_negative)
{
    uint32_t count = longer->count, shared = shorter->count, index = 0;
    BigInt *sum = allocate(vm, count + 1);
    Limb carry = 0;
    for (; index < shared; index++)
        sum->limbs[index] = add_with_carry(longer->limbs[index], shorter->limbs[index], &carry);
    for (; index < count; index++)
        sum->limbs[index] = add_with_carry(longer->limbs[index], 0, &carry);
    sum->limbs[count] = carry;
    return finish(sum, count + (uint32_t)carry, is_negative);
}

static ALWAYS_INLINE BigInt *subtract_magnitudes(
    Vm *vm, const BigInt *larger, const BigInt *smaller, bool is_negative)
{
    uint32_t count = larger->count, shared = smaller->count, index = 0;
    BigInt *difference = allocate(vm, count);
    Limb borrow = 0, top = 0, *limbs = difference->limbs;
    for (; index < shared; index++)
        limbs[index] = top
            = subtract_with_borrow(larger->limbs[index], smaller->limbs[index], &borrow);
    for (; index < count; index++)
        limbs[index] = top = subtract_with_borrow(larger->limbs[index], 0, &borrow);
    while (UNLIKELY(!top) && --count)
        top = limbs[count - 1];
    return finish(difference, count, is_negative);
}

BigInt *short_add(Vm *vm, const BigInt *left, const BigInt *right, bool is_right_negative)
{
    if (!is_short(left) || !is_short(right))
        return NULL;
    if (left->is_negative == is_right_negative) {
        bool is_swapped = left->count < right->count;
        return add_magnitudes(
            vm, is_swapped ? right : left, is_swapped ? left : right, is_right_negative);
    }
    // Which is larger cannot be predicted, so a mask picks them in place of a branch.
    bool is_swapped = is_smaller(left, right);
    uintptr_t swap = ((uintptr_t)left ^ (uintptr_t)right) & -(uintptr_t)is_swapped;
    return subtract_magnitudes(vm, (const BigInt *)((uintptr_t)left ^ swap),
        (const BigInt *)((uintptr_t)right ^ swap), is_right_negative == is_swapped);
}

static ALWAYS_INLINE BigInt *multiply_by_fixed(
    Vm *vm, const BigInt *other, const BigInt *fixed, const uint32_t width)
{
    uint32_t count = other->count;
    BigInt *product = allocate(vm, count + width);
    Limb window[MAX_FIXED_LIMBS], *next = product->limbs, carry = 0, factor = other->limbs[0];
    *next++ = multiply_with_carry(factor, fixed->limbs[0], &carry);
    UNROLLED
    for (uint32_t place = 1; place < width; place++)
        window[place - 1] = multiply_with_carry(factor, fixed->limbs[place], &carry);
    window[width - 1] = carry;
    for (uint32_t index = 1; index < count; index++) {
        factor = other->limbs[index];
        carry = window[0];
        Limb lowest = multiply_with_carry(factor, fixed->limbs[0], &carry);
        UNROLLED
        for (uint32_t place = 1; place < width; place++) {
            Limb high = window[place];
            window[place - 1] = multiply_with_carry(factor, fixed->limbs[place], &high) + carry;
            carry = high + (window[place - 1] < carry);
        }
        window[width - 1] = carry;
        *next++ = lowest;
    }
    bool is_negative = other->is_negative != fixed->is_negative;
    UNROLLED
    for (uint32_t place = 0; place < width; place++)
        next[place] = window[place];
    return finish(product, count + width - !carry, is_negative);
}

BigInt *short_multiply(Vm *vm, const BigInt *left, const BigInt *right)
{
    if (!is_short(left) || !is_short(right))
        return NULL;
    const BigInt *longer = left->count >= right->count ? left : right;
    const BigInt *shorter = left->count >= right->count ? right : left;
    bool is_longer_fixed = longer->count <= MAX_FIXED_LIMBS;
    const BigInt *fixed = is_longer_fixed ? longer : shorter;
    const BigInt *other = is_longer_fixed ? shorter : longer;
    switch (fixed->count) {
    case 1:
        return multiply_by_fixed(vm, other, fixed, 1);
    case 2:
        return multiply_by_fixed(vm, other, fixed, 2);
    case 3:
        return multiply_by_fixed(vm, other, fixed, 3);
    case 4:
        return multiply_by_fixed(vm, other, fixed, 4);
    default:
        return NULL;
    }
}

// Division follows Möller and Granlund, "Improved division by invariant integers". The divisor is
// *normalized*: shifted until its top bit is set.

// For a normalized divisor's top two limbs: the largest three-limb number divided by them, less its
// top bit.
static NEVER_INLINE Limb compute_reciprocal(Limb high, Limb low)
{
    Limb reciprocal = (Limb)(join_limbs(~high, ~(Limb)0) / high);
    // That is right for `high` alone, and so may be a little too large.
    for (;; reciprocal--) {
        Limb carry = 0, overflow = 0;
        multiply_with_carry(reciprocal, low, &carry);
        add_with_carry(multiply_with_carry(reciprocal, high, &carry), low, &overflow);
        add_with_carry(carry, high, &overflow);
        if (!overflow)
            return reciprocal;
    }
}

// Modular arithmetic divides by one number again and again.
static ALWAYS_INLINE Limb find_reciprocal(Vm *vm, Limb high, Limb low)
{
    if (UNLIKELY(vm->last_divisor.high != high || vm->last_divisor.low != low)) {
        vm->last_divisor.high = high;
        vm->last_divisor.low = low;
        vm->last_divisor.reciprocal = compute_reciprocal(high, low);
    }
    return vm->last_divisor.reciprocal;
}

// The top limb of the pair, once that is shifted left by less than a limb.
static ALWAYS_INLINE Limb shifted_limb(Limb high, Limb low, uint32_t shift)
{
    return (Limb)(join_limbs(high, low) << (shift & (LIMB_BITS - 1)) >> LIMB_BITS);
}

// Divides three limbs by two, which are greater than the first two. Those become the remainder.
static ALWAYS_INLINE Limb divide_three_limbs(
    Limb *high, Limb *middle, Limb low, Limb divisor_high, Limb divisor_low, Limb reciprocal)
{
    Limb quotient = *middle, fraction = multiply_with_carry(*high, reciprocal, &quotient);
    quotient += *high;
    DoubleLimb divisor = join_limbs(divisor_high, divisor_low);
    DoubleLimb rest = join_limbs(*middle - quotient * divisor_high, low) - divisor
        - (DoubleLimb)quotient * divisor_low;
    Limb excess = -(Limb)((Limb)(rest >> LIMB_BITS) >= fraction);
    quotient += 1 + excess;
    rest += join_limbs(divisor_high & excess, divisor_low & excess);
    if (UNLIKELY(rest >= divisor)) {
        quotient++;
        rest -= divisor;
    }
    *high = (Limb)(rest >> LIMB_BITS);
    *middle = (Limb)rest;
    return quotient;
}

// Brings the next limb down into `rest`, which is below the divisor, and gives a limb of the
// quotient. Returns false in the rare case that the top two limbs cannot tell it.
static ALWAYS_INLINE bool divide_step(Limb *rest, Limb next, const Limb *divisor, Limb reciprocal,
    Limb *quotient, const uint32_t width)
{
    Limb high = rest[width - 1], middle = rest[width - 2];
    if (UNLIKELY(high == divisor[width - 1] && middle == divisor[width - 2]))
        return false;
    *quotient = divide_three_limbs(&high, &middle, width > 2 ? rest[width - 3] : next,
        divisor[width - 1], divisor[width - 2], reciprocal);
    Limb carry = 0, borrow = 0;
    UNROLLED
    for (uint32_t place = 0; place < width - 2; place++) {
        Limb limb = next, taken = multiply_with_carry(*quotient, divisor[place], &carry);
        next = rest[place];
        rest[place] = limb - taken;
        carry += limb < taken;
    }
    rest[width - 2] = subtract_with_borrow(middle, carry, &borrow);
    rest[width - 1] = subtract_with_borrow(high, 0, &borrow);
    if (UNLIKELY(borrow)) {
        --*quotient;
        carry = 0;
        UNROLLED
        for (uint32_t place = 0; place < width; place++)
            rest[place] = add_with_carry(rest[place], divisor[place], &carry);
    }
    return true;
}

static ALWAYS_INLINE BigInt *divide_by_fixed(
    Vm *vm, const BigInt *left, const BigInt *right, bool wants_remainder, const uint32_t width)
{
    uint32_t shift = (uint32_t)__builtin_clzl(right->limbs[width - 1]);
    uint32_t steps = left->count - width + 1, count = 0;
    const Limb *top = left->limbs + steps - 1;
    Limb divisor[MAX_FIXED_LIMBS], rest[MAX_FIXED_LIMBS];
    UNROLLED
    for (uint32_t place = 0; place < width; place++) {
        divisor[place]
            = shifted_limb(right->limbs[place], place ? right->limbs[place - 1] : 0, shift);
        rest[place] = shifted_limb(place + 1 < width ? top[place + 1] : 0, top[place], shift);
    }
    Limb reciprocal = find_reciprocal(vm, divisor[width - 1], divisor[width - 2]);
    BigInt *result = allocate(vm, wants_remainder ? width : steps);
    for (uint32_t index = steps; index--;) {
        Limb next = shifted_limb(left->limbs[index], index ? left->limbs[index - 1] : 0, shift);
        Limb quotient = 0;
        if (!rest[width - 1] && rest[width - 2] < divisor[width - 1]) {
            UNROLLED
            for (uint32_t place = width - 1; place; place--)
                rest[place] = rest[place - 1];
            rest[0] = next;
        } else if (!divide_step(rest, next, divisor, reciprocal, &quotient, width)) {
            return NULL;
        }
        if (!wants_remainder) {
            result->limbs[index] = quotient;
            count = MAX(count, quotient ? index + 1 : 0);
        }
    }
    if (!wants_remainder)
        return finish(result, count, left->is_negative != right->is_negative);
    UNROLLED
    for (uint32_t place = 0; place < width; place++) {
        DoubleLimb pair = join_limbs(place + 1 < width ? rest[place + 1] : 0, rest[place]);
        Limb limb = result->limbs[place] = (Limb)(pair >> (shift & (LIMB_BITS - 1)));
        count = limb ? place + 1 : count;
    }
    return finish(result, count, left->is_negative);
}

static ALWAYS_INLINE BigInt *divide(
    Vm *vm, const BigInt *left, const BigInt *right, bool wants_remainder)
{
    if (!is_short(left) || !is_short(right))
        return NULL;
    if (is_smaller(left, right))
        return wants_remainder ? (BigInt *)left : bigint_from_int64(vm, 0);
    switch (right->count) {
    case 2:
        return divide_by_fixed(vm, left, right, wants_remainder, 2);
    case 3:
        return divide_by_fixed(vm, left, right, wants_remainder, 3);
    case 4:
        return divide_by_fixed(vm, left, right, wants_remainder, 4);
    default:
        return NULL;
    }
}

BigInt *short_quotient(Vm *vm, const BigInt *left, const BigInt *right)
{
    return divide(vm, left, right, false);
}

BigInt *short_remainder(Vm *vm, const BigInt *left, const BigInt *right)
{
    return divide(vm, left, right, true);
}
