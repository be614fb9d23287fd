// Encodes x86-64 instructions, on any host. Each function emits one, in its shortest usual form.
#pragma once

#include "assembler/code_buffer.h"
#include "assembler/operand.h"
#include "assembler/x86_64/register_numbers.h"

// An X86Opcode is the opcode byte and these. Maps and prefixes are numbered as VEX numbers them.
enum {
    X86_MAP_SHIFT = 8,
    X86_0F = 1 << X86_MAP_SHIFT,
    X86_0F38 = 2 << X86_MAP_SHIFT,
    X86_0F3A = 3 << X86_MAP_SHIFT,
    X86_PREFIX_SHIFT = 10,
    X86_66 = 1 << X86_PREFIX_SHIFT,
    X86_F3 = 2 << X86_PREFIX_SHIFT,
    X86_F2 = 3 << X86_PREFIX_SHIFT,
    X86_WIDE = 1 << 12, // 64-bit operands.
    X86_BYTE_REG = 1 << 13,
    X86_BYTE_RM = 1 << 14,
};

// Instructions with a register and a register-or-memory operand, which is the source unless the
// name says "store" or "from".
typedef enum {
    X86_MOVZX8 = X86_0F | 0xB6 | X86_BYTE_RM,
    X86_MOVZX16 = X86_0F | 0xB7,
    X86_MOVSX8 = X86_0F | 0xBE | X86_BYTE_RM,
    X86_MOVSX16 = X86_0F | 0xBF,
    X86_MOVSXD = 0x63 | X86_WIDE,
    X86_LEA = 0x8D,
    X86_XCHG = 0x87,
    X86_IMUL = X86_0F | 0xAF,
    X86_BSR = X86_0F | 0xBD,
    X86_LZCNT = X86_F3 | X86_0F | 0xBD,
    X86_MOVAPS = X86_0F | 0x28,
    X86_MOVSD = X86_F2 | X86_0F | 0x10,
    X86_MOVSD_STORE = X86_F2 | X86_0F | 0x11,
    X86_MOVSS = X86_F3 | X86_0F | 0x10,
    X86_MOVSS_STORE = X86_F3 | X86_0F | 0x11,
    X86_MOVQ_TO_XMM = X86_66 | X86_0F | 0x6E | X86_WIDE,
    X86_MOVQ_FROM_XMM = X86_66 | X86_0F | 0x7E | X86_WIDE,
    X86_ADDSD = X86_F2 | X86_0F | 0x58,
    X86_MULSD = X86_F2 | X86_0F | 0x59,
    X86_SUBSD = X86_F2 | X86_0F | 0x5C,
    X86_DIVSD = X86_F2 | X86_0F | 0x5E,
    X86_SQRTSD = X86_F2 | X86_0F | 0x51,
    X86_ANDPS = X86_0F | 0x54,
    X86_XORPS = X86_0F | 0x57,
    X86_UCOMISS = X86_0F | 0x2E,
    X86_UCOMISD = X86_66 | X86_0F | 0x2E,
    X86_CVTSI2SD = X86_F2 | X86_0F | 0x2A,
    X86_CVTTSD2SI = X86_F2 | X86_0F | 0x2C,
    X86_CVTSD2SS = X86_F2 | X86_0F | 0x5A,
    X86_CVTSS2SD = X86_F3 | X86_0F | 0x5A,
    // Only for x86_emit_vex.
    X86_SHLX = X86_66 | X86_0F38 | 0xF7,
    X86_SARX = X86_F3 | X86_0F38 | 0xF7,
    X86_SHRX = X86_F2 | X86_0F38 | 0xF7,
} X86Opcode;

// Each of these is numbered as the instruction encodes it.
typedef enum { X86_ADD = 0, X86_OR = 1, X86_AND = 4, X86_SUB, X86_XOR, X86_CMP } X86Arithmetic;
typedef enum { X86_SHL = 4, X86_SHR = 5, X86_SAR = 7 } X86Shift;
typedef enum { X86_NOT = 2, X86_NEG = 3, X86_DIV = 6, X86_IDIV = 7 } X86Unary;
typedef enum { X86_CALL = 2, X86_JMP = 4 } X86Transfer;
typedef enum { X86_CDQ = 0x99, X86_RET = 0xC3, X86_INT3 = 0xCC } X86Plain;
typedef enum { X86_ROUND_DOWN = 9, X86_ROUND_UP = 10, X86_ROUND_TO_ZERO = 11 } X86Rounding;
// clang-format off
typedef enum {
    X86_IF_O, X86_IF_NO, X86_IF_B, X86_IF_AE, X86_IF_E, X86_IF_NE, X86_IF_BE, X86_IF_A,
    X86_IF_S, X86_IF_NS, X86_IF_P, X86_IF_NP, X86_IF_L, X86_IF_GE, X86_IF_LE, X86_IF_G,
    X86_ALWAYS, // Only for jumps.
} X86Condition;
// clang-format on

static inline bool x86_fits_int8(int64_t number)
{
    return number == (int8_t)number;
}

static inline bool x86_fits_int32(int64_t number)
{
    return number == (int32_t)number;
}

// The signed number in the low bits.
static inline int64_t x86_narrow(int64_t number, Width width)
{
    unsigned unused = 64 - (8u << width);
    return (int64_t)((uint64_t)number << unused) >> unused;
}

static inline X86Opcode x86_at_width(X86Opcode opcode, Width width)
{
    return width == WIDTH_64 ? opcode | X86_WIDE : opcode;
}

void x86_emit(CodeBuffer *buffer, X86Opcode opcode, unsigned reg, MasmOperand rm);
// The three-operand form. `extra` is the left source, or the count of a shift.
void x86_emit_vex(
    CodeBuffer *buffer, X86Opcode opcode, unsigned reg, unsigned extra, MasmOperand rm);

// At most one operand is memory. A 64-bit immediate fits an int32, unless moved to a register.
void x86_move(CodeBuffer *buffer, Width width, MasmOperand to, MasmOperand from);
void x86_arithmetic(
    CodeBuffer *buffer, X86Arithmetic operation, Width width, MasmOperand to, MasmOperand from);
// The mask is a register or an immediate.
void x86_test(CodeBuffer *buffer, Width width, MasmOperand rm, MasmOperand mask);
void x86_multiply_immediate(CodeBuffer *buffer, Width width, Reg to, MasmOperand rm, int32_t by);
// The count is an immediate or rcx.
void x86_shift(CodeBuffer *buffer, X86Shift operation, Width width, Reg reg, MasmOperand count);
void x86_unary(CodeBuffer *buffer, X86Unary operation, Width width, MasmOperand rm);
void x86_move32_if(CodeBuffer *buffer, X86Condition condition, Reg to, Reg from);
void x86_set(CodeBuffer *buffer, X86Condition condition, Reg to);
void x86_round(CodeBuffer *buffer, X86Rounding rounding, FloatReg to, FloatReg from);
void x86_push(CodeBuffer *buffer, MasmOperand rm);
void x86_pop(CodeBuffer *buffer, MasmOperand rm);
void x86_transfer(CodeBuffer *buffer, X86Transfer operation, MasmOperand rm);
void x86_plain(CodeBuffer *buffer, X86Plain operation);

// Linking writes the rest straight to their final place. Each returns the end of what it wrote, and
// a distance is measured from that end.
enum {
    X86_SHORT_JUMP_SIZE = 2,
    X86_NEAR_JUMP_SIZE = 5,
    X86_NEAR_BRANCH_SIZE = 6,
    X86_NEAR_CALL_SIZE = 5,
    X86_RELATIVE_LEA_SIZE = 7,
    X86_FAR_JUMP_SIZE = 13,
};
uint8_t *x86_write_short_jump(uint8_t *out, X86Condition condition, int8_t distance);
uint8_t *x86_write_near_jump(uint8_t *out, X86Condition condition, int32_t distance);
uint8_t *x86_write_near_call(uint8_t *out, int32_t distance);
uint8_t *x86_write_relative_lea(uint8_t *out, Reg to, int32_t distance);
// Two instructions, through r11.
uint8_t *x86_write_far_jump(uint8_t *out, uint64_t address);
// As few instructions as will fill the size.
uint8_t *x86_write_nops(uint8_t *out, size_t size);
