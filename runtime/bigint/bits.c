// The operations that see a BigInt as endless two's complement bits.
#include "runtime/bigint/cell.h"
#include "runtime/vm.h"

// Turns a magnitude into two's complement or back, one limb at a time from the lowest.
typedef struct Complement {
    Limb flip, carry;
} Complement;

static Complement complement_if(bool is_negative)
{
    return (Complement) { -(Limb)is_negative, is_negative };
}

static ALWAYS_INLINE Limb complement_next(Complement *complement, Limb limb)
{
    Limb result = (limb ^ complement->flip) + complement->carry;
    complement->carry &= !result;
    return result;
}

static ALWAYS_INLINE Limb limb_combine(Opcode opcode, Limb left, Limb right)
{
    if (opcode == OP_bit_and)
        return left & right;
    return opcode == OP_bit_or ? left | right : left ^ right;
}

BigInt *bigint_bitwise(Vm *vm, Opcode opcode, const BigInt *left, const BigInt *right)
{
    bool is_negative = limb_combine(opcode, left->is_negative, right->is_negative);
    uint32_t count = MAX(left->count, right->count) + is_negative;
    // A mask bounds the result, however long the other side is.
    if (opcode == OP_bit_and && !left->is_negative)
        count = MIN(count, left->count);
    if (opcode == OP_bit_and && !right->is_negative)
        count = MIN(count, right->count);

    BigInt *result = TRY(bigint_allocate(vm, count, is_negative));
    Complement first = complement_if(left->is_negative), second = complement_if(right->is_negative);
    Complement back = complement_if(is_negative);
    for (uint32_t index = 0; index < count; index++) {
        Limb combined = limb_combine(opcode, complement_next(&first, bigint_limb(left, index)),
            complement_next(&second, bigint_limb(right, index)));
        result->limbs[index] = complement_next(&back, combined);
    }
    return bigint_finish(vm, result);
}

static BigInt *bigint_shift_left(Vm *vm, const BigInt *operand, uint32_t distance)
{
    uint32_t whole = distance / LIMB_BITS;
    BigInt *result = TRY(bigint_allocate(vm, whole + operand->count + 1, operand->is_negative));
    memset(result->limbs, 0, whole * sizeof(Limb));
    result->limbs[whole + operand->count]
        = limbs_shift_left(result->limbs + whole, bigint_magnitude(operand), distance % LIMB_BITS);
    return bigint_finish(vm, result);
}

// Rounds toward minus infinity.
static BigInt *bigint_shift_right(Vm *vm, const BigInt *operand, uint32_t distance)
{
    uint32_t whole = distance / LIMB_BITS;
    if (whole >= operand->count)
        return bigint_from_int64(vm, operand->is_negative ? -1 : 0);
    Magnitude kept = { operand->limbs + whole, operand->count - whole };
    BigInt *result = TRY(bigint_allocate(vm, kept.count, operand->is_negative));
    limbs_shift_right(result->limbs, kept, distance % LIMB_BITS);
    bigint_finish(vm, result);
    if (operand->is_negative && bigint_has_bits_below(operand, distance))
        return bigint_unary(vm, OP_decrement, result);
    return result;
}

BigInt *bigint_shift(Vm *vm, const BigInt *operand, const BigInt *distance, bool is_leftward)
{
    if (!operand->count || !distance->count)
        return (BigInt *)operand;
    // All distances from the size limit up have the same outcome.
    uint32_t bits = distance->count > 1 ? MAX_BIGINT_BITS
                                        : (uint32_t)MIN(distance->limbs[0], MAX_BIGINT_BITS);
    return is_leftward ? bigint_shift_left(vm, operand, bits)
                       : bigint_shift_right(vm, operand, bits);
}

// Fills the result with the low bits of the limbs, negated or not.
static void bigint_take_bits(BigInt *result, const BigInt *source, bool negates, uint64_t bit_count)
{
    Complement complement = complement_if(negates);
    for (uint32_t index = 0; index < result->count; index++)
        result->limbs[index] = complement_next(&complement, bigint_limb(source, index));
    if (bit_count % LIMB_BITS)
        result->limbs[result->count - 1] &= ((Limb)1 << bit_count % LIMB_BITS) - 1;
}

BigInt *bigint_truncate(Vm *vm, const BigInt *bigint, uint64_t bit_count, bool is_signed)
{
    if (bit_count - 1 < 64) {
        uint64_t low = bigint_low_word(bigint), spare = 64 - bit_count;
        uint64_t raised = (bigint->is_negative ? -low : low) << spare;
        bool is_negative = is_signed && raised >> 63;
        return bigint_from_words(vm, (is_negative ? -raised : raised) >> spare, 0, is_negative);
    }
    if ((is_signed || !bigint->is_negative) && bigint_bit_length(bigint) + is_signed <= bit_count)
        return (BigInt *)bigint;
    BigInt *result = TRY(bigint_allocate(vm, (bit_count + LIMB_BITS - 1) / LIMB_BITS, false));
    bigint_take_bits(result, bigint, bigint->is_negative, bit_count);
    if (is_signed && bit_count
        && (result->limbs[result->count - 1] >> (bit_count - 1) % LIMB_BITS)) {
        bigint_take_bits(result, result, true, bit_count);
        result->is_negative = true;
    }
    return bigint_finish(vm, result);
}
