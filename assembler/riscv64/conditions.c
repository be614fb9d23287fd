// Integer comparisons and bit tests on RISC-V.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "assembler/riscv64/back_end.h"

void riscv_materialize(MacroAssembler *masm, Reg to, RiscvComparison comparison)
{
    RiscvOpcode pair = comparison.branch & ~RISCV_OPPOSITE_BRANCH;
    bool is_opposite = pair != comparison.branch;
    if (pair != RISCV_BEQ) {
        RiscvOpcode set_if_less = pair == RISCV_BLT ? RISCV_SLT : RISCV_SLTU;
        emit_registers(masm, set_if_less, to, comparison.left, comparison.right);
        if (is_opposite)
            emit_immediate(masm, RISCV_XORI, to, to, 1);
        return;
    }
    Reg difference = comparison.left;
    if (comparison.right != REG_ZERO) {
        difference = to;
        emit_registers(masm, RISCV_XOR, difference, comparison.left, comparison.right);
    }
    if (is_opposite)
        emit_registers(masm, RISCV_SLTU, to, REG_ZERO, difference);
    else
        emit_immediate(masm, RISCV_SLTIU, to, difference, 1);
}

RiscvComparison riscv_compare_with_zero(Condition condition, Reg reg)
{
    ASSERT(condition >= IF_ZERO && condition <= IF_NOT_NEGATIVE);
    RiscvOpcode branch = condition <= IF_NOT_ZERO ? RISCV_BEQ : RISCV_BLT;
    return riscv_invert_if(condition & 1, (RiscvComparison) { branch, reg, REG_ZERO });
}

// Extending both signs keeps the unsigned order as well as the signed one.
static RiscvComparison compare(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    static const struct {
        RiscvOpcode branch;
        bool swaps;
    } pairs[] = {
        [IF_EQUAL / 2] = { RISCV_BEQ, false },
        [IF_LESS / 2] = { RISCV_BLT, false },
        [IF_GREATER / 2] = { RISCV_BLT, true },
        [IF_BELOW / 2] = { RISCV_BLTU, false },
        [IF_ABOVE / 2] = { RISCV_BLTU, true },
    };
    ASSERT(condition < IF_ZERO);
    Reg first, second;
    if (condition <= IF_NOT_EQUAL && width == WIDTH_32 && left.kind == MASM_REGISTER) {
        // A 32-bit difference needs neither side extended.
        masm_sub32(masm, REG_SCRATCH, left.base, right);
        first = REG_SCRATCH;
        second = REG_ZERO;
    } else {
        second = riscv_sign_extended(masm, width, right, REG_SCRATCH_RIGHT);
        first = riscv_sign_extended(
            masm, width, left, second == REG_SCRATCH ? REG_SCRATCH_RIGHT : REG_SCRATCH);
    }
    bool swaps = pairs[condition / 2].swaps;
    RiscvComparison comparison
        = { pairs[condition / 2].branch, swaps ? second : first, swaps ? first : second };
    return riscv_invert_if(condition & 1, comparison);
}

static RiscvComparison test(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    bool is_constant = mask.kind == MASM_IMMEDIATE;
    if (is_constant)
        mask.bits = bits_extend(mask.bits, width, true);
    else
        mask = MASM_OPERAND(riscv_in_register(masm, width, mask, REG_SCRATCH_RIGHT));
    Reg bits = riscv_in_register(masm, width, left, REG_SCRATCH);
    if (!is_constant || mask.bits != -1) {
        masm_and_pointer(masm, REG_SCRATCH, bits, mask);
        bits = REG_SCRATCH;
    }
    bool is_extended = is_constant && (mask.bits >= 0 || left.kind == MASM_MEMORY);
    if (!is_extended)
        bits = riscv_sign_extended(masm, width, MASM_OPERAND(bits), REG_SCRATCH);
    return riscv_compare_with_zero(condition, bits);
}

Jump masm_branch(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    return riscv_jump_if(masm, compare(masm, condition, width, left, right));
}

Jump masm_branch_test(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    return riscv_jump_if(masm, test(masm, condition, width, left, mask));
}

void masm_compare(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand right)
{
    riscv_materialize(masm, to, compare(masm, condition, width, left, right));
}

void masm_select32(
    MacroAssembler *masm, Condition condition, Reg left, MasmOperand right, Reg to, Reg other)
{
    Jump holds = masm_branch32(masm, condition, left, right);
    masm_move32(masm, to, other);
    masm_link_here(masm, holds);
}

void masm_test(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand mask)
{
    riscv_materialize(masm, to, test(masm, condition, width, left, mask));
}

#endif
