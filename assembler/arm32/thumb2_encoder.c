// Encodes Thumb-2 instructions: one halfword where the operands allow it, and otherwise two.
#include "assembler/arm32/encoder.h"

#include <stdlib.h>
#include <string.h>

enum { PC_AHEAD = 4, NARROW = 2, WIDE = 4 };

static void emit_narrow(CodeBuffer *buffer, uint32_t instruction)
{
    uint16_t half = (uint16_t)instruction;
    memcpy(code_buffer_reserve(buffer), &half, sizeof(half));
    buffer->cursor += sizeof(half);
}

static void emit_wide(CodeBuffer *buffer, uint32_t first, uint32_t second)
{
    emit_narrow(buffer, first);
    emit_narrow(buffer, second);
}

// Takes one register, or several joined by a bitwise or.
static bool is_low(unsigned registers)
{
    return registers <= ARM_R7;
}

// The narrow form that can name any two registers, and sets flags only to compare.
static void emit_any_two(CodeBuffer *buffer, uint32_t opcode, Reg first, Reg second)
{
    emit_narrow(buffer, opcode | (first & 8) << 4 | second << 3 | (first & 7));
}

// An immediate is a byte, either shifted or repeated. Returns -1 for any other number.
static int encode_immediate(uint32_t constant)
{
    static const uint32_t repeats[] = { 1, 0x00010001, 0x01000100, 0x01010101 };
    uint32_t byte = (constant | constant >> 8) & UINT8_MAX;
    for (int pattern = 0; pattern < (int)COUNT_OF(repeats); pattern++) {
        if (constant == byte * repeats[pattern])
            return pattern << 8 | (int)byte;
    }
    int shift = 24 - __builtin_clz(constant);
    if (__builtin_ctz(constant) < shift)
        return -1;
    return (32 - shift) << 7 | (int)(constant >> shift & 0x7F);
}

bool thumb2_accepts_immediate(uint32_t constant)
{
    return encode_immediate(constant) >= 0;
}

// A comparison is an operation whose destination is the PC, and a move one whose left operand is.
static void emit_wide_data(CodeBuffer *buffer, uint32_t first, uint32_t second,
    ArmOperation operation, ArmFlags flags, Reg to, Reg left)
{
    // clang-format off
    static const uint8_t opcodes[] = {
        [ARM_AND] = 0, [ARM_TST] = 0, [ARM_BIC] = 1, [ARM_ORR] = 2, [ARM_MOV] = 2, [ARM_MVN] = 3,
        [ARM_EOR] = 4, [ARM_TEQ] = 4, [ARM_ADD] = 8, [ARM_CMN] = 8, [ARM_SUB] = 13, [ARM_CMP] = 13,
        [ARM_RSB] = 14,
    };
    // clang-format on
    bool compares = arm_is_comparison(operation);
    emit_wide(buffer,
        first | opcodes[operation] << 5 | (compares || flags == ARM_SET_FLAGS) << 4
            | (arm_is_move(operation) ? ARM_PC : left),
        second | (compares ? ARM_PC : to) << 8);
}

// Returns zero if there is no narrow form. Each one sets the flags.
static uint32_t narrow_data_immediate(ArmOperation operation, Reg to, Reg left, uint32_t constant)
{
    if (constant > UINT8_MAX)
        return 0;
    if (operation == ARM_MOV && is_low(to))
        return 0x2000 | to << 8 | constant;
    if (operation == ARM_CMP && is_low(left))
        return 0x2800 | left << 8 | constant;
    if ((operation != ARM_ADD && operation != ARM_SUB) || !is_low(to | left))
        return 0;
    if (to == left)
        return (operation == ARM_ADD ? 0x3000 : 0x3800) | to << 8 | constant;
    if (constant < 8)
        return (operation == ARM_ADD ? 0x1C00 : 0x1E00) | constant << 6 | left << 3 | to;
    return 0;
}

static bool may_set_flags(ArmOperation operation, ArmFlags flags)
{
    return flags != ARM_KEEP_FLAGS || arm_is_comparison(operation);
}

void thumb2_data_immediate(
    CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to, Reg left, uint32_t constant)
{
    uint32_t narrow = narrow_data_immediate(operation, to, left, constant);
    if (narrow && may_set_flags(operation, flags)) {
        emit_narrow(buffer, narrow);
        return;
    }
    ASSERT(thumb2_accepts_immediate(constant));
    uint32_t field = encode_immediate(constant);
    emit_wide_data(buffer, 0xF000 | (field >> 11) << 10, (field >> 8 & 7) << 12 | (field & 0xFF),
        operation, flags, to, left);
}

// Likewise, for an unshifted register.
static uint32_t narrow_data_register(ArmOperation operation, Reg to, Reg left, Reg right)
{
    if (arm_is_comparison(operation))
        to = left;
    else if (arm_is_move(operation))
        left = to;
    if (!is_low(to | left | right))
        return 0;
    if (operation == ARM_ADD || operation == ARM_SUB)
        return (operation == ARM_ADD ? 0x1800 : 0x1A00) | right << 6 | left << 3 | to;
    if (to != left || operation == ARM_RSB || operation == ARM_TEQ || operation == ARM_MOV)
        return 0;
    // The remaining operations have the same numbers as in A32.
    return 0x4000 | operation << 6 | right << 3 | to;
}

void thumb2_data_register(CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to,
    Reg left, Reg right, ArmShift shift, unsigned amount)
{
    uint32_t narrow = 0;
    if (!amount)
        narrow = narrow_data_register(operation, to, left, right);
    else if (operation == ARM_MOV && is_low(to | right))
        narrow = shift << 11 | amount << 6 | right << 3 | to;

    if (narrow && may_set_flags(operation, flags))
        emit_narrow(buffer, narrow);
    else if (!amount && operation == ARM_CMP)
        emit_any_two(buffer, 0x4500, left, right);
    else if (!amount && operation == ARM_MOV && flags != ARM_SET_FLAGS)
        emit_any_two(buffer, 0x4600, to, right);
    else if (!amount && operation == ARM_ADD && flags != ARM_SET_FLAGS && to == left)
        emit_any_two(buffer, 0x4400, to, right);
    else
        emit_wide_data(buffer, 0xEA00,
            (amount >> 2) << 12 | (amount & 3) << 6 | (amount ? shift << 4 : 0) | right, operation,
            flags, to, left);
}

// The layout of most wide instructions that take three registers.
static void emit_three(CodeBuffer *buffer, uint32_t opcode, Reg to, Reg left, Reg right)
{
    emit_wide(buffer, opcode >> 16 | left, opcode | to << 8 | right);
}

void thumb2_shift_by_register(CodeBuffer *buffer, ArmShift shift, Reg to, Reg from, Reg count)
{
    emit_three(buffer, 0xFA00F000 | shift << 21, to, from, count);
}

void thumb2_move_half(CodeBuffer *buffer, bool is_top, Reg to, uint16_t half)
{
    emit_wide(buffer, 0xF240 | (half >> 11 & 1) << 10 | is_top << 7 | half >> 12,
        (half >> 8 & 7) << 12 | to << 8 | (half & 0xFF));
}

void thumb2_move_if(CodeBuffer *buffer, ArmCondition condition, Reg to, uint8_t constant)
{
    // Inside an IT block the narrow form leaves the flags alone.
    emit_narrow(buffer, 0xBF08 | condition << 4);
    thumb2_data_immediate(buffer, ARM_MOV, ARM_ANY_FLAGS, to, 0, constant);
}

void thumb2_extend(CodeBuffer *buffer, ArmAccess load, Reg to, Reg from)
{
    bool is_unsigned = !(load & ARM_SIGNED), is_byte = (load & ARM_WIDTH_MASK) == WIDTH_8;
    if (is_low(to | from))
        emit_narrow(buffer, 0xB200 | is_unsigned << 7 | is_byte << 6 | from << 3 | to);
    else
        emit_three(buffer, 0xFA00F080 | is_byte << 22 | is_unsigned << 20, to, ARM_PC, from);
}

void thumb2_count_leading_zeros(CodeBuffer *buffer, Reg to, Reg from)
{
    emit_three(buffer, 0xFAB0F080, to, from, from);
}

void thumb2_multiply(CodeBuffer *buffer, Reg to, Reg left, Reg right)
{
    emit_three(buffer, 0xFB00F000, to, left, right);
}

void thumb2_multiply_subtract(CodeBuffer *buffer, Reg to, Reg left, Reg right, Reg minuend)
{
    emit_three(buffer, 0xFB000010 | minuend << 12, to, left, right);
}

void thumb2_multiply_long(CodeBuffer *buffer, Reg low, Reg high, Reg left, Reg right)
{
    emit_three(buffer, 0xFB800000 | low << 12, high, left, right);
}

void thumb2_divide(CodeBuffer *buffer, bool is_signed, Reg to, Reg left, Reg right)
{
    emit_three(buffer, 0xFB90F0F0 | !is_signed << 21, to, left, right);
}

static uint32_t wide_access(ArmAccess access, Reg base)
{
    return 0xF800 | (access & ARM_SIGNED ? 0x100 : 0) | (access & ARM_WIDTH_MASK) << 5
        | (access & ARM_LOAD ? 0x10 : 0) | base;
}

bool thumb2_accepts_offset(ArmAccess access, int32_t offset)
{
    if ((access & ARM_WIDTH_MASK) == WIDTH_64)
        return offset % 4 == 0 && offset > -1024 && offset < 1024;
    return offset > -256 && offset < 4096;
}

// Returns zero if there is no narrow form.
static uint32_t narrow_access(ArmAccess access, Reg reg, Reg base, uint32_t offset)
{
    static const uint16_t opcodes[]
        = { [WIDTH_8] = 0x7000, [WIDTH_16] = 0x8000, [WIDTH_32] = 0x6000 };
    Width width = access & ARM_WIDTH_MASK;
    uint32_t steps = offset >> width, loads = access & ARM_LOAD ? 0x800 : 0;
    if ((access & ARM_SIGNED) || !is_low(reg) || steps << width != offset)
        return 0;
    if (base == ARM_SP && width == WIDTH_32 && steps < 256)
        return 0x9000 | loads | reg << 8 | steps;
    return is_low(base) && steps < 32 ? opcodes[width] | loads | steps << 6 | base << 3 | reg : 0;
}

void thumb2_access(CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, int32_t offset)
{
    ASSERT(thumb2_accepts_offset(access, offset));
    if ((access & ARM_WIDTH_MASK) == WIDTH_64) {
        emit_wide(buffer, 0xE940 | (offset >= 0) << 7 | (access & ARM_LOAD ? 0x10 : 0) | base,
            reg << 12 | (reg + 1) << 8 | abs(offset) / 4);
        return;
    }
    uint32_t narrow = narrow_access(access, reg, base, offset);
    if (narrow)
        emit_narrow(buffer, narrow);
    else if (offset >= 0)
        emit_wide(buffer, wide_access(access, base) | 0x80, reg << 12 | offset);
    else
        emit_wide(buffer, wide_access(access, base), reg << 12 | 0xC00 | -offset);
}

bool thumb2_accepts_scale(ArmAccess access, Scale scale)
{
    return true;
}

void thumb2_access_indexed(
    CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, Reg index, Scale scale)
{
    emit_wide(buffer, wide_access(access, base), reg << 12 | scale << 4 | index);
}

void thumb2_push(CodeBuffer *buffer, uint16_t registers)
{
    emit_wide(buffer, 0xE92D, registers);
}

void thumb2_pop(CodeBuffer *buffer, uint16_t registers)
{
    emit_wide(buffer, 0xE8BD, registers);
}

static bool spans(int32_t distance, int32_t reach)
{
    return distance >= PC_AHEAD - reach && distance < PC_AHEAD + reach;
}

unsigned thumb2_branch_size(ArmCondition condition, int32_t distance)
{
    if (condition == ARM_ALWAYS)
        return spans(distance, 1 << 11) ? NARROW : WIDE;
    if (spans(distance, 1 << 8))
        return NARROW;
    return spans(distance, 1 << 20) ? WIDE : NARROW + WIDE;
}

// The layout that calls and the longest branch share.
static void emit_long_branch(CodeBuffer *buffer, uint32_t second, uint32_t offset)
{
    uint32_t sign = offset >> 31, top = offset ^ (sign - 1);
    emit_wide(buffer, 0xF000 | sign << 10 | (offset >> 12 & 0x3FF),
        second | (top >> 23 & 1) << 13 | (top >> 22 & 1) << 11 | (offset >> 1 & 0x7FF));
}

void thumb2_branch(CodeBuffer *buffer, ArmCondition condition, int32_t distance, unsigned size)
{
    ASSERT(size >= thumb2_branch_size(condition, distance));
    uint32_t offset = (uint32_t)distance - PC_AHEAD;
    if (size > WIDE) {
        // A condition reaches only 1 MB, so the opposite one skips a branch that has none.
        emit_narrow(buffer, 0xD000 | (condition ^ 1) << 8 | (size - PC_AHEAD) >> 1);
        emit_long_branch(buffer, 0x9000, offset - NARROW);
    } else if (condition == ARM_ALWAYS && size == WIDE) {
        emit_long_branch(buffer, 0x9000, offset);
    } else if (condition == ARM_ALWAYS) {
        emit_narrow(buffer, 0xE000 | (offset >> 1 & 0x7FF));
    } else if (size == WIDE) {
        emit_wide(buffer, 0xF000 | (offset >> 31) << 10 | condition << 6 | (offset >> 12 & 0x3F),
            0x8000 | (offset >> 18 & 1) << 13 | (offset >> 19 & 1) << 11 | (offset >> 1 & 0x7FF));
    } else {
        emit_narrow(buffer, 0xD000 | condition << 8 | (offset >> 1 & 0xFF));
    }
}

void thumb2_call(CodeBuffer *buffer, uint32_t address, uint32_t target)
{
    if (target & 1)
        emit_long_branch(buffer, 0xD000, target - (address + PC_AHEAD));
    else
        emit_long_branch(buffer, 0xC000, target - ((address + PC_AHEAD) & ~3u));
}

void thumb2_branch_to_register(CodeBuffer *buffer, bool is_call, Reg target)
{
    emit_narrow(buffer, 0x4700 | is_call << 7 | target << 3);
}

void thumb2_breakpoint(CodeBuffer *buffer)
{
    emit_narrow(buffer, 0xBE00);
}

void thumb2_nop(CodeBuffer *buffer)
{
    emit_narrow(buffer, 0xBF00);
}

void thumb2_vfp(CodeBuffer *buffer, uint32_t instruction)
{
    emit_wide(buffer, 0xE000 | instruction >> 16, instruction);
}
