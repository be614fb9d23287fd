// Encodes RV64GC instructions, on any host.
//
// The functions named after a format give an instruction's 32 bits. riscv_compress finds the 16-bit
// instruction that does the same, where there is one.
#pragma once

#include "assembler/code_buffer.h"
#include "assembler/riscv64/register_numbers.h"

// An instruction whose operands are all zero.
typedef uint32_t RiscvOpcode;

#define RISCV_OPCODE(major, function3, function7) \
    ((RiscvOpcode)(major) | (function3) << 12 | (RiscvOpcode)(function7) << 25)

// A floating operation holds its rounding mode where others hold function3.
enum {
    RISCV_TO_NEAREST = 0 << 12,
    RISCV_TOWARD_ZERO = 1 << 12,
    RISCV_DOWNWARD = 2 << 12,
    RISCV_UPWARD = 3 << 12,
};

// The operand kinds are x for a general register, f for a floating one, i for a signed constant,
// 5 and 6 for a shift count of that many bits, m for memory, and r where a rounding mode may be
// added to the opcode. Operations with one source keep a selector in place of the second.
// clang-format off
#define FOR_EACH_RISCV_INSTRUCTION(X) \
    /* name, operands, major opcode, function3, function7, selector */ \
    X(ADD, xxx, 0x33, 0, 0x00, 0)   X(SUB, xxx, 0x33, 0, 0x20, 0)   X(SLL, xxx, 0x33, 1, 0x00, 0) \
    X(SLT, xxx, 0x33, 2, 0x00, 0)   X(SLTU, xxx, 0x33, 3, 0x00, 0)  X(XOR, xxx, 0x33, 4, 0x00, 0) \
    X(SRL, xxx, 0x33, 5, 0x00, 0)   X(SRA, xxx, 0x33, 5, 0x20, 0)   X(OR, xxx, 0x33, 6, 0x00, 0) \
    X(AND, xxx, 0x33, 7, 0x00, 0)   X(MUL, xxx, 0x33, 0, 0x01, 0)   X(MULH, xxx, 0x33, 1, 0x01, 0) \
    X(ADDW, xxx, 0x3B, 0, 0x00, 0)  X(SUBW, xxx, 0x3B, 0, 0x20, 0)  X(SLLW, xxx, 0x3B, 1, 0x00, 0) \
    X(SRLW, xxx, 0x3B, 5, 0x00, 0)  X(SRAW, xxx, 0x3B, 5, 0x20, 0)  X(MULW, xxx, 0x3B, 0, 0x01, 0) \
    X(DIVW, xxx, 0x3B, 4, 0x01, 0)  X(DIVUW, xxx, 0x3B, 5, 0x01, 0) X(REMW, xxx, 0x3B, 6, 0x01, 0) \
    X(REMUW, xxx, 0x3B, 7, 0x01, 0) \
    X(ADDI, xxi, 0x13, 0, 0, 0)     X(SLTI, xxi, 0x13, 2, 0, 0)     X(SLTIU, xxi, 0x13, 3, 0, 0) \
    X(XORI, xxi, 0x13, 4, 0, 0)     X(ORI, xxi, 0x13, 6, 0, 0)      X(ANDI, xxi, 0x13, 7, 0, 0) \
    X(ADDIW, xxi, 0x1B, 0, 0, 0) \
    X(SLLI, xx6, 0x13, 1, 0, 0)     X(SRLI, xx6, 0x13, 5, 0, 0)     X(SRAI, xx6, 0x13, 5, 0x20, 0) \
    X(SLLIW, xx5, 0x1B, 1, 0, 0)    X(SRLIW, xx5, 0x1B, 5, 0, 0)    X(SRAIW, xx5, 0x1B, 5, 0x20, 0) \
    X(LB, xm, 0x03, 0, 0, 0)        X(LH, xm, 0x03, 1, 0, 0)        X(LW, xm, 0x03, 2, 0, 0) \
    X(LD, xm, 0x03, 3, 0, 0)        X(LBU, xm, 0x03, 4, 0, 0)       X(LHU, xm, 0x03, 5, 0, 0) \
    X(LWU, xm, 0x03, 6, 0, 0)       X(FLW, fm, 0x07, 2, 0, 0)       X(FLD, fm, 0x07, 3, 0, 0) \
    X(SB, mx, 0x23, 0, 0, 0)        X(SH, mx, 0x23, 1, 0, 0)        X(SW, mx, 0x23, 2, 0, 0) \
    X(SD, mx, 0x23, 3, 0, 0)        X(FSW, mf, 0x27, 2, 0, 0)       X(FSD, mf, 0x27, 3, 0, 0) \
    X(BEQ, branch, 0x63, 0, 0, 0)   X(BNE, branch, 0x63, 1, 0, 0)   X(BLT, branch, 0x63, 4, 0, 0) \
    X(BGE, branch, 0x63, 5, 0, 0)   X(BLTU, branch, 0x63, 6, 0, 0)  X(BGEU, branch, 0x63, 7, 0, 0) \
    X(LUI, upper, 0x37, 0, 0, 0)    X(AUIPC, upper, 0x17, 0, 0, 0)  X(JAL, jump, 0x6F, 0, 0, 0) \
    X(JALR, xxi, 0x67, 0, 0, 0)     X(EBREAK, none, 0x73, 0, 0, 1) \
    X(FADD_D, fffr, 0x53, 0, 0x01, 0)     X(FSUB_D, fffr, 0x53, 0, 0x05, 0) \
    X(FMUL_D, fffr, 0x53, 0, 0x09, 0)     X(FDIV_D, fffr, 0x53, 0, 0x0D, 0) \
    X(FSQRT_D, ffr, 0x53, 0, 0x2D, 0)     X(FSGNJ_D, fff, 0x53, 0, 0x11, 0) \
    X(FSGNJN_D, fff, 0x53, 1, 0x11, 0)    X(FSGNJX_D, fff, 0x53, 2, 0x11, 0) \
    X(FLE_D, xff, 0x53, 0, 0x51, 0) \
    X(FLT_D, xff, 0x53, 1, 0x51, 0)       X(FEQ_D, xff, 0x53, 2, 0x51, 0) \
    X(FCVT_S_D, ffr, 0x53, 0, 0x20, 1)    X(FCVT_D_S, ff, 0x53, 0, 0x21, 0) \
    X(FCVT_W_D, xfr, 0x53, 0, 0x61, 0)    X(FCVT_L_D, xfr, 0x53, 0, 0x61, 2) \
    X(FCVT_D_W, fx, 0x53, 0, 0x69, 0)     X(FCVT_D_WU, fx, 0x53, 0, 0x69, 1) \
    X(FCVT_D_L, fxr, 0x53, 0, 0x69, 2)    X(FMV_X_D, xf, 0x53, 0, 0x71, 0) \
    X(FMV_D_X, fx, 0x53, 0, 0x79, 0)
// clang-format on

// An enumerator is an int, so those with the top bit set are negative until converted.
#define AS_ENUMERATOR(name, operands, major, function3, function7, selector) \
    RISCV_##name = (int32_t)(RISCV_OPCODE(major, function3, function7) | (selector) << 20),
enum { FOR_EACH_RISCV_INSTRUCTION(AS_ENUMERATOR) };
#undef AS_ENUMERATOR

// Flipping this bit of a branch gives its opposite.
enum { RISCV_OPPOSITE_BRANCH = RISCV_BEQ ^ RISCV_BNE };

// The widths of signed fields.
enum {
    RISCV_IMMEDIATE_BITS = 12,
    RISCV_BRANCH_BITS = 13,
    RISCV_JUMP_BITS = 21,
    RISCV_COMPRESSED_BRANCH_BITS = 9,
    RISCV_COMPRESSED_JUMP_BITS = 12,
};

static inline bool riscv_fits(int64_t number, unsigned bits)
{
    return ((uint64_t)number + (1ull << (bits - 1))) >> bits == 0;
}

static inline bool riscv_is_immediate(int64_t number)
{
    return riscv_fits(number, RISCV_IMMEDIATE_BITS);
}

// What is left for a second instruction to add, after one that took the upper bits.
static inline int32_t riscv_low_part(int64_t number)
{
    return (int32_t)((uint32_t)number << 20) >> 20;
}

// Whether an upper and a low part can add up to the number without wrapping.
static inline bool riscv_fits_two_parts(int64_t number)
{
    return riscv_fits((int64_t)((uint64_t)number - (uint64_t)(int64_t)riscv_low_part(number)), 32);
}

static inline uint32_t riscv_r_type(RiscvOpcode opcode, unsigned to, unsigned left, unsigned right)
{
    ASSERT((to | left | right) < 32);
    return opcode | to << 7 | left << 15 | right << 20;
}

// Also for loads, shifts by a constant and jalr.
static inline uint32_t riscv_i_type(RiscvOpcode opcode, unsigned to, unsigned left, int32_t right)
{
    ASSERT(riscv_is_immediate(right));
    return riscv_r_type(opcode, to, left, 0) | (uint32_t)right << 20;
}

// Takes the upper part of the number, to which riscv_low_part is yet to be added.
static inline uint32_t riscv_u_type(RiscvOpcode opcode, unsigned to, int64_t number)
{
    return riscv_r_type(opcode, to, 0, 0) | ((uint32_t)number - (uint32_t)riscv_low_part(number));
}

uint32_t riscv_s_type(RiscvOpcode opcode, unsigned from, unsigned base, int32_t offset);
// Distances are from the start of the instruction.
uint32_t riscv_b_type(RiscvOpcode opcode, unsigned left, unsigned right, int32_t distance);
uint32_t riscv_j_type(unsigned link, int32_t distance);

// Returns the instruction itself if it has no shorter form.
uint32_t riscv_compress(uint32_t instruction);

static inline unsigned riscv_size_of(uint32_t instruction)
{
    return (instruction & 3) == 3 ? 4 : 2;
}

// Writes the instruction as it is, and gives its end.
uint8_t *riscv_write(uint8_t *out, uint32_t instruction);

// Appends the instruction in its shortest form.
void riscv_emit(CodeBuffer *buffer, uint32_t instruction);

// Takes at most eight instructions, and no other register.
void riscv_emit_constant(CodeBuffer *buffer, unsigned to, int64_t constant);
