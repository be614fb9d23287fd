// The operators on BigInts, less those that work on bits.
#include "runtime/bigint/cell.h"
#include "runtime/errors.h"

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
    if (shorter->count > 1)
        TRY(bigint_check_scratch(vm, product->count));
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
    if (right->count > 1)
        TRY(bigint_check_scratch(vm, left->count + right->count));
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

BigInt *bigint_binary(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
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

BigInt *bigint_unary(Vm *vm, Opcode opcode, const BigInt *operand)
{
    if (opcode == OP_negate)
        return bigint_with_sign(vm, operand, !operand->is_negative);
    if (opcode == OP_bit_not)
        return bigint_add(vm, bigint_from_int64(vm, -1), operand, !operand->is_negative);
    return bigint_add(vm, operand, bigint_from_int64(vm, 1), opcode == OP_decrement);
}
