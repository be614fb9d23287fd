// Encodes x86-64 instructions, on any host.
#include "assembler/x86_64/encoder.h"

#include <string.h>

enum { REX = 0x40, REX_W = 8, REX_R = 4, REX_X = 2, REX_B = 1 };
enum { MOD_NO_OFFSET = 0x00, MOD_OFFSET8 = 0x40, MOD_OFFSET32 = 0x80, MOD_REGISTER = 0xC0 };
// What these register numbers mean in a ModRM or SIB byte.
enum { RM_HAS_SIB = X86_RSP, SIB_NO_INDEX = X86_RSP, RM_RELATIVE = X86_RBP };

static ALWAYS_INLINE uint8_t *write_number(uint8_t *out, int64_t number, Width width)
{
    for (unsigned i = 0; i < 1u << width; i++)
        *out++ = (uint8_t)((uint64_t)number >> 8 * i);
    return out;
}

static uint8_t *write_int32(uint8_t *out, int32_t number)
{
    return write_number(out, number, WIDTH_32);
}

// Follows an instruction's other bytes, whose reservation covers it.
static void append_immediate(CodeBuffer *buffer, int64_t number, Width width)
{
    ASSERT(width != WIDTH_64 || x86_fits_int32(number));
    write_int32(buffer->cursor, (int32_t)number);
    buffer->cursor += 1u << MIN(width, WIDTH_32);
}

static ALWAYS_INLINE unsigned extension_bits(unsigned reg, MasmOperand rm)
{
    bool has_high_index = rm.index != REG_NONE && rm.index >= 8;
    return (reg >= 8 ? REX_R : 0) | (has_high_index ? REX_X : 0) | (rm.base >= 8 ? REX_B : 0);
}

static ALWAYS_INLINE uint8_t *write_operands(uint8_t *out, unsigned reg, MasmOperand rm)
{
    ASSERT(reg < 16 && rm.base < 16 && rm.index != X86_RSP);
    unsigned reg_field = (reg & 7) << 3;
    unsigned base = rm.base & 7;
    if (rm.kind == MASM_REGISTER) {
        *out++ = MOD_REGISTER | reg_field | base;
        return out;
    }
    unsigned mod = x86_fits_int8(rm.bits) ? MOD_OFFSET8 : MOD_OFFSET32;
    if (rm.bits == 0 && base != RM_RELATIVE)
        mod = MOD_NO_OFFSET;
    if (rm.index != REG_NONE || base == RM_HAS_SIB) {
        unsigned index = rm.index == REG_NONE ? SIB_NO_INDEX : rm.index & 7;
        *out++ = mod | reg_field | RM_HAS_SIB;
        *out++ = rm.scale << 6 | index << 3 | base;
    } else
        *out++ = mod | reg_field | base;
    if (mod == MOD_OFFSET32)
        return write_number(out, rm.bits, WIDTH_32);
    return mod == MOD_OFFSET8 ? write_number(out, rm.bits, WIDTH_8) : out;
}

void x86_emit(CodeBuffer *buffer, X86Opcode opcode, unsigned reg, MasmOperand rm)
{
    static const uint8_t prefixes[] = { 0, 0x66, 0xF3, 0xF2 };
    uint8_t *out = code_buffer_reserve(buffer);
    unsigned prefix = opcode >> X86_PREFIX_SHIFT & 3;
    if (prefix)
        *out++ = prefixes[prefix];
    unsigned rex = extension_bits(reg, rm) | (opcode & X86_WIDE ? REX_W : 0);
    // Without a REX prefix, byte registers 4 to 7 are ah, ch, dh and bh.
    if (rex || (opcode & X86_BYTE_REG && reg >= 4)
        || (opcode & X86_BYTE_RM && rm.kind == MASM_REGISTER && rm.base >= 4))
        *out++ = REX | rex;
    unsigned map = opcode & 3 << X86_MAP_SHIFT;
    if (map) {
        *out++ = 0x0F;
        if (map != X86_0F)
            *out++ = map == X86_0F38 ? 0x38 : 0x3A;
    }
    *out++ = (uint8_t)opcode;
    buffer->cursor = write_operands(out, reg, rm);
}

void x86_emit_vex(
    CodeBuffer *buffer, X86Opcode opcode, unsigned reg, unsigned extra, MasmOperand rm)
{
    uint8_t *out = code_buffer_reserve(buffer);
    unsigned extensions = extension_bits(reg, rm);
    unsigned map = opcode & 3 << X86_MAP_SHIFT;
    unsigned last = (~extra & 15) << 3 | (opcode >> X86_PREFIX_SHIFT & 3);
    if (map == X86_0F && !(extensions & ~REX_R) && !(opcode & X86_WIDE)) {
        *out++ = 0xC5;
        *out++ = (extensions ? 0 : 0x80) | last;
    } else {
        *out++ = 0xC4;
        *out++ = (~extensions & 7) << 5 | map >> X86_MAP_SHIFT;
        *out++ = (opcode & X86_WIDE ? 0x80 : 0) | last;
    }
    *out++ = (uint8_t)opcode;
    buffer->cursor = write_operands(out, reg, rm);
}

// For families whose byte form is the opcode with its low bit clear.
static X86Opcode sized(unsigned opcode, Width width)
{
    if (width == WIDTH_8)
        return (opcode & ~1u) | X86_BYTE_REG | X86_BYTE_RM;
    return width == WIDTH_16 ? opcode | X86_66 : x86_at_width(opcode, width);
}

// For those where the register field selects the operation.
static void emit_group(
    CodeBuffer *buffer, unsigned opcode, unsigned operation, Width width, MasmOperand rm)
{
    x86_emit(buffer, sized(opcode, width) & ~X86_BYTE_REG, operation, rm);
}

static uint8_t *write_register_in_opcode(uint8_t *out, unsigned rex, unsigned opcode, Reg reg)
{
    rex |= reg >= 8 ? REX_B : 0;
    if (rex)
        *out++ = REX | rex;
    *out++ = opcode | (reg & 7);
    return out;
}

static uint8_t *write_move64(uint8_t *out, Reg to, int64_t number)
{
    return write_number(write_register_in_opcode(out, REX_W, 0xB8, to), number, WIDTH_64);
}

static void move_immediate(CodeBuffer *buffer, Width width, MasmOperand to, int64_t number)
{
    bool is_register = to.kind == MASM_REGISTER;
    if (is_register && (width == WIDTH_32 || (width == WIDTH_64 && number == (uint32_t)number))) {
        buffer->cursor = write_register_in_opcode(code_buffer_reserve(buffer), 0, 0xB8, to.base);
        append_immediate(buffer, number, WIDTH_32);
    } else if (is_register && width == WIDTH_64 && !x86_fits_int32(number))
        buffer->cursor = write_move64(code_buffer_reserve(buffer), to.base, number);
    else {
        emit_group(buffer, 0xC7, 0, width, to);
        append_immediate(buffer, number, width);
    }
}

// The opcode is the one that writes its register-or-memory operand; two more is the reverse.
static void emit_either_direction(
    CodeBuffer *buffer, unsigned opcode, Width width, MasmOperand to, MasmOperand from)
{
    ASSERT(to.kind == MASM_REGISTER || from.kind == MASM_REGISTER);
    if (from.kind == MASM_REGISTER)
        x86_emit(buffer, sized(opcode, width), from.base, to);
    else
        x86_emit(buffer, sized(opcode + 2, width), to.base, from);
}

void x86_move(CodeBuffer *buffer, Width width, MasmOperand to, MasmOperand from)
{
    if (from.kind == MASM_IMMEDIATE)
        move_immediate(buffer, width, to, from.bits);
    else
        emit_either_direction(buffer, 0x89, width, to, from);
}

void x86_arithmetic(
    CodeBuffer *buffer, X86Arithmetic operation, Width width, MasmOperand to, MasmOperand from)
{
    if (from.kind != MASM_IMMEDIATE) {
        emit_either_direction(buffer, operation << 3 | 1, width, to, from);
        return;
    }
    bool is_short = width != WIDTH_8 && x86_fits_int8(x86_narrow(from.bits, width));
    emit_group(buffer, is_short ? 0x83 : 0x81, operation, width, to);
    append_immediate(buffer, from.bits, is_short ? WIDTH_8 : width);
}

void x86_test(CodeBuffer *buffer, Width width, MasmOperand rm, MasmOperand mask)
{
    ASSERT(mask.kind != MASM_MEMORY);
    if (mask.kind == MASM_REGISTER) {
        x86_emit(buffer, sized(0x85, width), mask.base, rm);
        return;
    }
    emit_group(buffer, 0xF7, 0, width, rm);
    append_immediate(buffer, mask.bits, width);
}

void x86_multiply_immediate(CodeBuffer *buffer, Width width, Reg to, MasmOperand rm, int32_t by)
{
    x86_emit(buffer, x86_at_width(x86_fits_int8(by) ? 0x6B : 0x69, width), to, rm);
    append_immediate(buffer, by, x86_fits_int8(by) ? WIDTH_8 : WIDTH_32);
}

void x86_shift(CodeBuffer *buffer, X86Shift operation, Width width, Reg reg, MasmOperand count)
{
    if (masm_operand_is(count, X86_RCX)) {
        emit_group(buffer, 0xD3, operation, width, MASM_OPERAND(reg));
        return;
    }
    ASSERT(count.kind == MASM_IMMEDIATE);
    emit_group(buffer, count.bits == 1 ? 0xD1 : 0xC1, operation, width, MASM_OPERAND(reg));
    if (count.bits != 1)
        append_immediate(buffer, count.bits, WIDTH_8);
}

void x86_unary(CodeBuffer *buffer, X86Unary operation, Width width, MasmOperand rm)
{
    emit_group(buffer, 0xF7, operation, width, rm);
}

void x86_move32_if(CodeBuffer *buffer, X86Condition condition, Reg to, Reg from)
{
    x86_emit(buffer, X86_0F | 0x40 | condition, to, MASM_OPERAND(from));
}

void x86_set(CodeBuffer *buffer, X86Condition condition, Reg to)
{
    x86_emit(buffer, X86_0F | 0x90 | condition | X86_BYTE_RM, 0, MASM_OPERAND(to));
}

void x86_round(CodeBuffer *buffer, X86Rounding rounding, FloatReg to, FloatReg from)
{
    x86_emit(buffer, X86_66 | X86_0F3A | 0x0B, to, MASM_FLOAT_OPERAND(from));
    append_immediate(buffer, rounding, WIDTH_8);
}

void x86_push(CodeBuffer *buffer, MasmOperand rm)
{
    if (rm.kind == MASM_REGISTER)
        buffer->cursor = write_register_in_opcode(code_buffer_reserve(buffer), 0, 0x50, rm.base);
    else
        x86_emit(buffer, 0xFF, 6, rm);
}

void x86_pop(CodeBuffer *buffer, MasmOperand rm)
{
    if (rm.kind == MASM_REGISTER)
        buffer->cursor = write_register_in_opcode(code_buffer_reserve(buffer), 0, 0x58, rm.base);
    else
        x86_emit(buffer, 0x8F, 0, rm);
}

void x86_transfer(CodeBuffer *buffer, X86Transfer operation, MasmOperand rm)
{
    x86_emit(buffer, 0xFF, operation, rm);
}

void x86_plain(CodeBuffer *buffer, X86Plain operation)
{
    buffer->cursor = write_number(code_buffer_reserve(buffer), operation, WIDTH_8);
}

uint8_t *x86_write_short_jump(uint8_t *out, X86Condition condition, int8_t distance)
{
    *out++ = condition == X86_ALWAYS ? 0xEB : 0x70 | condition;
    return write_number(out, distance, WIDTH_8);
}

uint8_t *x86_write_near_jump(uint8_t *out, X86Condition condition, int32_t distance)
{
    if (condition != X86_ALWAYS)
        *out++ = 0x0F;
    *out++ = condition == X86_ALWAYS ? 0xE9 : 0x80 | condition;
    return write_int32(out, distance);
}

uint8_t *x86_write_near_call(uint8_t *out, int32_t distance)
{
    *out++ = 0xE8;
    return write_int32(out, distance);
}

uint8_t *x86_write_relative_lea(uint8_t *out, Reg to, int32_t distance)
{
    *out++ = REX | REX_W | (to >= 8 ? REX_R : 0);
    *out++ = X86_LEA;
    *out++ = MOD_NO_OFFSET | (to & 7) << 3 | RM_RELATIVE;
    return write_int32(out, distance);
}

uint8_t *x86_write_far_jump(uint8_t *out, uint64_t address)
{
    out = write_move64(out, X86_R11, (int64_t)address);
    *out++ = REX | REX_B;
    *out++ = 0xFF;
    return write_operands(out, X86_JMP, masm_register_operand(X86_R11));
}

uint8_t *x86_write_nops(uint8_t *out, size_t size)
{
    // The sequences that Intel and AMD recommend, by length.
    static const uint8_t nops[9][9] = {
        { 0x90 },
        { 0x66, 0x90 },
        { 0x0F, 0x1F, 0x00 },
        { 0x0F, 0x1F, 0x40 },
        { 0x0F, 0x1F, 0x44 },
        { 0x66, 0x0F, 0x1F, 0x44 },
        { 0x0F, 0x1F, 0x80 },
        { 0x0F, 0x1F, 0x84 },
        { 0x66, 0x0F, 0x1F, 0x84 },
    };
    while (size) {
        size_t length = MIN(size, COUNT_OF(nops));
        memcpy(out, nops[length - 1], length);
        out += length;
        size -= length;
    }
    return out;
}
