// Constants, addresses, loads and stores on ARMv7.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

// Two instructions make any constant, so there are no pools of them to keep in reach.
void arm_move_constant(MacroAssembler *masm, ArmFlags flags, Reg to, uint32_t constant)
{
    if (ENCODER(accepts_immediate)(constant)) {
        EMIT(data_immediate, ARM_MOV, flags, to, to, constant);
    } else if (ENCODER(accepts_immediate)(~constant)) {
        EMIT(data_immediate, ARM_MVN, flags, to, to, ~constant);
    } else {
        uint16_t bottom = (uint16_t)constant;
        if (bottom <= UINT8_MAX)
            EMIT(data_immediate, ARM_MOV, flags, to, to, bottom);
        else
            EMIT(move_half, false, to, bottom);
        if (constant != bottom)
            EMIT(move_half, true, to, (uint16_t)(constant >> 16));
    }
}

static void add_offset(MacroAssembler *masm, Reg to, Reg base, uint32_t offset)
{
    if (ENCODER(accepts_immediate)(offset)) {
        EMIT(data_immediate, ARM_ADD, ARM_KEEP_FLAGS, to, base, offset);
    } else if (ENCODER(accepts_immediate)(-offset)) {
        EMIT(data_immediate, ARM_SUB, ARM_KEEP_FLAGS, to, base, -offset);
    } else {
        ASSERT(to != base);
        arm_move_constant(masm, ARM_KEEP_FLAGS, to, offset);
        EMIT(data_register, ARM_ADD, ARM_KEEP_FLAGS, to, base, to, ARM_LSL, 0);
    }
}

Address arm_rebase(MacroAssembler *masm, MasmOperand memory, bool offset_fits, Reg scratch)
{
    // Every kind of access takes such an offset, even with a word added.
    enum { UNIVERSAL_OFFSET_MASK = 0xF8 };
    Address address = address_at(memory.base, (int32_t)memory.bits);
    if (!offset_fits) {
        add_offset(masm, scratch, address.base, address.offset & ~UNIVERSAL_OFFSET_MASK);
        address = address_at(scratch, address.offset & UNIVERSAL_OFFSET_MASK);
    }
    if (memory.index != REG_NONE) {
        EMIT(data_register, ARM_ADD, ARM_KEEP_FLAGS, scratch, address.base, memory.index, ARM_LSL,
            memory.scale);
        address.base = scratch;
    }
    return address;
}

void arm_access(MacroAssembler *masm, ArmAccess access, Reg reg, MasmOperand memory, Reg scratch)
{
    if (memory.index != REG_NONE && !memory.bits && ENCODER(accepts_scale)(access, memory.scale)) {
        EMIT(access_indexed, access, reg, memory.base, memory.index, memory.scale);
        return;
    }
    Address address
        = arm_rebase(masm, memory, ENCODER(accepts_offset)(access, (int32_t)memory.bits), scratch);
    EMIT(access, access, reg, address.base, address.offset);
}

void arm_vfp_access(MacroAssembler *masm, VfpAccess access, VfpReg reg, MasmOperand memory)
{
    Address address
        = arm_rebase(masm, memory, vfp_accepts_offset((int32_t)memory.bits), REG_SCRATCH);
    EMIT(vfp, vfp_access(access, reg, address));
}

uint32_t arm_extend_constant(ArmAccess load, uint32_t constant)
{
    unsigned unused_bits = 32 - (8u << (load & ARM_WIDTH_MASK));
    constant <<= unused_bits;
    return load & ARM_SIGNED ? (uint32_t)((int32_t)constant >> unused_bits)
                             : constant >> unused_bits;
}

static void load_into(
    MacroAssembler *masm, ArmAccess load, ArmFlags flags, Reg to, MasmOperand from)
{
    bool is_word = (load & ARM_WIDTH_MASK) == WIDTH_32;
    if (from.kind == MASM_IMMEDIATE)
        arm_move_constant(masm, flags, to, arm_extend_constant(load, (uint32_t)from.bits));
    else if (from.kind == MASM_MEMORY)
        arm_access(masm, is_word ? load & ~ARM_SIGNED : load, to, from,
            to == REG_SECOND_SCRATCH ? to : REG_SCRATCH);
    else if (arm_is_single(from))
        EMIT(vfp, vfp_transfer_single(VFP_TO_CORE, from.base - ARM_FIRST_SINGLE, to));
    else if (!is_word)
        EMIT(extend, load, to, from.base);
    else if (to != from.base)
        EMIT(data_register, ARM_MOV, flags, to, to, from.base, ARM_LSL, 0);
}

Reg arm_fetch(MacroAssembler *masm, ArmAccess load, MasmOperand operand, Reg scratch)
{
    if (operand.kind == MASM_REGISTER && !arm_is_single(operand)
        && (load & ARM_WIDTH_MASK) == WIDTH_32)
        return operand.base;
    load_into(masm, load, ARM_KEEP_FLAGS, scratch, operand);
    return scratch;
}

void masm_load(MacroAssembler *masm, Width width, Reg to, MasmOperand from)
{
    ASSERT(width <= WIDTH_32);
    load_into(masm, ARM_LOAD | width, ARM_ANY_FLAGS, to, from);
}

void masm_load_signed(MacroAssembler *masm, Width width, Reg to, MasmOperand place)
{
    load_into(masm, ARM_LOAD_SIGNED | width, ARM_ANY_FLAGS, to, place);
}

void masm_zero_extend(MacroAssembler *masm, Reg to, MasmOperand place)
{
    masm_move32(masm, to, place);
}

void masm_store(MacroAssembler *masm, Width width, MasmOperand memory, MasmOperand from)
{
    ASSERT(width <= WIDTH_32);
    if (arm_is_single(from)) {
        arm_vfp_access(masm, VFP_STORE_SINGLE, from.base - ARM_FIRST_SINGLE, memory);
        return;
    }
    Reg stored = from.kind == MASM_REGISTER
        ? from.base
        : arm_fetch(masm, ARM_LOAD | width, from, REG_SECOND_SCRATCH);
    arm_access(masm, ARM_STORE | width, stored, memory, REG_SCRATCH);
}

void masm_effective_address(MacroAssembler *masm, Reg to, MasmOperand memory)
{
    Reg base = memory.base;
    if (memory.index != REG_NONE) {
        EMIT(data_register, ARM_ADD, ARM_ANY_FLAGS, to, base, memory.index, ARM_LSL, memory.scale);
        base = to;
    }
    if (memory.bits)
        masm_add_pointer(masm, to, base, immediate(memory.bits));
    else
        masm_move(masm, to, base);
}

#endif
