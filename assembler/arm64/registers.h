// The role of each register in generated ARM64 code, under the AAPCS64 calling convention.
//
// Two are left alone: x18, which a platform may reserve, and x29, which keeps the chain of C
// frames.
#pragma once

#include "assembler/arm64/register_numbers.h"
#include "assembler/registers_64.h"

#define REG_VM ((Reg)19)
#define REG_FRAME ((Reg)20)
#define REG_STACK ((Reg)ARM64_SP)

#define REG_T0 ((Reg)0)
#define REG_T1 ((Reg)1)
#define REG_T2 ((Reg)2)
#define FLOAT_T0 ((FloatReg)0)
#define FLOAT_T1 ((FloatReg)1)

#define REG_ARGUMENT0 ((Reg)0)
#define REG_ARGUMENT1 ((Reg)1)
#define REG_ARGUMENT2 ((Reg)2)
#define REG_ARGUMENT3 ((Reg)3)
#define FLOAT_ARGUMENT0 FLOAT_T0
#define FLOAT_ARGUMENT1 FLOAT_T1

// For the back end and the trampolines only.
#define REG_ARGUMENT4 ((Reg)4)
#define REG_ARGUMENT5 ((Reg)5)
#define REG_NUMBER_TAG ((Reg)25) // Holds VALUE_NUMBER_TAG.
#define REG_NOT_CELL_MASK ((Reg)26) // Holds VALUE_NOT_CELL_MASK.
#define REG_SCRATCH_ADDRESS ((Reg)15)
#define REG_SCRATCH ((Reg)16)
#define REG_SCRATCH_RIGHT ((Reg)17)
#define REG_LINK ((Reg)ARM64_LR)
#define FLOAT_SCRATCH ((FloatReg)31)
#define SAVED_REGISTERS (0xFFu << REG_VM | 1u << REG_LINK) // x19 to x26, and the link.

// For the linker.
enum {
    INSTRUCTION_ALIGNMENT = 4,
    LOOP_ALIGNMENT = 16,
    FAR_JUMP_SIZE = 20,
    LARGEST_CODE_SIZE = (1 << 27) - 4
};

// More would lengthen each slow case, which reloads them all.
enum { ALLOCATABLE_VALUE_COUNT = 10, ALLOCATABLE_FLOAT_COUNT = 14 };

static inline ValueRegs allocatable_value_regs(unsigned index)
{
    static const Reg table[ALLOCATABLE_VALUE_COUNT] = { 3, 4, 5, 6, 7, 21, 22, 23, 24, 8 };
    return (ValueRegs) { table[index] };
}

// Skips d8 to d15, so that no entry from C has to save them.
static inline FloatReg allocatable_float_reg(unsigned index)
{
    return (FloatReg)(index < 6 ? 2 + index : 10 + index);
}

static inline bool reg_is_preserved_by_c(Reg reg)
{
    return reg >= 19 && reg != REG_LINK;
}

static inline bool float_reg_is_preserved_by_c(FloatReg reg)
{
    return reg >= 8 && reg <= 15;
}
