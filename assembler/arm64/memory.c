// Moves, loads, stores and addresses on ARM64. A clean 32-bit result is zero-extended.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"

enum { LOW_12_BITS = 0xFFF };

Reg arm64_left_register(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch)
{
    if (!masm_operand_is(operand, REG_STACK))
        return masm_in_register(masm, width, operand, scratch);
    masm_move(masm, scratch, operand);
    return scratch;
}

Reg arm64_right_register(MacroAssembler *masm, Width width, MasmOperand operand)
{
    if (operand.kind == MASM_IMMEDIATE && !operand.bits)
        return ARM64_ZR;
    return arm64_left_register(masm, width, operand, REG_SCRATCH_RIGHT);
}

static void add_scaled(
    MacroAssembler *masm, Width width, Reg to, Reg base, Reg index, unsigned scale)
{
    if (to == REG_STACK || base == REG_STACK)
        emit(masm, arm64_add_extended(ARM64_ADD, to, base, index, ARM64_UXTX, scale));
    else
        emit(masm, arm64_add_shifted(ARM64_ADD, width, to, base, index, ARM64_LSL, scale));
}

void arm64_add_constant(
    MacroAssembler *masm, Width width, Reg to, Reg from, int64_t constant, Reg scratch)
{
    Arm64Addition operation = constant < 0 ? ARM64_SUB : ARM64_ADD;
    uint64_t magnitude = constant < 0 ? -(uint64_t)constant : (uint64_t)constant;
    uint64_t low = magnitude & LOW_12_BITS, high = magnitude - low;
    if (!arm64_fits_addition(high)) {
        masm_load(masm, width, scratch, CONSTANT(constant));
        add_scaled(masm, width, to, from, scratch, 0);
        return;
    }
    if (high)
        emit(masm, arm64_add_immediate(operation, width, to, from, (uint32_t)high));
    if (low || !high)
        emit(masm, arm64_add_immediate(operation, width, to, high ? to : from, (uint32_t)low));
}

void arm64_access_memory(
    MacroAssembler *masm, Arm64Access access, Width width, unsigned reg, MasmOperand memory)
{
    ASSERT(memory.kind == MASM_MEMORY);
    Reg base = memory.base;
    int64_t offset = memory.bits;
    if (!arm64_fits_offset(width, offset)) {
        int64_t kept = offset & LOW_12_BITS;
        if (memory.index != REG_NONE || !arm64_fits_offset(width, kept))
            kept = 0;
        arm64_add_constant(
            masm, WIDTH_64, REG_SCRATCH_ADDRESS, base, offset - kept, REG_SCRATCH_ADDRESS);
        base = REG_SCRATCH_ADDRESS;
        offset = kept;
    }
    if (memory.index != REG_NONE) {
        if (!offset && (!memory.scale || memory.scale == width)) {
            emit(masm, arm64_access_indexed(access, width, reg, base, memory.index, memory.scale));
            return;
        }
        add_scaled(masm, WIDTH_64, REG_SCRATCH_ADDRESS, base, memory.index, memory.scale);
        base = REG_SCRATCH_ADDRESS;
    }
    emit(masm, arm64_access(access, width, reg, base, (int32_t)offset));
}

void masm_load(MacroAssembler *masm, Width width, Reg to, MasmOperand from)
{
    if (from.kind == MASM_MEMORY) {
        arm64_access_memory(masm, ARM64_LOAD, width, to, from);
    } else if (from.kind == MASM_IMMEDIATE) {
        uint64_t bits = (uint64_t)bits_extend(from.bits, width, false);
        arm64_emit_constant(&masm->buffer, WIDTH_64, to, bits);
    } else if (width < WIDTH_32) {
        emit(masm, arm64_extend(false, width, to, from.base));
    } else if (to == REG_STACK || from.base == REG_STACK) {
        emit(masm, arm64_add_immediate(ARM64_ADD, width, to, from.base, 0));
    } else if (width == WIDTH_32 || to != from.base)
        emit(masm, arm64_logic_shifted(ARM64_ORR, width, to, ARM64_ZR, from.base, ARM64_LSL, 0));
}

void masm_load_signed(MacroAssembler *masm, Width width, Reg to, MasmOperand place)
{
    ASSERT(width <= WIDTH_32);
    Arm64Access access = width == WIDTH_32 ? ARM64_LOAD_SIGNED_TO_64 : ARM64_LOAD_SIGNED_TO_32;
    if (place.kind == MASM_MEMORY)
        arm64_access_memory(masm, access, width, to, place);
    else
        emit(masm, arm64_extend(true, width, to, place.base));
}

void masm_zero_extend(MacroAssembler *masm, Reg to, MasmOperand place)
{
    masm_load(masm, WIDTH_32, to, place);
}

void masm_store(MacroAssembler *masm, Width width, MasmOperand memory, MasmOperand from)
{
    arm64_access_memory(masm, ARM64_STORE, width, arm64_right_register(masm, width, from), memory);
}

void masm_effective_address(MacroAssembler *masm, Reg to, MasmOperand memory)
{
    Reg base = memory.base;
    if (memory.index != REG_NONE) {
        add_scaled(masm, WIDTH_64, to, base, memory.index, memory.scale);
        base = to;
    }
    if (memory.bits || base != to)
        arm64_add_constant(masm, WIDTH_64, to, base, memory.bits, REG_SCRATCH_ADDRESS);
}

#endif
