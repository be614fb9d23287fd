// Floating-point operations on x86-64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

#include <string.h>

static void emit_between(MacroAssembler *masm, X86Opcode opcode, unsigned reg, unsigned rm)
{
    x86_emit(&masm->buffer, opcode, reg, masm_register_operand(rm));
}

// Scalar instructions keep the rest of their destination, and so wait for whatever last wrote it.
static void break_dependency(MacroAssembler *masm, FloatReg reg)
{
    emit_between(masm, X86_XORPS, reg, reg);
}

static void emit_unary(MacroAssembler *masm, X86Opcode opcode, FloatReg to, FloatReg from)
{
    if (to != from)
        break_dependency(masm, to);
    emit_between(masm, opcode, to, from);
}

void masm_double_load(MacroAssembler *masm, FloatReg to, MasmOperand from)
{
    if (!masm_operand_is(from, to))
        x86_emit(&masm->buffer, from.kind == MASM_MEMORY ? X86_MOVSD : X86_MOVAPS, to, from);
}

void masm_double_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    x86_emit(&masm->buffer, X86_MOVSD_STORE, from, memory);
}

void masm_float_load(MacroAssembler *masm, FloatReg to, MasmOperand memory)
{
    x86_emit(&masm->buffer, X86_MOVSS, to, memory);
}

void masm_float_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    x86_emit(&masm->buffer, X86_MOVSS_STORE, from, memory);
}

void masm_move_bits_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    emit_between(masm, X86_MOVQ_TO_XMM, to, from);
}

void masm_move_double_to_bits(MacroAssembler *masm, Reg to, FloatReg from)
{
    emit_between(masm, X86_MOVQ_FROM_XMM, from, to);
}

static void move_bits(MacroAssembler *masm, FloatReg to, int64_t bits)
{
    if (!bits) {
        emit_between(masm, X86_XORPS, to, to);
        return;
    }
    masm_move(masm, REG_SCRATCH, immediate(bits));
    emit_between(masm, X86_MOVQ_TO_XMM, to, REG_SCRATCH);
}

void masm_move_double_constant(MacroAssembler *masm, FloatReg to, double constant)
{
    int64_t bits;
    memcpy(&bits, &constant, sizeof(bits));
    move_bits(masm, to, bits);
}

static void emit_binary(
    MacroAssembler *masm, X86Opcode opcode, FloatReg to, FloatReg left, MasmOperand right)
{
    if (to != left && masm->cpu_features & X86_HAS_AVX) {
        x86_emit_vex(&masm->buffer, opcode, to, left, right);
        return;
    }
    if (to != left && masm_operand_is(right, to)) {
        if (opcode == X86_ADDSD || opcode == X86_MULSD) {
            emit_between(masm, opcode, to, left);
            return;
        }
        masm_move_double(masm, FLOAT_SCRATCH, to);
        right = MASM_FLOAT_OPERAND(FLOAT_SCRATCH);
    }
    masm_move_double(masm, to, left);
    x86_emit(&masm->buffer, opcode, to, right);
}

static const X86Opcode arithmetic[] = {
    [MASM_DOUBLE_ADD] = X86_ADDSD,
    [MASM_DOUBLE_SUB] = X86_SUBSD,
    [MASM_DOUBLE_MUL] = X86_MULSD,
    [MASM_DOUBLE_DIV] = X86_DIVSD,
};

void masm_double_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, MasmOperand right)
{
    emit_binary(masm, arithmetic[operation], to, left, right);
}

void masm_sqrt_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, X86_SQRTSD, to, from);
}

void masm_abs_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    move_bits(masm, FLOAT_SCRATCH, INT64_MAX);
    emit_binary(masm, X86_ANDPS, to, from, MASM_FLOAT_OPERAND(FLOAT_SCRATCH));
}

void masm_negate_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    move_bits(masm, FLOAT_SCRATCH, INT64_MIN);
    emit_binary(masm, X86_XORPS, to, from, MASM_FLOAT_OPERAND(FLOAT_SCRATCH));
}

static void emit_rounding(MacroAssembler *masm, X86Rounding rounding, FloatReg to, FloatReg from)
{
    ASSERT(masm_supports_rounding(masm));
    if (to != from)
        break_dependency(masm, to);
    x86_round(&masm->buffer, rounding, to, from);
}

void masm_floor_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, X86_ROUND_DOWN, to, from);
}

void masm_ceil_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, X86_ROUND_UP, to, from);
}

void masm_trunc_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_rounding(masm, X86_ROUND_TO_ZERO, to, from);
}

// Unordered operands set the zero, parity and carry flags, which reads as "below and equal". So
// "less" swaps its operands, and only IF_DOUBLE_EQUAL and its opposite must also look at parity.
static X86Condition compare_setting_flags(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    static const struct {
        uint8_t flags;
        bool swaps;
    } pairs[] = {
        [IF_DOUBLE_EQUAL / 2] = { X86_IF_E, false },
        [IF_DOUBLE_NOT_EQUAL / 2] = { X86_IF_NE, false },
        [IF_DOUBLE_LESS / 2] = { X86_IF_A, true },
        [IF_DOUBLE_LESS_OR_EQUAL / 2] = { X86_IF_AE, true },
        [IF_DOUBLE_GREATER / 2] = { X86_IF_A, false },
        [IF_DOUBLE_GREATER_OR_EQUAL / 2] = { X86_IF_AE, false },
        [IF_DOUBLE_ORDERED / 2] = { X86_IF_NP, false },
    };
    bool swaps = pairs[condition / 2].swaps;
    emit_between(masm, X86_UCOMISD, swaps ? right : left, swaps ? left : right);
    // The CPU, too, numbers each condition next to its opposite.
    return pairs[condition / 2].flags ^ (condition & 1);
}

Jump masm_branch_double(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    X86Condition flags = compare_setting_flags(masm, condition, left, right);
    if (condition > IF_DOUBLE_NOT_EQUAL_OR_UNORDERED)
        return x86_jump_if(masm, flags);
    Jump unordered = x86_jump_if(masm, X86_IF_P);
    Jump taken = x86_jump_if(masm, flags);
    if (condition == IF_DOUBLE_NOT_EQUAL_OR_UNORDERED)
        return jump_join(unordered, taken);
    masm_link_here(masm, unordered);
    return taken;
}

void masm_compare_double(
    MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right)
{
    x86_materialize(masm, compare_setting_flags(masm, condition, left, right), to);
    if (condition > IF_DOUBLE_NOT_EQUAL_OR_UNORDERED)
        return;
    bool is_equal = condition == IF_DOUBLE_EQUAL;
    x86_set(&masm->buffer, is_equal ? X86_IF_NP : X86_IF_P, REG_SCRATCH);
    x86_arithmetic(&masm->buffer, is_equal ? X86_AND : X86_OR, WIDTH_8, MASM_OPERAND(to), SCRATCH);
}

void masm_convert_int32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    break_dependency(masm, to);
    emit_between(masm, X86_CVTSI2SD, to, from);
}

void masm_convert_uint32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    masm_zero_extend32(masm, REG_SCRATCH, from);
    break_dependency(masm, to);
    emit_between(masm, X86_CVTSI2SD | X86_WIDE, to, REG_SCRATCH);
}

void masm_convert_float_to_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, X86_CVTSS2SD, to, from);
}

void masm_convert_double_to_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, X86_CVTSD2SS, to, from);
}

Jump masm_branch_truncate_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from)
{
    // Failure gives INT64_MIN, the only number that overflows when 1 is taken from it.
    emit_between(masm, X86_CVTTSD2SI | X86_WIDE, REG_SCRATCH, from);
    masm_move32(masm, to, REG_SCRATCH);
    x86_arithmetic(&masm->buffer, X86_CMP, WIDTH_64, SCRATCH, CONSTANT(1));
    return x86_jump_if(masm, X86_IF_O);
}

Jump masm_branch_convert_double_to_int32(
    MacroAssembler *masm, Reg to, FloatReg from, NegativeZeroRule rule)
{
    emit_between(masm, X86_CVTTSD2SI, to, from);
    masm_convert_int32_to_double(masm, FLOAT_SCRATCH, to);
    if (rule == NEGATIVE_ZERO_IS_ZERO)
        return masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL_OR_UNORDERED, FLOAT_SCRATCH, from);
    // Comparing the bits catches fractions, NaN and -0 with one branch.
    emit_between(masm, X86_XORPS, FLOAT_SCRATCH, from);
    emit_between(masm, X86_MOVQ_FROM_XMM, FLOAT_SCRATCH, REG_SCRATCH);
    return masm_branch_pointer(masm, IF_NOT_EQUAL, REG_SCRATCH, immediate(0));
}

// An instruction on floats differs from its double's form in the prefix.
static X86Opcode single(X86Opcode opcode)
{
    return opcode ^ X86_F2 ^ X86_F3;
}

void masm_float_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, FloatReg right)
{
    emit_binary(masm, single(arithmetic[operation]), to, left, masm_register_operand(right));
}

void masm_sqrt_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, single(X86_SQRTSD), to, from);
}

Jump masm_branch_if_float_is_nan(MacroAssembler *masm, FloatReg reg)
{
    emit_between(masm, X86_UCOMISS, reg, reg);
    return x86_jump_if(masm, X86_IF_P);
}

#endif
