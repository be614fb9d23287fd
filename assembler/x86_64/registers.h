// The role of each register in generated x86-64 code, under the System V calling convention.
#pragma once

#include "assembler/registers_64.h"
#include "assembler/x86_64/register_numbers.h"

#define REG_VM ((Reg)X86_RBX)
#define REG_FRAME ((Reg)X86_RBP)
#define REG_STACK ((Reg)X86_RSP)

#define REG_T0 ((Reg)X86_RAX)
#define REG_T1 ((Reg)X86_RDX)
#define REG_T2 ((Reg)X86_RCX)
#define FLOAT_T0 ((FloatReg)0)
#define FLOAT_T1 ((FloatReg)1)

#define REG_ARGUMENT0 ((Reg)X86_RDI)
#define REG_ARGUMENT1 ((Reg)X86_RSI)
#define REG_ARGUMENT2 ((Reg)X86_RDX)
#define REG_ARGUMENT3 ((Reg)X86_RCX)
#define FLOAT_ARGUMENT0 FLOAT_T0
#define FLOAT_ARGUMENT1 FLOAT_T1

// For the back end and the trampolines only.
#define REG_ARGUMENT4 ((Reg)X86_R8)
#define REG_ARGUMENT5 ((Reg)X86_R9)
#define REG_NUMBER_TAG ((Reg)X86_R14) // Holds VALUE_NUMBER_TAG.
#define REG_NOT_CELL_MASK ((Reg)X86_R15) // Holds VALUE_NOT_CELL_MASK.
#define REG_SCRATCH ((Reg)X86_R11)
#define FLOAT_SCRATCH ((FloatReg)15)

// For the linker.
enum {
    INSTRUCTION_ALIGNMENT = 1,
    LOOP_ALIGNMENT = 16,
    FAR_JUMP_SIZE = 13,
    LARGEST_CODE_SIZE = 1 << 30
};

enum { ALLOCATABLE_VALUE_COUNT = 7, ALLOCATABLE_FLOAT_COUNT = 13 };

static inline ValueRegs allocatable_value_regs(unsigned index)
{
    static const Reg table[ALLOCATABLE_VALUE_COUNT]
        = { X86_RSI, X86_RDI, X86_R8, X86_R9, X86_R10, X86_R12, X86_R13 };
    return (ValueRegs) { table[index] };
}

static inline FloatReg allocatable_float_reg(unsigned index)
{
    return (FloatReg)(FLOAT_T1 + 1 + index);
}

static inline bool reg_is_preserved_by_c(Reg reg)
{
    return reg == X86_RBX || reg == X86_RSP || reg == X86_RBP || reg >= X86_R12;
}

static inline bool float_reg_is_preserved_by_c(FloatReg reg)
{
    return false;
}
