// What the files of the RISC-V macro-assembler share.
#pragma once

#include "assembler/load_store.h"
#include "assembler/riscv64/encoder.h"

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_EXPONENT_BIAS = 1023 };

// RISC-V has no flags, so every condition comes down to comparing two whole registers.
typedef struct RiscvComparison {
    RiscvOpcode branch;
    Reg left;
    Reg right;
} RiscvComparison;

static inline RiscvComparison riscv_invert_if(bool inverts, RiscvComparison comparison)
{
    comparison.branch ^= inverts ? RISCV_OPPOSITE_BRANCH : 0;
    return comparison;
}

Jump riscv_jump_if(MacroAssembler *masm, RiscvComparison comparison);
// Gives 1 or 0.
void riscv_materialize(MacroAssembler *masm, Reg to, RiscvComparison comparison);
// For IF_ZERO to IF_NOT_NEGATIVE, about a whole register.
RiscvComparison riscv_compare_with_zero(Condition condition, Reg reg);

// Like masm_in_register, but the constant zero needs no loading.
Reg riscv_in_register(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch);
// Likewise, and extends the operand's sign to the whole register.
Reg riscv_sign_extended(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch);

// Returns an address that a load or a store can hold.
Address riscv_reachable_address(MacroAssembler *masm, MasmOperand memory);

static inline void emit_registers(
    MacroAssembler *masm, RiscvOpcode opcode, unsigned to, unsigned left, unsigned right)
{
    riscv_emit(&masm->buffer, riscv_r_type(opcode, to, left, right));
}

static inline void emit_unary(MacroAssembler *masm, RiscvOpcode opcode, unsigned to, unsigned from)
{
    emit_registers(masm, opcode, to, from, 0);
}

static inline void emit_immediate(
    MacroAssembler *masm, RiscvOpcode opcode, unsigned to, unsigned left, int64_t right)
{
    riscv_emit(&masm->buffer, riscv_i_type(opcode, to, left, (int32_t)right));
}

static inline void emit_load(
    MacroAssembler *masm, RiscvOpcode opcode, unsigned to, MasmOperand memory)
{
    Address address = riscv_reachable_address(masm, memory);
    emit_immediate(masm, opcode, to, address.base, address.offset);
}

static inline void emit_store(
    MacroAssembler *masm, RiscvOpcode opcode, MasmOperand memory, unsigned from)
{
    Address address = riscv_reachable_address(masm, memory);
    riscv_emit(&masm->buffer, riscv_s_type(opcode, from, address.base, address.offset));
}
