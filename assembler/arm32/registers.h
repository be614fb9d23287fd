// The role of each register in generated ARMv7 code, under the hard-float calling convention.
#pragma once

#include "assembler/arm32/register_numbers.h"
#include "assembler/operand.h"
#include "assembler/target.h"

// A value is a pair: this register for its low word, and arm_tag_register's for its high word.
typedef struct ValueRegs {
    Reg payload;
} ValueRegs;

#define REG_VM ((Reg)ARM_R8)
#define REG_FRAME ((Reg)ARM_R7) // Thumb-2 has short loads and stores for a base up to r7.
#define REG_STACK ((Reg)ARM_SP)

#define REG_T0 ((Reg)ARM_R0)
#define REG_T1 ((Reg)ARM_R2)
#define REG_T2 ((Reg)ARM_R3)
#define VALUE_T0 ((ValueRegs) { REG_T0 })
#define VALUE_T1 ((ValueRegs) { REG_T1 })
#define VALUE_T2 ((ValueRegs) { REG_T2 })
#define FLOAT_T0 ((FloatReg)0)
#define FLOAT_T1 ((FloatReg)1)

#define REG_ARGUMENT0 ((Reg)ARM_R0)
#define REG_ARGUMENT1 ((Reg)ARM_R1)
#define REG_ARGUMENT2 ((Reg)ARM_R2)
#define REG_ARGUMENT3 ((Reg)ARM_R3)
#define FLOAT_ARGUMENT0 FLOAT_T0
#define FLOAT_ARGUMENT1 FLOAT_T1
#define REG_RESULT REG_T0
#define VALUE_RESULT VALUE_T0
#define FLOAT_RESULT FLOAT_T0

// For the back end only. The link register is no use as a scratch: leaf routines return by it.
#define REG_SCRATCH ((Reg)ARM_IP)
#define REG_SECOND_SCRATCH ((Reg)ARM_R11)
#define FLOAT_SCRATCH ((FloatReg)7)
#define FLOAT_SECOND_SCRATCH ((FloatReg)6)

enum { ALLOCATABLE_VALUE_COUNT = 5, ALLOCATABLE_FLOAT_COUNT = 8 };

// For the linker. The PC is read a little ahead of a branch, which takes that much off its reach.
enum {
    INSTRUCTION_ALIGNMENT = SKIPJACK_TARGET_THUMB2 ? 2 : 4,
    LOOP_ALIGNMENT = 16,
    FAR_JUMP_SIZE = 8 + INSTRUCTION_ALIGNMENT,
    LARGEST_CODE_SIZE = SKIPJACK_NEAR_CALL_REACH - 16,
};

// A Reg from here up is a VFP single, which only moves, stores and comparisons take.
enum { ARM_FIRST_SINGLE = 32 };

// Eight values would need 16 core registers. So only the first, which C's results arrive in, has
// two of them. The tags of the rest are in s16 to s22, which C preserves.
static inline Reg arm_tag_register(ValueRegs value)
{
    if (value.payload == REG_T0)
        return ARM_R1;
    unsigned index = value.payload - (value.payload < REG_FRAME ? REG_T1 : REG_T1 + 2);
    return (Reg)(ARM_FIRST_SINGLE + 16 + index);
}

static inline ValueRegs allocatable_value_regs(unsigned index)
{
    static const Reg table[ALLOCATABLE_VALUE_COUNT] = { ARM_R4, ARM_R5, ARM_R6, ARM_R9, ARM_R10 };
    return (ValueRegs) { table[index] };
}

static inline FloatReg allocatable_float_reg(unsigned index)
{
    static const uint8_t table[ALLOCATABLE_FLOAT_COUNT] = { 2, 3, 4, 5, 12, 13, 14, 15 };
    return table[index];
}

static inline bool reg_is_preserved_by_c(Reg reg)
{
    return (reg >= ARM_R4 && reg <= ARM_R11) || reg == ARM_SP;
}

static inline bool float_reg_is_preserved_by_c(FloatReg reg)
{
    return reg >= 8;
}

static inline bool value_regs_equal(ValueRegs left, ValueRegs right)
{
    return left.payload == right.payload;
}

// Having a tag in `index` is what tells a value from a word among the arguments of a call.
static inline MasmOperand masm_value_operand(ValueRegs value)
{
    MasmOperand operand = masm_register_operand(value.payload);
    operand.index = arm_tag_register(value);
    return operand;
}
