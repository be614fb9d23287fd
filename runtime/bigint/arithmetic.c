// The operators on BigInts, less those that work on bits.
#include "runtime/bigint/short.h"
#include "runtime/errors.h"
#include "support/wide_multiply.h"

static BigInt *bigint_with_sign(Vm *vm, const BigInt *bigint, bool is_negative)
{
    if (!bigint->count || bigint->is_negative == is_negative)
        return (BigInt *)bigint;
    BigInt *copy = TRY(bigint_allocate(vm, bigint->count, is_negative));
    memcpy(copy->limbs, bigint->limbs, bigint->count * sizeof(Limb));
    return copy;
}

// Takes the right side's sign apart from it, so that it also subtracts.
static BigInt *bigint_add(Vm *vm, const BigInt *left, const BigInt *right, bool is_right_negative)
{
    if (!right->count)
        return (BigInt *)left;
    if (!left->count)
        return bigint_with_sign(vm, right, is_right_negative);
    bool is_left_larger = bigint_compare_magnitudes(left, right) >= 0;
    Magnitude larger = bigint_magnitude(is_left_larger ? left : right);
    Magnitude smaller = bigint_magnitude(is_left_larger ? right : left);
    bool has_one_sign = left->is_negative == is_right_negative;
    BigInt *sum = TRY(bigint_allocate(
        vm, larger.count + has_one_sign, is_left_larger ? left->is_negative : is_right_negative));
    if (has_one_sign)
        sum->limbs[larger.count] = limbs_add(sum->limbs, larger, smaller);
    else
        limbs_subtract(sum->limbs, larger, smaller);
    return bigint_finish(vm, sum);
}

static BigInt *bigint_multiply(Vm *vm, const BigInt *left, const BigInt *right)
{
    const BigInt *longer = left->count >= right->count ? left : right;
    const BigInt *shorter = left->count >= right->count ? right : left;
    if (!shorter->count)
        return (BigInt *)shorter;
    BigInt *product = TRY(
        bigint_allocate(vm, left->count + right->count, left->is_negative != right->is_negative));
    if (shorter->count > 1 && !bigint_check_scratch(vm, product->count))
        return NULL;
    limbs_multiply(product->limbs, bigint_magnitude(longer), bigint_magnitude(shorter));
    return bigint_finish(vm, product);
}

// Rounds toward zero.
static BigInt *bigint_divide(Vm *vm, const BigInt *left, const BigInt *right, bool wants_remainder)
{
    if (!right->count)
        THROW(RANGE, "Cannot divide a BigInt by zero");
    if (left->count < right->count)
        return wants_remainder ? (BigInt *)left : bigint_from_int64(vm, 0);
    BigInt *quotient = TRY(bigint_allocate(
        vm, left->count - right->count + 1, left->is_negative != right->is_negative));
    BigInt *remainder = TRY(bigint_allocate(vm, right->count, left->is_negative));
    if (right->count > 1 && !bigint_check_scratch(vm, left->count + right->count))
        return NULL;
    limbs_divide(
        quotient->limbs, remainder->limbs, bigint_magnitude(left), bigint_magnitude(right));
    return bigint_finish(vm, wants_remainder ? remainder : quotient);
}

// ECMA-262 #sec-numeric-types-bigint-exponentiate
static BigInt *bigint_power(Vm *vm, const BigInt *base, const BigInt *exponent)
{
    if (exponent->is_negative)
        THROW(RANGE, "A BigInt exponent cannot be negative");
    if (!exponent->count)
        return bigint_from_int64(vm, 1);
    uint64_t base_bits = bigint_bit_length(base);
    if (base_bits <= 1)
        return bigint_with_sign(vm, base, base->is_negative && (exponent->limbs[0] & 1));
    uint64_t exponent_bits = bigint_bit_length(exponent);
    if (exponent_bits > 32 || (base_bits - 1) * exponent->limbs[0] >= MAX_BIGINT_BITS)
        return throw_bigint_too_large(vm);

    BigInt *power = (BigInt *)base;
    for (uint64_t bit = exponent_bits - 1; bit--;) {
        TRY(vm_poll(vm));
        power = TRY(bigint_multiply(vm, power, power));
        if (exponent->limbs[0] >> bit & 1)
            power = TRY(bigint_multiply(vm, power, base));
    }
    return power;
}

// For operands whose magnitudes fit 64 bits, by the CPU's own arithmetic. Returns NULL for the
// cases that this leaves to the general routines.
static ALWAYS_INLINE BigInt *try_on_words(
    Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
{
    // A mask needs only the low word of the other side.
    bool is_masked = opcode == OP_bit_and && !right->is_negative;
    if ((left->count > LIMBS_IN_64_BITS && !is_masked) || right->count > LIMBS_IN_64_BITS)
        return NULL;
    uint64_t first = bigint_low_word(left), second = bigint_low_word(right);
    bool is_negative = left->is_negative, signs_differ = is_negative != right->is_negative;
    bool are_natural = !(left->is_negative | right->is_negative);
    switch (opcode) {
    case OP_add:
    case OP_sub:
        if (signs_differ == (opcode == OP_sub))
            return bigint_from_words(vm, first + second, first + second < first, is_negative);
        return bigint_from_words(
            vm, MAX(first, second) - MIN(first, second), 0, is_negative != (first < second));
    case OP_mul: {
        Uint128 product = multiply_wide(first, second);
        return bigint_from_words(vm, product.low, product.high, signs_differ);
    }
    case OP_div:
        return second ? bigint_from_words(vm, first / second, 0, signs_differ) : NULL;
    case OP_mod:
        return second ? bigint_from_words(vm, first % second, 0, is_negative) : NULL;
    case OP_bit_and:
        return is_masked ? bigint_from_words(vm, (is_negative ? -first : first) & second, 0, false)
                         : NULL;
    case OP_bit_or:
        return are_natural ? bigint_from_words(vm, first | second, 0, false) : NULL;
    case OP_bit_xor:
        return are_natural ? bigint_from_words(vm, first ^ second, 0, false) : NULL;
    case OP_shift_left:
        return !right->is_negative && second < 64
            ? bigint_from_words(vm, first << second, first >> 1 >> (63 - second), is_negative)
            : NULL;
    case OP_shift_right:
        return are_natural && second < 64 ? bigint_from_words(vm, first >> second, 0, false) : NULL;
    default:
        return NULL;
    }
}

// Returns NULL for what needs GMP.
static ALWAYS_INLINE BigInt *try_on_few_limbs(
    Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
{
    BigInt *result = try_on_words(vm, opcode, left, right);
    if (result)
        return result;
    switch (opcode) {
    case OP_add:
    case OP_sub:
        return short_add(vm, left, right, right->is_negative != (opcode == OP_sub));
    case OP_mul:
        return short_multiply(vm, left, right);
    case OP_div:
        return short_quotient(vm, left, right);
    case OP_mod:
        return short_remainder(vm, left, right);
    default:
        return NULL;
    }
}

static BigInt *operate_on_limbs(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
{
    switch (opcode) {
    case OP_add:
        return bigint_add(vm, left, right, right->is_negative);
    case OP_sub:
        return bigint_add(vm, left, right, !right->is_negative);
    case OP_mul:
        return bigint_multiply(vm, left, right);
    case OP_div:
    case OP_mod:
        return bigint_divide(vm, left, right, opcode == OP_mod);
    case OP_pow:
        return bigint_power(vm, left, right);
    case OP_shift_left:
    case OP_shift_right:
        return bigint_shift(vm, left, right, (opcode == OP_shift_left) != right->is_negative);
    case OP_shift_right_unsigned:
        THROW(TYPE, "A BigInt has no unsigned right shift; use >> instead");
    default:
        return bigint_bitwise(vm, opcode, left, right);
    }
}

BigInt *bigint_binary(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
{
    BigInt *result = try_on_few_limbs(vm, opcode, left, right);
    return result || !bigint_require_gmp(vm) ? result : operate_on_limbs(vm, opcode, left, right);
}

// Whether the result and the scratch space are small, and GMP is there.
static bool is_infallible(Opcode opcode, const BigInt *left, const BigInt *right)
{
    enum { MAX_BITS = MAX_INFALLIBLE_BIGINT_BITS / 2 };
    if (MAX(left->count, right->count) > MAX_BITS / LIMB_BITS || !imports_table(&gmp_imports))
        return false;
    if (opcode == OP_div || opcode == OP_mod)
        return right->count;
    return (opcode != OP_shift_left && opcode != OP_shift_right)
        || (right->count <= 1 && bigint_limb(right, 0) <= MAX_BITS);
}

#define FOR_EACH_PROBED_OPERATOR(X) \
    X(add) X(sub) X(mul) X(div) X(mod) X(bit_and) X(bit_or) X(bit_xor) X(shift_left) X(shift_right)

#define AS_PROBE(name) \
    static BigInt *probe_##name(Vm *vm, const BigInt *left, const BigInt *right) \
    { \
        BigInt *result = try_on_few_limbs(vm, OP_##name, left, right); \
        return result || !is_infallible(OP_##name, left, right) \
            ? result \
            : operate_on_limbs(vm, OP_##name, left, right); \
    }
FOR_EACH_PROBED_OPERATOR(AS_PROBE)

#define AS_STEP_PROBE(name, operation) \
    static BigInt *probe_##name(Vm *vm, const BigInt *operand, const BigInt *unused) \
    { \
        return probe_##operation(vm, operand, bigint_from_words(vm, 1, 0, false)); \
    }
AS_STEP_PROBE(increment, add)
AS_STEP_PROBE(decrement, sub)

BigIntProbe *bigint_probe_for(Opcode opcode)
{
#define AS_CASE(name) \
    case OP_##name: \
        return probe_##name;
    switch (opcode) {
        FOR_EACH_PROBED_OPERATOR(AS_CASE)
        AS_CASE(increment)
        AS_CASE(decrement)
    default:
        return NULL;
    }
}

BigInt *bigint_unary(Vm *vm, Opcode opcode, const BigInt *operand)
{
    if (opcode == OP_negate)
        return bigint_with_sign(vm, operand, !operand->is_negative);
    TRY(bigint_require_gmp(vm));
    if (opcode == OP_bit_not)
        return bigint_add(vm, bigint_from_int64(vm, -1), operand, !operand->is_negative);
    return bigint_add(vm, operand, bigint_from_int64(vm, 1), opcode == OP_decrement);
}
