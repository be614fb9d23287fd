// Comparisons, bit tests and arithmetic that branches, on ARM64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"

static Arm64Condition flags_for(Condition condition)
{
    static const uint8_t pairs[] = {
        [IF_EQUAL / 2] = ARM64_EQ,
        [IF_LESS / 2] = ARM64_LT,
        [IF_GREATER / 2] = ARM64_GT,
        [IF_BELOW / 2] = ARM64_LO,
        [IF_ABOVE / 2] = ARM64_HI,
        [IF_ZERO / 2] = ARM64_EQ,
        [IF_NEGATIVE / 2] = ARM64_MI,
        [IF_OVERFLOW / 2] = ARM64_VS,
    };
    return pairs[condition / 2] ^ (condition & 1);
}

void arm64_materialize(MacroAssembler *masm, Arm64Condition condition, Reg to)
{
    emit(masm, arm64_select_or_increment(condition ^ 1, to, ARM64_ZR, ARM64_ZR));
}

// Brings both operands to 32 bits or more: the left in a register, the right there or a constant.
static Reg widen_operands(
    MacroAssembler *masm, Width width, bool is_signed, MasmOperand left, MasmOperand *right)
{
    // A value's comparison can arrive with its right side in REG_SCRATCH.
    Reg scratch = masm_operand_uses(*right, REG_SCRATCH) ? REG_SCRATCH_RIGHT : REG_SCRATCH;
    if (width >= WIDTH_32)
        return arm64_left_register(masm, width, left, scratch);
    if (right->kind == MASM_IMMEDIATE)
        right->bits = bits_extend(right->bits, width, is_signed);
    else
        *right = MASM_OPERAND(
            masm_in_extended_register(masm, width, is_signed, *right, REG_SCRATCH_RIGHT));
    return masm_in_extended_register(masm, width, is_signed, left, scratch);
}

static Arm64Condition compare_setting_flags(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    ASSERT(condition < IF_ZERO);
    bool is_signed = condition >= IF_LESS && condition <= IF_LESS_OR_EQUAL;
    Reg reg = widen_operands(masm, width, is_signed, left, &right);
    arm64_add(masm, ARM64_SUBS, MAX(width, WIDTH_32), ARM64_ZR, reg, right);
    return flags_for(condition);
}

static Arm64Condition test_setting_flags(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    ASSERT(condition >= IF_ZERO && condition < IF_OVERFLOW);
    Reg reg = widen_operands(masm, width, condition >= IF_NEGATIVE, left, &mask);
    arm64_logic(masm, ARM64_ANDS, MAX(width, WIDTH_32), ARM64_ZR, reg, mask);
    return flags_for(condition);
}

Jump masm_branch(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    if (right.kind == MASM_IMMEDIATE && !right.bits && condition <= IF_GREATER_OR_EQUAL) {
        static const uint8_t as_test[] = { [IF_EQUAL] = IF_ZERO,
            [IF_NOT_EQUAL] = IF_NOT_ZERO,
            [IF_LESS] = IF_NEGATIVE,
            [IF_GREATER_OR_EQUAL] = IF_NOT_NEGATIVE };
        return masm_branch_test(masm, as_test[condition], width, left, CONSTANT(-1));
    }
    return arm64_jump_if(masm, compare_setting_flags(masm, condition, width, left, right));
}

// One instruction can test a single bit, or all of them, and branch.
Jump masm_branch_test(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    if (mask.kind == MASM_IMMEDIATE) {
        uint64_t all = (uint64_t)bits_extend(-1, width, false);
        uint64_t bits = (uint64_t)mask.bits & (condition >= IF_NEGATIVE ? all ^ all >> 1 : all);
        bool if_set = condition == IF_NOT_ZERO || condition == IF_NEGATIVE;
        if (bits && !(bits & (bits - 1))) {
            Reg reg = arm64_left_register(masm, width, left, REG_SCRATCH);
            return arm64_jump_on_bit(masm, if_set, reg, __builtin_ctzll(bits));
        }
        if (bits == all)
            return arm64_jump_on_zero(masm, if_set, MAX(width, WIDTH_32),
                widen_operands(masm, width, false, left, &mask));
    }
    return arm64_jump_if(masm, test_setting_flags(masm, condition, width, left, mask));
}

void masm_compare(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand right)
{
    arm64_materialize(masm, compare_setting_flags(masm, condition, width, left, right), to);
}

void masm_select32(
    MacroAssembler *masm, Condition condition, Reg left, MasmOperand right, Reg to, Reg other)
{
    Arm64Condition holds
        = compare_setting_flags(masm, condition, WIDTH_32, MASM_OPERAND(left), right);
    emit(masm, arm64_select(holds, to, to, other));
}

void masm_test(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand mask)
{
    arm64_materialize(masm, test_setting_flags(masm, condition, width, left, mask), to);
}

// Multiplication sets no flags. These leave "equal" when the upper half only repeats the sign.
static void multiply_checking32(MacroAssembler *masm, Reg to, Reg left, Reg right)
{
    emit(masm, arm64_binary(ARM64_SMULL, to, left, right));
    emit(masm, arm64_add_extended(ARM64_SUBS, ARM64_ZR, to, to, ARM64_SXTW, 0));
    masm_move32(masm, to, to);
}

static void multiply_checking64(MacroAssembler *masm, Reg to, Reg left, Reg right)
{
    emit(masm, arm64_binary(ARM64_SMULH, REG_SCRATCH, left, right));
    emit(masm, arm64_at_width(arm64_binary(ARM64_MUL, to, left, right), WIDTH_64));
    emit(masm, arm64_add_shifted(ARM64_SUBS, WIDTH_64, ARM64_ZR, REG_SCRATCH, to, ARM64_ASR, 63));
}

Jump masm_branch_arithmetic(MacroAssembler *masm, Condition condition, MasmArithmetic operation,
    Width width, Reg to, Reg left, MasmOperand right)
{
    ASSERT(width >= WIDTH_32 && condition >= (operation == MASM_MUL ? IF_OVERFLOW : IF_ZERO));
    if (operation == MASM_MUL) {
        Reg factor = arm64_right_register(masm, width, right);
        (width == WIDTH_32 ? multiply_checking32 : multiply_checking64)(masm, to, left, factor);
        return arm64_jump_if(masm, condition == IF_OVERFLOW ? ARM64_NE : ARM64_EQ);
    }
    if (operation == MASM_ADD || operation == MASM_SUB) {
        arm64_add(masm, operation == MASM_ADD ? ARM64_ADDS : ARM64_SUBS, width, to, left, right);
    } else {
        masm_arithmetic(masm, operation, width, to, left, right);
        arm64_logic(masm, ARM64_ANDS, width, ARM64_ZR, to, MASM_OPERAND(to));
    }
    return arm64_jump_if(masm, flags_for(condition));
}

Jump masm_branch_negate32(MacroAssembler *masm, Condition condition, Reg to, Reg from)
{
    return masm_branch_sub32(masm, condition, to, ARM64_ZR, from);
}

Jump masm_branch_add_to_memory(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand memory, MasmOperand right)
{
    ASSERT(condition >= IF_ZERO);
    masm_load(masm, width, REG_SCRATCH, memory);
    if (width >= WIDTH_32) {
        arm64_add(masm, ARM64_ADDS, width, REG_SCRATCH, REG_SCRATCH, right);
    } else {
        // Adding at the top of a word sets the flags as a narrow addition would.
        unsigned spare = 32 - (8u << width);
        Reg by = arm64_right_register(masm, width, right);
        masm_shift_left32(masm, REG_SCRATCH, REG_SCRATCH, immediate(spare));
        emit(masm,
            arm64_add_shifted(
                ARM64_ADDS, WIDTH_32, REG_SCRATCH, REG_SCRATCH, by, ARM64_LSL, spare));
        masm_shift_right_unsigned32(masm, REG_SCRATCH, REG_SCRATCH, immediate(spare));
    }
    masm_store(masm, width, memory, SCRATCH);
    return arm64_jump_if(masm, flags_for(condition));
}

#endif
