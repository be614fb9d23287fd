// How values map to registers on 64-bit CPUs, where each takes one.
#pragma once

#include "assembler/operand.h"

typedef struct ValueRegs {
    Reg payload;
} ValueRegs;

#define VALUE_T0 ((ValueRegs) { REG_T0 })
#define VALUE_T1 ((ValueRegs) { REG_T1 })
#define VALUE_T2 ((ValueRegs) { REG_T2 })
#define REG_RESULT REG_T0
#define VALUE_RESULT VALUE_T0
#define FLOAT_RESULT FLOAT_T0

static inline bool value_regs_equal(ValueRegs left, ValueRegs right)
{
    return left.payload == right.payload;
}

static inline MasmOperand masm_value_operand(ValueRegs value)
{
    return masm_register_operand(value.payload);
}
