// Floating-point operations on RISC-V.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "assembler/riscv64/back_end.h"

#include <string.h>

void masm_move_bits_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    emit_unary(masm, RISCV_FMV_D_X, to, from);
}

void masm_move_double_to_bits(MacroAssembler *masm, Reg to, FloatReg from)
{
    emit_unary(masm, RISCV_FMV_X_D, to, from);
}

void masm_double_load(MacroAssembler *masm, FloatReg to, MasmOperand from)
{
    if (from.kind == MASM_MEMORY)
        emit_load(masm, RISCV_FLD, to, from);
    else if (to != from.base)
        emit_registers(masm, RISCV_FSGNJ_D, to, from.base, from.base);
}

void masm_double_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    emit_store(masm, RISCV_FSD, memory, from);
}

void masm_move_double_constant(MacroAssembler *masm, FloatReg to, double constant)
{
    int64_t bits;
    memcpy(&bits, &constant, sizeof(bits));
    masm_move_bits_to_double(
        masm, to, riscv_in_register(masm, WIDTH_64, CONSTANT(bits), REG_SCRATCH));
}

void masm_float_load(MacroAssembler *masm, FloatReg to, MasmOperand memory)
{
    emit_load(masm, RISCV_FLW, to, memory);
}

void masm_float_store(MacroAssembler *masm, MasmOperand memory, FloatReg from)
{
    emit_store(masm, RISCV_FSW, memory, from);
}

static const RiscvOpcode arithmetic[] = {
    [MASM_DOUBLE_ADD] = RISCV_FADD_D,
    [MASM_DOUBLE_SUB] = RISCV_FSUB_D,
    [MASM_DOUBLE_MUL] = RISCV_FMUL_D,
    [MASM_DOUBLE_DIV] = RISCV_FDIV_D,
};

void masm_double_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, MasmOperand right)
{
    FloatReg other = masm_in_float_register(masm, right);
    emit_registers(masm, arithmetic[operation] | RISCV_TO_NEAREST, to, left, other);
}

void masm_sqrt_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, RISCV_FSQRT_D | RISCV_TO_NEAREST, to, from);
}

void masm_abs_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_registers(masm, RISCV_FSGNJX_D, to, from, from);
}

void masm_negate_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_registers(masm, RISCV_FSGNJN_D, to, from, from);
}

bool masm_supports_rounding(const MacroAssembler *masm)
{
    return true;
}

// Goes by way of an integer, which loses the sign of zero. From 2^52 up there is no fraction.
static void round_double(MacroAssembler *masm, unsigned rounding, FloatReg to, FloatReg from)
{
    masm_move_double(masm, to, from);
    masm_move_double_to_bits(masm, REG_SCRATCH, from);
    emit_immediate(masm, RISCV_SLLI, REG_SCRATCH, REG_SCRATCH, 1);
    emit_immediate(masm, RISCV_SRLI, REG_SCRATCH, REG_SCRATCH, DOUBLE_FRACTION_BITS + 1);
    Jump is_whole = masm_branch_pointer(masm, IF_ABOVE_OR_EQUAL, REG_SCRATCH,
        immediate(DOUBLE_EXPONENT_BIAS + DOUBLE_FRACTION_BITS));
    emit_unary(masm, RISCV_FCVT_L_D | rounding, REG_SCRATCH, from);
    emit_unary(masm, RISCV_FCVT_D_L, FLOAT_SCRATCH, REG_SCRATCH);
    emit_registers(masm, RISCV_FSGNJ_D, to, FLOAT_SCRATCH, from);
    masm_link_here(masm, is_whole);
}

void masm_floor_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    round_double(masm, RISCV_DOWNWARD, to, from);
}

void masm_ceil_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    round_double(masm, RISCV_UPWARD, to, from);
}

void masm_trunc_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    round_double(masm, RISCV_TOWARD_ZERO, to, from);
}

// Gives 1 or 0 for the first of the condition's pair, which like the CPU's own is false for NaN.
static void compare_ordered(
    MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right)
{
    switch (condition & ~1) {
    case IF_DOUBLE_EQUAL:
        emit_registers(masm, RISCV_FEQ_D, to, left, right);
        break;
    case IF_DOUBLE_LESS:
        emit_registers(masm, RISCV_FLT_D, to, left, right);
        break;
    case IF_DOUBLE_LESS_OR_EQUAL:
        emit_registers(masm, RISCV_FLE_D, to, left, right);
        break;
    case IF_DOUBLE_GREATER:
        emit_registers(masm, RISCV_FLT_D, to, right, left);
        break;
    case IF_DOUBLE_GREATER_OR_EQUAL:
        emit_registers(masm, RISCV_FLE_D, to, right, left);
        break;
    case IF_DOUBLE_NOT_EQUAL:
        emit_registers(masm, RISCV_FLT_D, to, left, right);
        emit_registers(masm, RISCV_FLT_D, REG_SCRATCH_RIGHT, right, left);
        emit_registers(masm, RISCV_ADD, to, to, REG_SCRATCH_RIGHT);
        break;
    default:
        emit_registers(masm, RISCV_FEQ_D, to, left, left);
        if (left != right) {
            emit_registers(masm, RISCV_FEQ_D, REG_SCRATCH_RIGHT, right, right);
            emit_registers(masm, RISCV_AND, to, to, REG_SCRATCH_RIGHT);
        }
    }
}

Jump masm_branch_double(
    MacroAssembler *masm, DoubleCondition condition, FloatReg left, FloatReg right)
{
    compare_ordered(masm, condition, REG_SCRATCH, left, right);
    return riscv_jump_if(
        masm, riscv_compare_with_zero(condition & 1 ? IF_ZERO : IF_NOT_ZERO, REG_SCRATCH));
}

void masm_compare_double(
    MacroAssembler *masm, DoubleCondition condition, Reg to, FloatReg left, FloatReg right)
{
    compare_ordered(masm, condition, to, left, right);
    if (condition & 1)
        emit_immediate(masm, RISCV_XORI, to, to, 1);
}

void masm_convert_int32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    emit_unary(masm, RISCV_FCVT_D_W, to, from);
}

void masm_convert_uint32_to_double(MacroAssembler *masm, FloatReg to, Reg from)
{
    emit_unary(masm, RISCV_FCVT_D_WU, to, from);
}

void masm_convert_float_to_double(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, RISCV_FCVT_D_S, to, from);
}

void masm_convert_double_to_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, RISCV_FCVT_S_D | RISCV_TO_NEAREST, to, from);
}

// The conversion saturates, and takes NaN to INT64_MAX. Flipping a negative number's bits turns the
// other limit into that one, and adding 1 then overflows.
Jump masm_branch_truncate_double_to_int32(MacroAssembler *masm, Reg to, FloatReg from)
{
    emit_unary(masm, RISCV_FCVT_L_D | RISCV_TOWARD_ZERO, to, from);
    emit_immediate(masm, RISCV_SRAI, REG_SCRATCH, to, 63);
    emit_registers(masm, RISCV_XOR, REG_SCRATCH, REG_SCRATCH, to);
    emit_immediate(masm, RISCV_ADDI, REG_SCRATCH, REG_SCRATCH, 1);
    masm_move32(masm, to, to);
    return riscv_jump_if(masm, riscv_compare_with_zero(IF_NEGATIVE, REG_SCRATCH));
}

Jump masm_branch_convert_double_to_int32(
    MacroAssembler *masm, Reg to, FloatReg from, NegativeZeroRule rule)
{
    emit_unary(masm, RISCV_FCVT_W_D | RISCV_TOWARD_ZERO, to, from);
    masm_convert_int32_to_double(masm, FLOAT_SCRATCH, to);
    if (rule == NEGATIVE_ZERO_IS_ZERO)
        return masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL_OR_UNORDERED, from, FLOAT_SCRATCH);
    masm_move_double_to_bits(masm, REG_SCRATCH, from);
    masm_move_double_to_bits(masm, REG_SCRATCH_RIGHT, FLOAT_SCRATCH);
    return masm_branch_pointer(masm, IF_NOT_EQUAL, REG_SCRATCH, REG_SCRATCH_RIGHT);
}

// An instruction on floats differs from its double's form in the `fmt` field.
static RiscvOpcode single(RiscvOpcode opcode)
{
    return opcode & ~(1u << 25);
}

void masm_float_arithmetic(MacroAssembler *masm, MasmDoubleArithmetic operation, FloatReg to,
    FloatReg left, FloatReg right)
{
    emit_registers(masm, single(arithmetic[operation]) | RISCV_TO_NEAREST, to, left, right);
}

void masm_sqrt_float(MacroAssembler *masm, FloatReg to, FloatReg from)
{
    emit_unary(masm, single(RISCV_FSQRT_D) | RISCV_TO_NEAREST, to, from);
}

Jump masm_branch_if_float_is_nan(MacroAssembler *masm, FloatReg reg)
{
    emit_registers(masm, single(RISCV_FEQ_D), REG_SCRATCH, reg, reg);
    return riscv_jump_if(masm, riscv_compare_with_zero(IF_ZERO, REG_SCRATCH));
}

#endif
