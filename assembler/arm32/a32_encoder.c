// Encodes A32 instructions, each of which is one word that starts with a condition.
#include "assembler/arm32/encoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    PC_AHEAD = 8,
    IMMEDIATE_OPERAND = 1 << 25,
    ADDS_OFFSET = 1 << 23,
    LOADS = 1 << 20,
    SETS_FLAGS = 1 << 20,
    NO_CONDITION = 15,
};

static void emit_if(CodeBuffer *buffer, unsigned condition, uint32_t instruction)
{
    instruction |= condition << 28;
    memcpy(code_buffer_reserve(buffer), &instruction, sizeof(instruction));
    buffer->cursor += sizeof(instruction);
}

static void emit(CodeBuffer *buffer, uint32_t instruction)
{
    emit_if(buffer, ARM_ALWAYS, instruction);
}

// An immediate is a byte rotated right by an even amount. Returns -1 for any other number.
static int encode_immediate(uint32_t constant)
{
    for (int rotation = 0; rotation < 16; rotation++) {
        if (constant <= UINT8_MAX)
            return rotation << 8 | (int)constant;
        constant = constant << 2 | constant >> 30;
    }
    return -1;
}

bool a32_accepts_immediate(uint32_t constant)
{
    return encode_immediate(constant) >= 0;
}

static uint32_t data_fields(ArmOperation operation, ArmFlags flags, Reg to, Reg left)
{
    if (arm_is_comparison(operation))
        return operation << 21 | SETS_FLAGS | left << 16;
    return operation << 21 | (flags == ARM_SET_FLAGS ? SETS_FLAGS : 0)
        | (arm_is_move(operation) ? 0 : left << 16) | to << 12;
}

void a32_data_immediate(
    CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to, Reg left, uint32_t constant)
{
    ASSERT(a32_accepts_immediate(constant));
    emit(buffer,
        IMMEDIATE_OPERAND | data_fields(operation, flags, to, left) | encode_immediate(constant));
}

void a32_data_register(CodeBuffer *buffer, ArmOperation operation, ArmFlags flags, Reg to, Reg left,
    Reg right, ArmShift shift, unsigned amount)
{
    // A right shift by zero would mean one by 32.
    uint32_t shifted = amount ? amount << 7 | shift << 5 | right : right;
    emit(buffer, data_fields(operation, flags, to, left) | shifted);
}

void a32_shift_by_register(CodeBuffer *buffer, ArmShift shift, Reg to, Reg from, Reg count)
{
    emit(buffer, 0x01A00010 | to << 12 | count << 8 | shift << 5 | from);
}

void a32_move_half(CodeBuffer *buffer, bool is_top, Reg to, uint16_t half)
{
    emit(buffer, 0x03000000 | is_top << 22 | (half >> 12) << 16 | to << 12 | (half & 0xFFF));
}

void a32_move_if(CodeBuffer *buffer, ArmCondition condition, Reg to, uint8_t constant)
{
    emit_if(buffer, condition,
        IMMEDIATE_OPERAND | data_fields(ARM_MOV, ARM_KEEP_FLAGS, to, 0) | constant);
}

void a32_extend(CodeBuffer *buffer, ArmAccess load, Reg to, Reg from)
{
    emit(buffer,
        0x06AF0070 | !(load & ARM_SIGNED) << 22 | (load & ARM_WIDTH_MASK) << 20 | to << 12 | from);
}

void a32_count_leading_zeros(CodeBuffer *buffer, Reg to, Reg from)
{
    emit(buffer, 0x016F0F10 | to << 12 | from);
}

void a32_multiply(CodeBuffer *buffer, Reg to, Reg left, Reg right)
{
    emit(buffer, 0x00000090 | to << 16 | right << 8 | left);
}

void a32_multiply_subtract(CodeBuffer *buffer, Reg to, Reg left, Reg right, Reg minuend)
{
    emit(buffer, 0x00600090 | to << 16 | minuend << 12 | right << 8 | left);
}

void a32_multiply_long(CodeBuffer *buffer, Reg low, Reg high, Reg left, Reg right)
{
    emit(buffer, 0x00C00090 | high << 16 | low << 12 | right << 8 | left);
}

void a32_divide(CodeBuffer *buffer, bool is_signed, Reg to, Reg left, Reg right)
{
    emit(buffer, 0x0710F010 | !is_signed << 21 | to << 16 | right << 8 | left);
}

// Words and unsigned bytes have longer offsets than the rest, and scaled indexes.
static bool is_basic(ArmAccess access)
{
    Width width = access & ARM_WIDTH_MASK;
    return width == WIDTH_32 || (width == WIDTH_8 && !(access & ARM_SIGNED));
}

static uint32_t access_fields(ArmAccess access, Reg reg, Reg base)
{
    Width width = access & ARM_WIDTH_MASK;
    uint32_t fields = 1 << 24 | base << 16 | reg << 12;
    if (width == WIDTH_64)
        return fields | (access & ARM_LOAD ? 0xD0 : 0xF0);
    fields |= access & ARM_LOAD ? LOADS : 0;
    if (is_basic(access))
        return fields | 1 << 26 | (width == WIDTH_8) << 22;
    return fields | 0x90 | (access & ARM_SIGNED ? 0x40 : 0) | (width == WIDTH_16) << 5;
}

bool a32_accepts_offset(ArmAccess access, int32_t offset)
{
    int32_t limit = is_basic(access) ? 4096 : 256;
    return offset > -limit && offset < limit;
}

void a32_access(CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, int32_t offset)
{
    ASSERT(a32_accepts_offset(access, offset));
    uint32_t size = abs(offset);
    uint32_t field = is_basic(access) ? size : 1 << 22 | (size >> 4) << 8 | (size & 15);
    emit(buffer, access_fields(access, reg, base) | (offset < 0 ? 0 : ADDS_OFFSET) | field);
}

bool a32_accepts_scale(ArmAccess access, Scale scale)
{
    return is_basic(access) || scale == TIMES_1;
}

void a32_access_indexed(
    CodeBuffer *buffer, ArmAccess access, Reg reg, Reg base, Reg index, Scale scale)
{
    ASSERT(a32_accepts_scale(access, scale));
    uint32_t scaling = is_basic(access) ? 1 << 25 | scale << 7 : 0;
    emit(buffer, access_fields(access, reg, base) | ADDS_OFFSET | scaling | index);
}

void a32_push(CodeBuffer *buffer, uint16_t registers)
{
    emit(buffer, 0x092D0000 | registers);
}

void a32_pop(CodeBuffer *buffer, uint16_t registers)
{
    emit(buffer, 0x08BD0000 | registers);
}

unsigned a32_branch_size(ArmCondition condition, int32_t distance)
{
    return sizeof(uint32_t);
}

static uint32_t branch_field(uint32_t distance)
{
    return (distance - PC_AHEAD) >> 2 & 0xFFFFFF;
}

void a32_branch(CodeBuffer *buffer, ArmCondition condition, int32_t distance, unsigned size)
{
    emit_if(buffer, condition, 0x0A000000 | branch_field(distance));
}

void a32_call(CodeBuffer *buffer, uint32_t address, uint32_t target)
{
    uint32_t distance = target - address;
    if (target & 1)
        emit_if(buffer, NO_CONDITION, 0x0A000000 | (distance & 2) << 23 | branch_field(distance));
    else
        emit(buffer, 0x0B000000 | branch_field(distance));
}

void a32_branch_to_register(CodeBuffer *buffer, bool is_call, Reg target)
{
    emit(buffer, 0x012FFF10 | is_call << 5 | target);
}

void a32_breakpoint(CodeBuffer *buffer)
{
    emit(buffer, 0x01200070);
}

void a32_nop(CodeBuffer *buffer)
{
    emit(buffer, 0x0320F000);
}

void a32_vfp(CodeBuffer *buffer, uint32_t instruction)
{
    emit(buffer, instruction);
}
