// Moves, loads and stores integers on RISC-V.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "assembler/riscv64/back_end.h"

Address riscv_reachable_address(MacroAssembler *masm, MasmOperand memory)
{
    ASSERT(memory.kind == MASM_MEMORY);
    Address address = address_at(memory.base, riscv_low_part(memory.bits));
    if (memory.index != REG_NONE) {
        Reg scaled = memory.scale ? REG_SCRATCH_ADDRESS : memory.index;
        if (memory.scale)
            emit_immediate(masm, RISCV_SLLI, scaled, memory.index, memory.scale);
        emit_registers(masm, RISCV_ADD, REG_SCRATCH_ADDRESS, scaled, address.base);
        address.base = REG_SCRATCH_ADDRESS;
    }
    if (address.offset != memory.bits) {
        riscv_emit_constant(&masm->buffer, REG_SCRATCH_OFFSET, memory.bits - address.offset);
        emit_registers(masm, RISCV_ADD, REG_SCRATCH_OFFSET, REG_SCRATCH_OFFSET, address.base);
        address.base = REG_SCRATCH_OFFSET;
    }
    return address;
}

void masm_effective_address(MacroAssembler *masm, Reg to, MasmOperand memory)
{
    Address address = riscv_reachable_address(masm, memory);
    emit_immediate(masm, RISCV_ADDI, to, address.base, address.offset);
}

static void extend_by_shifting(
    MacroAssembler *masm, RiscvOpcode shift_right, Width width, Reg to, Reg from)
{
    int unused_bits = 64 - (8 << width);
    emit_immediate(masm, RISCV_SLLI, to, from, unused_bits);
    emit_immediate(masm, shift_right, to, to, unused_bits);
}

void masm_load_signed(MacroAssembler *masm, Width width, Reg to, MasmOperand place)
{
    static const RiscvOpcode loads[] = { RISCV_LB, RISCV_LH, RISCV_LW, RISCV_LD };
    if (place.kind == MASM_IMMEDIATE)
        riscv_emit_constant(&masm->buffer, to, bits_extend(place.bits, width, true));
    else if (place.kind == MASM_MEMORY)
        emit_load(masm, loads[width], to, place);
    else if (width < WIDTH_32)
        extend_by_shifting(masm, RISCV_SRAI, width, to, place.base);
    else if (width == WIDTH_32)
        emit_immediate(masm, RISCV_ADDIW, to, place.base, 0);
    else if (to != place.base)
        emit_immediate(masm, RISCV_ADDI, to, place.base, 0);
}

static void load_unsigned(MacroAssembler *masm, Width width, Reg to, MasmOperand from)
{
    static const RiscvOpcode loads[] = { RISCV_LBU, RISCV_LHU, RISCV_LWU };
    if (from.kind == MASM_IMMEDIATE)
        riscv_emit_constant(&masm->buffer, to, bits_extend(from.bits, width, false));
    else if (from.kind == MASM_MEMORY)
        emit_load(masm, loads[width], to, from);
    else if (width == WIDTH_8)
        emit_immediate(masm, RISCV_ANDI, to, from.base, UINT8_MAX);
    else
        extend_by_shifting(masm, RISCV_SRLI, width, to, from.base);
}

void masm_load(MacroAssembler *masm, Width width, Reg to, MasmOperand from)
{
    if (width < WIDTH_32)
        load_unsigned(masm, width, to, from);
    else
        masm_load_signed(masm, width, to, from);
}

void masm_zero_extend(MacroAssembler *masm, Reg to, MasmOperand place)
{
    load_unsigned(masm, WIDTH_32, to, place);
}

Reg riscv_sign_extended(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch)
{
    if (operand.kind == MASM_IMMEDIATE && !bits_extend(operand.bits, width, true))
        return REG_ZERO;
    if (operand.kind == MASM_REGISTER && width == WIDTH_64)
        return operand.base;
    masm_load_signed(masm, width, scratch, operand);
    return scratch;
}

Reg riscv_in_register(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch)
{
    return operand.kind == MASM_REGISTER ? operand.base
                                         : riscv_sign_extended(masm, width, operand, scratch);
}

void masm_store(MacroAssembler *masm, Width width, MasmOperand memory, MasmOperand from)
{
    static const RiscvOpcode stores[] = { RISCV_SB, RISCV_SH, RISCV_SW, RISCV_SD };
    emit_store(masm, stores[width], memory, riscv_in_register(masm, width, from, REG_SCRATCH_DATA));
}

void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from)
{
    emit_registers(masm, RISCV_AND, to.payload, from, REG_LOW_HALF_MASK);
    emit_registers(masm, RISCV_ADD, to.payload, to.payload, REG_NUMBER_TAG);
}

#endif
