// The operations that every 64-bit load/store CPU builds from simpler ones in the same way.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64 || SKIPJACK_TARGET_RISCV64

#include "assembler/load_store.h"

enum { STACK_ALIGNMENT = 16 };

Reg masm_in_extended_register(
    MacroAssembler *masm, Width width, bool is_signed, MasmOperand operand, Reg scratch)
{
    if (width >= WIDTH_32)
        return masm_in_register(masm, width, operand, scratch);
    if (operand.kind == MASM_IMMEDIATE)
        masm_move32(masm, scratch, immediate(bits_extend(operand.bits, width, is_signed)));
    else if (is_signed)
        masm_load_signed(masm, width, scratch, operand);
    else
        masm_load(masm, width, scratch, operand);
    return scratch;
}

void masm_modify(MacroAssembler *masm, MasmArithmetic operation, Width width, MasmOperand memory,
    MasmOperand right)
{
    if (right.kind == MASM_MEMORY)
        right = MASM_OPERAND(masm_in_register(masm, width, right, REG_SCRATCH_RIGHT));
    masm_load(masm, width, REG_SCRATCH, memory);
    masm_arithmetic(masm, operation, MAX(width, WIDTH_32), REG_SCRATCH, REG_SCRATCH, right);
    masm_store(masm, width, memory, SCRATCH);
}

void masm_pop_return_address(MacroAssembler *masm, Address to)
{
    masm_store_pointer(masm, to, REG_LINK);
}

void masm_push_return_address(MacroAssembler *masm, Address from)
{
    masm_load_pointer(masm, REG_LINK, from);
}

static Immediate saved_register_bytes(void)
{
    size_t bytes = __builtin_popcount(SAVED_REGISTERS) * sizeof(void *);
    return immediate((int64_t)round_up(bytes, STACK_ALIGNMENT));
}

static void transfer_saved_registers(MacroAssembler *masm, bool is_saving)
{
    Address slot = address_at(REG_STACK, 0);
    for (uint32_t set = SAVED_REGISTERS; set; set &= set - 1) {
        Reg reg = (Reg)__builtin_ctz(set);
        if (is_saving)
            masm_store_pointer(masm, slot, reg);
        else
            masm_load_pointer(masm, reg, slot);
        slot.offset += sizeof(void *);
    }
}

static Immediate aligned_local_size(uint32_t local_bytes)
{
    return immediate((int64_t)round_up(local_bytes, STACK_ALIGNMENT));
}

void masm_enter_from_c(MacroAssembler *masm, uint32_t local_bytes)
{
    masm_sub_pointer(masm, REG_STACK, REG_STACK, saved_register_bytes());
    transfer_saved_registers(masm, true);
    if (local_bytes)
        masm_sub_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    masm_set_tag_registers(masm);
}

void masm_return_to_c(MacroAssembler *masm, uint32_t local_bytes)
{
    if (local_bytes)
        masm_add_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    transfer_saved_registers(masm, false);
    masm_add_pointer(masm, REG_STACK, REG_STACK, saved_register_bytes());
    masm_return(masm);
}

#endif
