// Floating-point operations on ARM64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"

#include <string.h>

void masm_double_load(MacroAssembler *masm, FloatReg to, MasmOperand from)
{
    if (from.kind == MASM_MEMORY)
        arm64_access_memory(masm, ARM64_LOAD_FLOAT, WIDTH_64, to, from);
    else if (from.base != to)
        emit(masm, arm64_unary(ARM64_FMOV, to, from.base));
}

void masm_double_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    arm64_access_memory(masm, ARM64_STORE_FLOAT, WIDTH_64, from, memory);
}

void masm_float_load(MacroAssembler *masm, FloatReg to, MasmOperand memory)
{
    arm64_access_memory(masm, ARM64_LOAD_FLOAT, WIDTH_32, to, memory);
}

void masm_float_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    arm64_access_memory(masm, ARM64_STORE_FLOAT, WIDTH_32, from, memory);
}

void masm_move_double_constant(MacroAssembler *masm, FloatReg to, double constant)
{
    int64_t bits;
    memcpy(&bits, &constant, sizeof(bits));
    masm_move_bits_to_double(masm, to, arm64_right_register(masm, WIDTH_64, CONSTANT(bits)));
}

static const Arm64Binary arithmetic[] = {
    [MASM_DOUBLE_ADD] = ARM64_FADD,
    [MASM_DOUBLE_SUB] = ARM64_FSUB,
    [MASM_DOUBLE_MUL] = ARM64_FMUL,
    [MASM_DOUBLE_DIV] = ARM64_FDIV,
};

void masm_double_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, MasmOperand right)
{
    emit(masm, arm64_binary(arithmetic[operation], to, left, masm_in_float_register(masm, right)));
}

#define ONE_INSTRUCTION(name, To, From, operation) \
    void name(MacroAssembler *masm, To to, From from) \
    { \
        emit(masm, arm64_unary(operation, to, from)); \
    }

ONE_INSTRUCTION(masm_move_bits_to_double, FloatReg, Reg, ARM64_FMOV_FROM_BITS)
ONE_INSTRUCTION(masm_move_double_to_bits, Reg, FloatReg, ARM64_FMOV_TO_BITS)
ONE_INSTRUCTION(masm_sqrt_double, FloatReg, FloatReg, ARM64_FSQRT)
ONE_INSTRUCTION(masm_abs_double, FloatReg, FloatReg, ARM64_FABS)
ONE_INSTRUCTION(masm_negate_double, FloatReg, FloatReg, ARM64_FNEG)
ONE_INSTRUCTION(masm_floor_double, FloatReg, FloatReg, ARM64_FRINTM)
ONE_INSTRUCTION(masm_ceil_double, FloatReg, FloatReg, ARM64_FRINTP)
ONE_INSTRUCTION(masm_trunc_double, FloatReg, FloatReg, ARM64_FRINTZ)
ONE_INSTRUCTION(masm_convert_int32_to_double, FloatReg, Reg, ARM64_SCVTF)
ONE_INSTRUCTION(masm_convert_uint32_to_double, FloatReg, Reg, ARM64_UCVTF)
ONE_INSTRUCTION(masm_convert_float_to_double, FloatReg, FloatReg, ARM64_FCVT_TO_DOUBLE)
ONE_INSTRUCTION(masm_convert_double_to_float, FloatReg, FloatReg, ARM64_FCVT_TO_FLOAT)

// The condition holds when either does. Most need only one, and repeat it.
typedef struct EitherFlags {
    Arm64Condition first;
    Arm64Condition second;
} EitherFlags;

static EitherFlags compare_setting_flags(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    // Unordered operands set only the carry and overflow flags.
    static const uint8_t pairs[] = {
        [IF_DOUBLE_EQUAL / 2] = ARM64_EQ,
        [IF_DOUBLE_LESS / 2] = ARM64_MI,
        [IF_DOUBLE_LESS_OR_EQUAL / 2] = ARM64_LS,
        [IF_DOUBLE_GREATER / 2] = ARM64_GT,
        [IF_DOUBLE_GREATER_OR_EQUAL / 2] = ARM64_GE,
        [IF_DOUBLE_ORDERED / 2] = ARM64_VC,
    };
    emit(masm, arm64_compare_doubles(left, right));
    if (condition == IF_DOUBLE_NOT_EQUAL)
        return (EitherFlags) { ARM64_MI, ARM64_GT };
    if (condition == IF_DOUBLE_EQUAL_OR_UNORDERED)
        return (EitherFlags) { ARM64_EQ, ARM64_VS };
    Arm64Condition flags = pairs[condition / 2] ^ (condition & 1);
    return (EitherFlags) { flags, flags };
}

Jump masm_branch_double(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    EitherFlags flags = compare_setting_flags(masm, condition, left, right);
    Jump taken = arm64_jump_if(masm, flags.first);
    return flags.second == flags.first ? taken
                                       : jump_join(taken, arm64_jump_if(masm, flags.second));
}

void masm_compare_double(
    MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right)
{
    EitherFlags flags = compare_setting_flags(masm, condition, left, right);
    arm64_materialize(masm, flags.first, to);
    if (flags.second != flags.first)
        emit(masm, arm64_select_or_increment(flags.second ^ 1, to, to, ARM64_ZR));
}

Jump masm_branch_truncate_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from)
{
    if (masm->cpu_features & ARM64_HAS_JSCVT) {
        emit(masm, arm64_unary(ARM64_FJCVTZS, to, from));
        return (Jump) { 0 };
    }
    // NaN gives zero, which is right. What is too large gives INT64_MIN or INT64_MAX; flipping a
    // negative result makes both the latter, the only number that overflows when 1 is added.
    emit(masm, arm64_at_width(arm64_unary(ARM64_FCVTZS, REG_SCRATCH, from), WIDTH_64));
    masm_move32(masm, to, REG_SCRATCH);
    emit(masm,
        arm64_logic_shifted(
            ARM64_EOR, WIDTH_64, REG_SCRATCH, REG_SCRATCH, REG_SCRATCH, ARM64_ASR, 63));
    return masm_branch_add_pointer(masm, IF_OVERFLOW, ARM64_ZR, REG_SCRATCH, immediate(1));
}

Jump masm_branch_convert_double_to_int32(
    MacroAssembler *masm, Reg to, FloatReg from, NegativeZeroRule rule)
{
    if (rule == NEGATIVE_ZERO_FAILS && masm->cpu_features & ARM64_HAS_JSCVT) {
        // It sets the zero flag when the conversion is exact, which for -0 it is not.
        emit(masm, arm64_unary(ARM64_FJCVTZS, to, from));
        return arm64_jump_if(masm, ARM64_NE);
    }
    emit(masm, arm64_unary(ARM64_FCVTZS, to, from));
    masm_convert_int32_to_double(masm, FLOAT_SCRATCH, to);
    if (rule == NEGATIVE_ZERO_IS_ZERO)
        return masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL_OR_UNORDERED, FLOAT_SCRATCH, from);
    // Comparing the bits catches fractions, NaN and -0 with one branch.
    masm_move_double_to_bits(masm, REG_SCRATCH, FLOAT_SCRATCH);
    masm_move_double_to_bits(masm, REG_SCRATCH_RIGHT, from);
    return masm_branch_pointer(masm, IF_NOT_EQUAL, REG_SCRATCH, REG_SCRATCH_RIGHT);
}

// An instruction on floats differs from its double's form in the `ftype` field.
static Arm64Word single(Arm64Word word)
{
    return word & ~(1u << 22);
}

void masm_float_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, FloatReg right)
{
    emit(masm, single(arm64_binary(arithmetic[operation], to, left, right)));
}

void masm_sqrt_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit(masm, single(arm64_unary(ARM64_FSQRT, to, from)));
}

Jump masm_branch_if_float_is_nan(MacroAssembler *masm, FloatReg reg)
{
    emit(masm, single(arm64_compare_doubles(reg, reg)));
    return arm64_jump_if(masm, ARM64_VS);
}

#endif
