// Encodes RV64GC instructions, on any host.
#include "assembler/riscv64/encoder.h"

// Bits `high` to `low` of the number, moved so that the lowest is at `position`.
static uint32_t field(uint32_t number, unsigned high, unsigned low, unsigned position)
{
    return (number >> low & ((2u << (high - low)) - 1)) << position;
}

uint32_t riscv_s_type(RiscvOpcode opcode, unsigned from, unsigned base, int32_t offset)
{
    ASSERT(riscv_is_immediate(offset));
    return riscv_r_type(opcode, 0, base, from) | field(offset, 11, 5, 25) | field(offset, 4, 0, 7);
}

uint32_t riscv_b_type(RiscvOpcode opcode, unsigned left, unsigned right, int32_t distance)
{
    ASSERT(riscv_fits(distance, RISCV_BRANCH_BITS) && !(distance & 1));
    return riscv_r_type(opcode, 0, left, right) | field(distance, 12, 12, 31)
        | field(distance, 10, 5, 25) | field(distance, 4, 1, 8) | field(distance, 11, 11, 7);
}

uint32_t riscv_j_type(unsigned link, int32_t distance)
{
    ASSERT(riscv_fits(distance, RISCV_JUMP_BITS) && !(distance & 1));
    return riscv_r_type(RISCV_JAL, link, 0, 0) | field(distance, 20, 20, 31)
        | field(distance, 10, 1, 21) | field(distance, 11, 11, 20) | field(distance, 19, 12, 12);
}

// Compression. Each function returns zero, which is no instruction, where there is no short form.

enum {
    MAJOR_MASK = 0x7F,
    FUNCTION3_MASK = 0x707F,
    ARITHMETIC_SHIFT_BIT = RISCV_SRAI ^ RISCV_SRLI,
};

// Most compressed instructions can name only eight registers.
static bool is_popular(unsigned reg)
{
    return reg >> 3 == 1;
}

static uint32_t compressed(unsigned quadrant, unsigned function3)
{
    return function3 << 13 | quadrant;
}

static uint32_t with_small_constant(uint32_t opcode, unsigned reg, int32_t constant)
{
    return opcode | reg << 7 | field(constant, 5, 5, 12) | field(constant, 4, 0, 2);
}

static uint32_t compress_add_immediate(unsigned to, unsigned from, int32_t constant)
{
    if (to == RISCV_ZERO)
        return from == RISCV_ZERO && !constant ? compressed(1, 0) : 0;
    if (from == RISCV_ZERO)
        return riscv_fits(constant, 6) ? with_small_constant(compressed(1, 2), to, constant) : 0;
    if (!constant)
        return compressed(2, 4) | to << 7 | from << 2;
    if (to == from && riscv_fits(constant, 6))
        return with_small_constant(compressed(1, 0), to, constant);
    return 0;
}

static uint32_t compress_immediate_operation(uint32_t instruction, unsigned to, unsigned from)
{
    int32_t constant = (int32_t)instruction >> 20;
    RiscvOpcode opcode = instruction & FUNCTION3_MASK;
    if (opcode == RISCV_ADDI)
        return compress_add_immediate(to, from, constant);
    if (to != from || to == RISCV_ZERO)
        return 0;
    if (opcode == RISCV_ADDIW && riscv_fits(constant, 6))
        return with_small_constant(compressed(1, 1), to, constant);
    if (opcode == RISCV_SLLI && constant)
        return with_small_constant(compressed(2, 0), to, constant);
    if (!is_popular(to))
        return 0;
    if (opcode == RISCV_ANDI && riscv_fits(constant, 6))
        return with_small_constant(compressed(1, 4) | 2 << 10, to & 7, constant);
    if (opcode == RISCV_SRLI && constant & 63) {
        unsigned kind = instruction & ARITHMETIC_SHIFT_BIT ? 1 : 0;
        return with_small_constant(compressed(1, 4) | kind << 10, to & 7, constant);
    }
    return 0;
}

static uint32_t compress_register_operation(
    uint32_t instruction, unsigned to, unsigned left, unsigned right)
{
    static const RiscvOpcode operations[]
        = { RISCV_SUB, RISCV_XOR, RISCV_OR, RISCV_AND, RISCV_SUBW, RISCV_ADDW };
    if (to != left || to == RISCV_ZERO || right == RISCV_ZERO)
        return 0;
    RiscvOpcode opcode = instruction ^ riscv_r_type(0, to, left, right);
    if (opcode == RISCV_ADD)
        return compressed(2, 4) | 1 << 12 | to << 7 | right << 2;
    for (unsigned i = 0; i < COUNT_OF(operations) && is_popular(to) && is_popular(right); i++) {
        if (opcode == operations[i])
            return compressed(1, 4) | field(i, 2, 2, 12) | 3 << 10 | (to & 7) << 7
                | field(i, 1, 0, 5) | (right & 7) << 2;
    }
    return 0;
}

static uint32_t compress_access(RiscvOpcode opcode, unsigned reg, unsigned base, uint32_t offset)
{
    // In the order of their compressed function3, which starts at 1.
    static const RiscvOpcode accesses[]
        = { RISCV_FLD, RISCV_LW, RISCV_LD, 0, RISCV_FSD, RISCV_SW, RISCV_SD };
    if (!is_popular(reg) || !is_popular(base))
        return 0;
    bool is_word = opcode == RISCV_LW || opcode == RISCV_SW;
    if (offset & ~(is_word ? 0x7Cu : 0xF8u))
        return 0;
    uint32_t operands = field(offset, 5, 3, 10) | (base & 7) << 7 | (reg & 7) << 2
        | field(offset, 2, 2, 6) | field(offset, 7, 6, 5);
    for (unsigned i = 0; i < COUNT_OF(accesses); i++) {
        if (opcode == accesses[i])
            return compressed(0, i + 1) | operands;
    }
    return 0;
}

static uint32_t compress_branch(uint32_t instruction, unsigned left, unsigned right)
{
    RiscvOpcode opcode = instruction & FUNCTION3_MASK;
    int32_t distance
        = (int32_t)(((int32_t)instruction >> 31 & ~0xFFFu) | field(instruction, 7, 7, 11)
            | field(instruction, 30, 25, 5) | field(instruction, 11, 8, 1));
    if ((opcode != RISCV_BEQ && opcode != RISCV_BNE) || !is_popular(left) || right != RISCV_ZERO
        || !riscv_fits(distance, RISCV_COMPRESSED_BRANCH_BITS))
        return 0;
    return compressed(1, opcode == RISCV_BEQ ? 6 : 7) | (left & 7) << 7 | field(distance, 8, 8, 12)
        | field(distance, 4, 3, 10) | field(distance, 7, 6, 5) | field(distance, 2, 1, 3)
        | field(distance, 5, 5, 2);
}

static uint32_t compress_jump(uint32_t instruction, unsigned link)
{
    int32_t distance
        = (int32_t)(((int32_t)instruction >> 31 & ~0xFFFFFu) | field(instruction, 19, 12, 12)
            | field(instruction, 20, 20, 11) | field(instruction, 30, 21, 1));
    if (link != RISCV_ZERO || !riscv_fits(distance, RISCV_COMPRESSED_JUMP_BITS))
        return 0;
    return compressed(1, 5) | field(distance, 11, 11, 12) | field(distance, 4, 4, 11)
        | field(distance, 9, 8, 9) | field(distance, 10, 10, 8) | field(distance, 6, 6, 7)
        | field(distance, 7, 7, 6) | field(distance, 3, 1, 3) | field(distance, 5, 5, 2);
}

static uint32_t compress_or_zero(uint32_t instruction)
{
    unsigned to = field(instruction, 11, 7, 0);
    unsigned left = field(instruction, 19, 15, 0), right = field(instruction, 24, 20, 0);
    int32_t constant = (int32_t)instruction >> 20, upper = (int32_t)instruction >> 12;
    switch (instruction & MAJOR_MASK) {
    case RISCV_ADDI:
    case RISCV_ADDIW:
        return compress_immediate_operation(instruction, to, left);
    case RISCV_ADD:
    case RISCV_ADDW:
        return compress_register_operation(instruction, to, left, right);
    case RISCV_LD &MAJOR_MASK:
    case RISCV_FLD &MAJOR_MASK:
        return compress_access(instruction & FUNCTION3_MASK, to, left, constant);
    case RISCV_SD &MAJOR_MASK:
    case RISCV_FSD &MAJOR_MASK:
        return compress_access(instruction & FUNCTION3_MASK, right, left, (constant & ~31) | to);
    case RISCV_BEQ:
        return compress_branch(instruction, left, right);
    case RISCV_JAL:
        return compress_jump(instruction, to);
    case RISCV_JALR:
        if (constant || to > RISCV_RA || left == RISCV_ZERO)
            return 0;
        return compressed(2, 4) | to << 12 | left << 7;
    case RISCV_LUI:
        if (to == RISCV_ZERO || to == RISCV_SP || !upper || !riscv_fits(upper, 6))
            return 0;
        return with_small_constant(compressed(1, 3), to, upper);
    default:
        return instruction == RISCV_EBREAK ? compressed(2, 4) | 1 << 12 : 0;
    }
}

uint32_t riscv_compress(uint32_t instruction)
{
    return compress_or_zero(instruction) ?: instruction;
}

uint8_t *riscv_write(uint8_t *out, uint32_t instruction)
{
    for (unsigned i = 0; i < riscv_size_of(instruction); i++)
        *out++ = (uint8_t)(instruction >> 8 * i);
    return out;
}

void riscv_emit(CodeBuffer *buffer, uint32_t instruction)
{
    uint8_t *out = code_buffer_reserve(buffer);
    buffer->cursor = riscv_write(out, riscv_compress(instruction));
}

void riscv_emit_constant(CodeBuffer *buffer, unsigned to, int64_t constant)
{
    int32_t low = riscv_low_part(constant);
    if (low == constant) {
        riscv_emit(buffer, riscv_i_type(RISCV_ADDI, to, RISCV_ZERO, low));
        return;
    }
    bool is_word = riscv_fits(constant, 32);
    if (is_word) {
        riscv_emit(buffer, riscv_u_type(RISCV_LUI, to, constant));
    } else {
        int64_t upper = (int64_t)((uint64_t)constant - (uint64_t)(int64_t)low);
        int shift = __builtin_ctzll(upper);
        // lui supplies twelve of the zeros for nothing.
        if (!riscv_is_immediate(upper >> shift) && riscv_fits(upper >> (shift - 12), 32))
            shift -= 12;
        riscv_emit_constant(buffer, to, upper >> shift);
        if (shift)
            riscv_emit(buffer, riscv_i_type(RISCV_SLLI, to, to, shift));
    }
    // Just below 2^31 the upper part wraps to a negative number, and addiw wraps it back.
    if (low)
        riscv_emit(buffer, riscv_i_type(is_word ? RISCV_ADDIW : RISCV_ADDI, to, to, low));
}
