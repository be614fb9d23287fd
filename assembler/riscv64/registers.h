// The role of each register in generated RISC-V code, under the LP64D calling convention.
//
// A clean 32-bit result is sign-extended, even if unsigned. The word instructions leave it so, and
// C expects its 32-bit arguments and results in that form.
#pragma once

#include "assembler/registers_64.h"
#include "assembler/riscv64/register_numbers.h"

// Compressed instructions can name s0, s1 and a0 to a5, so those have the busiest roles.
#define REG_VM ((Reg)RISCV_S1)
#define REG_FRAME ((Reg)RISCV_S0)
#define REG_STACK ((Reg)RISCV_SP)

#define REG_T0 ((Reg)RISCV_A0)
#define REG_T1 ((Reg)RISCV_A1)
#define REG_T2 ((Reg)RISCV_A2)
#define FLOAT_T0 ((FloatReg)10) // fa0
#define FLOAT_T1 ((FloatReg)11) // fa1

#define REG_ARGUMENT0 ((Reg)RISCV_A0)
#define REG_ARGUMENT1 ((Reg)RISCV_A1)
#define REG_ARGUMENT2 ((Reg)RISCV_A2)
#define REG_ARGUMENT3 ((Reg)RISCV_A3)
#define FLOAT_ARGUMENT0 FLOAT_T0
#define FLOAT_ARGUMENT1 FLOAT_T1

// For the back end and the trampolines only. None is t0, as a CPU takes a jump through that
// register for a return.
#define REG_ARGUMENT4 ((Reg)RISCV_A4)
#define REG_ARGUMENT5 ((Reg)RISCV_A5)
#define REG_LINK ((Reg)RISCV_RA)
#define REG_ZERO ((Reg)RISCV_ZERO)
#define REG_LOW_HALF_MASK ((Reg)RISCV_S9) // Holds UINT32_MAX.
#define REG_NUMBER_TAG ((Reg)RISCV_S10) // Holds VALUE_NUMBER_TAG.
#define REG_NOT_CELL_MASK ((Reg)RISCV_S11) // Holds VALUE_NOT_CELL_MASK.
#define REG_SCRATCH ((Reg)RISCV_T1)
#define REG_SCRATCH_RIGHT ((Reg)RISCV_T2)
#define REG_SCRATCH_ADDRESS ((Reg)RISCV_T3) // Of a load, a store or a long jump.
#define REG_SCRATCH_OFFSET ((Reg)RISCV_T4)
#define REG_SCRATCH_DATA ((Reg)RISCV_T5) // A result that is yet to be stored or moved.
#define FLOAT_SCRATCH ((FloatReg)31) // ft11

#define SAVED_REGISTERS (1u << RISCV_RA | 3u << RISCV_S0 | 0x3FFu << RISCV_S2)

// For the linker.
enum {
    INSTRUCTION_ALIGNMENT = 2,
    LOOP_ALIGNMENT = 16,
    FAR_JUMP_SIZE = 24,
    LARGEST_CODE_SIZE = 1 << 30
};

enum { ALLOCATABLE_VALUE_COUNT = 10, ALLOCATABLE_FLOAT_COUNT = 14 };

static inline ValueRegs allocatable_value_regs(unsigned index)
{
    static const Reg table[ALLOCATABLE_VALUE_COUNT] = { RISCV_A3, RISCV_A4, RISCV_A5, RISCV_S2,
        RISCV_S3, RISCV_S4, RISCV_S5, RISCV_S6, RISCV_S7, RISCV_S8 };
    return (ValueRegs) { table[index] };
}

// fa2 to fa7, then ft0 to ft7.
static inline FloatReg allocatable_float_reg(unsigned index)
{
    return (FloatReg)(index < 6 ? FLOAT_T1 + 1 + index : index - 6);
}

static inline bool reg_is_preserved_by_c(Reg reg)
{
    return reg == REG_STACK || (reg != REG_LINK && SAVED_REGISTERS >> reg & 1);
}

static inline bool float_reg_is_preserved_by_c(FloatReg reg)
{
    return false;
}
