// Lowers operands for 64-bit CPUs whose arithmetic reads only registers.
//
// Such a back end's registers.h also defines:
//   REG_LINK            where a call leaves its return address
//   REG_SCRATCH_RIGHT   for a right operand, as REG_SCRATCH is for a left one
//   FLOAT_SCRATCH
//   SAVED_REGISTERS     a bit for REG_LINK and each that C preserves and generated code may change
// Its loads and stores work out addresses in a third scratch register, and keep the other two.
#pragma once

#include "assembler/back_end_64.h"

// Returns the operand's own register, or else loads it into `scratch` as masm_load does.
static inline Reg masm_in_register(
    MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch)
{
    if (operand.kind == MASM_REGISTER)
        return operand.base;
    masm_load(masm, width, scratch, operand);
    return scratch;
}

static inline FloatReg masm_in_float_register(MacroAssembler *masm, MasmOperand operand)
{
    if (operand.kind == MASM_REGISTER)
        return operand.base;
    masm_double_load(masm, FLOAT_SCRATCH, operand);
    return FLOAT_SCRATCH;
}

// Like masm_in_register, but extends the low 8 or 16 bits to 32, for a comparison at that width.
Reg masm_in_extended_register(
    MacroAssembler *masm, Width width, bool is_signed, MasmOperand operand, Reg scratch);

// The low bits of a constant, extended to 64.
static inline int64_t bits_extend(int64_t bits, Width width, bool is_signed)
{
    unsigned unused = 64 - (8u << width);
    uint64_t raised = (uint64_t)bits << unused;
    return is_signed ? (int64_t)raised >> unused : (int64_t)(raised >> unused);
}
