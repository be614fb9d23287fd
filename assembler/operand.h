// Registers, immediates and memory addresses, as encoders and the macro-assembler take them.
#pragma once

#include "support/compiler.h"

// Distinct types, so that MASM_OPERAND rejects a bare number or the wrong kind of register.
typedef uint8_t Reg;
typedef uint16_t FloatReg;

#define REG_NONE ((Reg)0xFF)

// Each is the logarithm of a size in bytes.
typedef enum {
    WIDTH_8,
    WIDTH_16,
    WIDTH_32,
    WIDTH_64,
    WIDTH_POINTER = sizeof(void *) == 8 ? WIDTH_64 : WIDTH_32,
} Width;
typedef enum { TIMES_1, TIMES_2, TIMES_4, TIMES_8, TIMES_POINTER = WIDTH_POINTER } Scale;

typedef struct Immediate {
    int64_t bits;
} Immediate;

typedef struct Address {
    Reg base;
    int32_t offset;
} Address;

// The index is read at pointer width, and is not the stack pointer.
typedef struct BaseIndex {
    Reg base;
    Reg index;
    uint8_t scale;
    int32_t offset;
} BaseIndex;

// An operation narrower than 64 bits reads only the low bits, so either signedness will do.
static inline Immediate immediate(int64_t bits)
{
    return (Immediate) { bits };
}

static inline Immediate immediate_pointer(const void *pointer)
{
    return (Immediate) { (intptr_t)pointer };
}

static inline Address address_at(Reg base, int32_t offset)
{
    return (Address) { base, offset };
}

static inline BaseIndex address_indexed(Reg base, Reg index, Scale scale, int32_t offset)
{
    return (BaseIndex) { base, index, scale, offset };
}

typedef enum { MASM_REGISTER, MASM_IMMEDIATE, MASM_MEMORY } MasmOperandKind;

// Any one of the above. It is small enough to be passed in registers.
typedef struct MasmOperand {
    int64_t bits; // The immediate, or the offset of an address.
    uint8_t kind;
    Reg base; // The register, or the base of an address.
    Reg index;
    uint8_t scale;
} MasmOperand;

static inline MasmOperand masm_register_operand(unsigned reg)
{
    return (MasmOperand) { 0, MASM_REGISTER, (Reg)reg, REG_NONE, 0 };
}

static inline MasmOperand masm_immediate_operand(Immediate constant)
{
    return (MasmOperand) { constant.bits, MASM_IMMEDIATE, REG_NONE, REG_NONE, 0 };
}

static inline MasmOperand masm_address_operand(Address address)
{
    return (MasmOperand) { address.offset, MASM_MEMORY, address.base, REG_NONE, 0 };
}

static inline MasmOperand masm_base_index_operand(BaseIndex address)
{
    return (
        MasmOperand) { address.offset, MASM_MEMORY, address.base, address.index, address.scale };
}

static inline MasmOperand masm_same_operand(MasmOperand operand)
{
    return operand;
}

static inline bool masm_operand_is(MasmOperand operand, unsigned reg)
{
    return operand.kind == MASM_REGISTER && operand.base == reg;
}

static inline bool masm_operand_uses(MasmOperand operand, Reg reg)
{
    return operand.base == reg || operand.index == reg;
}

// clang-format off
#define MASM_MEMORY_CASES \
    Address: masm_address_operand, BaseIndex: masm_base_index_operand, MasmOperand: masm_same_operand

// Each makes a MasmOperand from the types that it lists, and fails to compile for any other.
#define MASM_MEMORY_OPERAND(x) _Generic((x), MASM_MEMORY_CASES)(x)
#define MASM_OPERAND(x) \
    _Generic((x), Reg: masm_register_operand, Immediate: masm_immediate_operand, MASM_MEMORY_CASES)(x)
#define MASM_FLOAT_OPERAND(x) _Generic((x), FloatReg: masm_register_operand, MASM_MEMORY_CASES)(x)
#define MASM_VALUE_OPERAND(x) \
    _Generic((x), ValueRegs: masm_value_operand, Immediate: masm_immediate_operand, MASM_MEMORY_CASES)(x)
// clang-format on
