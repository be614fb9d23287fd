// Floating-point operations on ARMv7, with VFPv3-D16. A float is in the low half of its register.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

#include <math.h>
#include <string.h>

static void emit_unary(MacroAssembler *masm, VfpUnary operation, FloatReg to, FloatReg from)
{
    EMIT(vfp, vfp_unary(operation, arm_low_half(to), arm_low_half(from)));
}

// VFP loads and stores trap unless aligned, and an element of a host's buffer can be anywhere. So
// those with an index go through a core register, a word at a time.
static void transfer_words(
    MacroAssembler *masm, ArmAccess kind, FloatReg reg, MasmOperand memory, unsigned count)
{
    Address address = arm_rebase(masm, memory, !memory.bits, REG_SCRATCH);
    for (unsigned word = 0; word < count; word++, address.offset += WORD_SIZE) {
        VfpReg half = arm_low_half(reg) + word;
        if (kind == ARM_STORE)
            EMIT(vfp, vfp_transfer_single(VFP_TO_CORE, half, REG_SECOND_SCRATCH));
        EMIT(access, kind | WIDTH_32, REG_SECOND_SCRATCH, address.base, address.offset);
        if (kind == ARM_LOAD)
            EMIT(vfp, vfp_transfer_single(VFP_FROM_CORE, half, REG_SECOND_SCRATCH));
    }
}

void masm_double_load(MacroAssembler *masm, FloatReg to, MasmOperand from)
{
    if (from.index != REG_NONE)
        transfer_words(masm, ARM_LOAD, to, from, 2);
    else if (from.kind == MASM_MEMORY)
        arm_vfp_access(masm, VFP_LOAD_DOUBLE, arm_low_half(to), from);
    else if (to != from.base)
        emit_unary(masm, VFP_MOVE, to, from.base);
}

void masm_double_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    if (memory.index != REG_NONE)
        transfer_words(masm, ARM_STORE, from, memory, 2);
    else
        arm_vfp_access(masm, VFP_STORE_DOUBLE, arm_low_half(from), memory);
}

void masm_float_load(MacroAssembler *masm, FloatReg to, MasmOperand memory)
{
    transfer_words(masm, ARM_LOAD, to, memory, 1);
}

void masm_float_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    transfer_words(masm, ARM_STORE, from, memory, 1);
}

void masm_move_double_constant(MacroAssembler *masm, FloatReg to, double constant)
{
    uint32_t words[2];
    memcpy(words, &constant, sizeof(words));
    Reg low = arm_fetch_word(masm, CONSTANT(words[0]), REG_SECOND_SCRATCH);
    Reg high = words[1] == words[0] ? low : arm_fetch_word(masm, CONSTANT(words[1]), REG_SCRATCH);
    EMIT(vfp, vfp_transfer_double(VFP_FROM_CORE, arm_low_half(to), low, high));
}

void masm_double_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, MasmOperand right)
{
    static const VfpBinary operations[] = { [MASM_DOUBLE_ADD] = VFP_ADD,
        [MASM_DOUBLE_SUB] = VFP_SUB,
        [MASM_DOUBLE_MUL] = VFP_MUL,
        [MASM_DOUBLE_DIV] = VFP_DIV };
    FloatReg fetched = right.kind == MASM_MEMORY ? FLOAT_SCRATCH : right.base;
    masm_move_double(masm, fetched, right);
    EMIT(vfp,
        vfp_binary(
            operations[operation], arm_low_half(to), arm_low_half(left), arm_low_half(fetched)));
}

void masm_sqrt_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, VFP_SQRT, to, from);
}

void masm_abs_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, VFP_ABS, to, from);
}

void masm_negate_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, VFP_NEGATE, to, from);
}

static ArmCondition compare_setting_flags(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    static const uint8_t pairs[] = {
        [IF_DOUBLE_EQUAL / 2] = ARM_EQ,
        [IF_DOUBLE_NOT_EQUAL / 2] = ARM_NE,
        [IF_DOUBLE_LESS / 2] = ARM_MI,
        [IF_DOUBLE_LESS_OR_EQUAL / 2] = ARM_LS,
        [IF_DOUBLE_GREATER / 2] = ARM_GT,
        [IF_DOUBLE_GREATER_OR_EQUAL / 2] = ARM_GE,
        [IF_DOUBLE_ORDERED / 2] = ARM_VC,
    };
    emit_unary(masm, VFP_COMPARE, left, right);
    EMIT(vfp, VFP_READ_FLAGS);
    if (condition == IF_DOUBLE_NOT_EQUAL || condition == IF_DOUBLE_EQUAL_OR_UNORDERED) {
        // No condition tells these apart, so unordered is made to look like equal.
        Jump is_ordered = arm_jump_if(masm, ARM_VC);
        arm_set_flags(masm, ARM_CMP, REG_SCRATCH, MASM_OPERAND(REG_SCRATCH));
        masm_link_here(masm, is_ordered);
    }
    return pairs[condition / 2] ^ (condition & 1);
}

Jump masm_branch_double(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    return arm_jump_if(masm, compare_setting_flags(masm, condition, left, right));
}

void masm_compare_double(
    MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right)
{
    arm_materialize(masm, compare_setting_flags(masm, condition, left, right), to);
}

static void read_high_word(MacroAssembler *masm, Reg to, FloatReg from)
{
    EMIT(vfp, vfp_transfer_single(VFP_TO_CORE, arm_high_half(from), to));
}

static void make_negative_like(MacroAssembler *masm, FloatReg reg, FloatReg model)
{
    read_high_word(masm, REG_SECOND_SCRATCH, model);
    masm_and32(masm, REG_SECOND_SCRATCH, REG_SECOND_SCRATCH, immediate(INT32_MIN));
    read_high_word(masm, REG_SCRATCH, reg);
    masm_or32(masm, REG_SCRATCH, REG_SCRATCH, REG_SECOND_SCRATCH);
    EMIT(vfp, vfp_transfer_single(VFP_FROM_CORE, arm_high_half(reg), REG_SCRATCH));
}

typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TOWARD_ZERO } Rounding;

// ARMv7 has no instruction for this. Doubles from 2^52 up are whole, so adding that much and taking
// it away again rounds to nearest, which is at most one step in the wrong direction.
static void emit_rounding(MacroAssembler *masm, Rounding rounding, FloatReg to, FloatReg from)
{
    const FloatReg result = FLOAT_SCRATCH, spare = FLOAT_SECOND_SCRATCH;
    masm_abs_double(masm, result, from);
    masm_move_double_constant(masm, spare, 0x1p52);
    Jump is_whole
        = masm_branch_double(masm, IF_DOUBLE_GREATER_OR_EQUAL_OR_UNORDERED, result, spare);
    masm_add_double(masm, result, result, spare);
    masm_sub_double(masm, result, result, spare);

    FloatReg exact = rounding == ROUND_TOWARD_ZERO ? spare : from;
    if (rounding == ROUND_TOWARD_ZERO)
        masm_abs_double(masm, exact, from);
    else
        make_negative_like(masm, result, from);
    Jump is_right = masm_branch_double(masm,
        rounding == ROUND_UP ? IF_DOUBLE_GREATER_OR_EQUAL : IF_DOUBLE_LESS_OR_EQUAL, result, exact);
    masm_move_double_constant(masm, spare, rounding == ROUND_UP ? 1 : -1);
    masm_add_double(masm, result, result, spare);

    masm_link_here(masm, jump_join(is_whole, is_right));
    make_negative_like(masm, result, from);
    masm_move_double(masm, to, result);
}

bool masm_supports_rounding(const MacroAssembler *masm)
{
    return true;
}

void masm_floor_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, ROUND_DOWN, to, from);
}

void masm_ceil_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, ROUND_UP, to, from);
}

void masm_trunc_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, ROUND_TOWARD_ZERO, to, from);
}

static void convert_from_core(MacroAssembler *masm, VfpUnary conversion, FloatReg to, Reg from)
{
    EMIT(vfp, vfp_transfer_single(VFP_FROM_CORE, arm_low_half(FLOAT_SCRATCH), from));
    emit_unary(masm, conversion, to, FLOAT_SCRATCH);
}

void masm_convert_int32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    convert_from_core(masm, VFP_FROM_INT32, to, from);
}

void masm_convert_uint32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    convert_from_core(masm, VFP_FROM_UINT32, to, from);
}

void masm_convert_float_to_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, VFP_FROM_FLOAT, to, from);
}

void masm_convert_double_to_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, VFP_TO_FLOAT, to, from);
}

// Leaves the integer in FLOAT_SCRATCH too.
static void convert_saturating(MacroAssembler *masm, Reg to, FloatReg from)
{
    emit_unary(masm, VFP_TO_INT32, FLOAT_SCRATCH, from);
    EMIT(vfp, vfp_transfer_single(VFP_TO_CORE, arm_low_half(FLOAT_SCRATCH), to));
}

// From 2^31 to 2^53, the answer is 32 bits of the significand, which two shifts bring together.
static Jump truncate_large(MacroAssembler *masm, Reg to, FloatReg from)
{
    enum { FRACTION_BITS_IN_HIGH_WORD = 20, EXPONENT_OF_2_TO_52 = 1023 + 52, MOST_DROPPED = 22 };
    const Reg high = REG_SECOND_SCRATCH, count = REG_SCRATCH;
    EMIT(vfp, vfp_transfer_double(VFP_TO_CORE, arm_low_half(from), to, high));
    masm_shift_left32(masm, count, high, immediate(1));
    masm_shift_right_unsigned32(masm, count, count, immediate(FRACTION_BITS_IN_HIGH_WORD + 1));
    masm_sub32(masm, count, count, immediate(1024));
    arm_data(masm, ARM_RSB, ARM_SET_FLAGS, count, count, CONSTANT(EXPONENT_OF_2_TO_52 - 1024));
    Jump is_huge = arm_jump_if(masm, ARM_MI);

    // The implicit one takes the place of the exponent, as far as the shift keeps any of that.
    masm_or32(masm, high, high, immediate(1 << FRACTION_BITS_IN_HIGH_WORD));
    masm_and32(masm, high, high, immediate(~(1 << (MOST_DROPPED - 1))));
    EMIT(shift_by_register, ARM_LSR, to, to, count);
    arm_data(masm, ARM_RSB, ARM_ANY_FLAGS, count, count, CONSTANT(32));
    EMIT(shift_by_register, ARM_LSL, count, high, count);
    masm_or32(masm, to, to, count);
    EMIT(data_register, ARM_EOR, ARM_ANY_FLAGS, to, to, high, ARM_ASR, 31);
    EMIT(data_register, ARM_SUB, ARM_ANY_FLAGS, to, to, high, ARM_ASR, 31);
    return is_huge;
}

Jump masm_branch_truncate_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from)
{
    convert_saturating(masm, to, from);
    // This turns both limits into INT32_MAX.
    EMIT(data_register, ARM_EOR, ARM_ANY_FLAGS, REG_SCRATCH, to, to, ARM_ASR, 31);
    arm_set_flags(masm, ARM_CMN, REG_SCRATCH, CONSTANT(1));
    Jump is_small = arm_jump_if(masm, ARM_VC);
    Jump is_huge = truncate_large(masm, to, from);
    masm_link_here(masm, is_small);
    return is_huge;
}

Jump masm_branch_convert_double_to_int32(
    MacroAssembler *masm, Reg to, FloatReg from, NegativeZeroRule rule)
{
    convert_saturating(masm, to, from);
    emit_unary(masm, VFP_FROM_INT32, FLOAT_SCRATCH, FLOAT_SCRATCH);
    Jump inexact = masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL_OR_UNORDERED, FLOAT_SCRATCH, from);
    if (rule == NEGATIVE_ZERO_IS_ZERO)
        return inexact;
    // Only negative zero changes sign on the way.
    read_high_word(masm, REG_SCRATCH, from);
    arm_set_flags(masm, ARM_TEQ, REG_SCRATCH, MASM_OPERAND(to));
    return jump_join(inexact, arm_jump_if(masm, ARM_MI));
}

void masm_canonicalize_nan(MacroAssembler *masm, FloatReg reg)
{
    Jump is_number = masm_branch_double(masm, IF_DOUBLE_ORDERED, reg, reg);
    masm_move_double_constant(masm, reg, NAN);
    masm_link_here(masm, is_number);
}

#endif
