// Dirties cards, as heap_write_barrier does.
#include "jit/write_barrier.h"

#include "runtime/strings/key.h"

bool write_barrier_is_needed_for(Value constant)
{
    return constant && value_is_cell(constant)
        && (uintptr_t)value_as_cell(constant) - (uintptr_t)&static_cells >= sizeof(static_cells);
}

void write_barrier_emit(MacroAssembler *masm, MasmOperand place)
{
    enum { SPARE_BITS = 32 - CARD_SHIFT - CARD_INDEX_BITS };
    Reg address = place.base;
    if (place.bits || place.index != REG_NONE)
        masm_lea(masm, address = REG_T0, place);
    // Shifts of 32 bits do the masking.
    if (SPARE_BITS != 0) {
        masm_shift_left32(masm, REG_T0, address, immediate(SPARE_BITS));
        address = REG_T0;
    }
    masm_shift_right_unsigned32(masm, REG_T0, address, immediate(CARD_SHIFT + SPARE_BITS));
    masm_store8(
        masm, address_indexed(REG_VM, REG_T0, TIMES_1, CARDS_OFFSET_IN_VM), immediate(CARD_DIRTY));
}

void write_barrier_emit_if_cell(MacroAssembler *masm, MasmOperand place, MasmOperand value)
{
    Jump is_not_cell = masm_branch_if_not_cell(masm, value);
    write_barrier_emit(masm, place);
    masm_link_here(masm, is_not_cell);
}

void write_barrier_emit_for_field(MacroAssembler *masm, Address field)
{
    if (write_barrier_reaches(field.offset))
        field.offset = 0;
    write_barrier_emit(masm, MASM_OPERAND(field));
}

void write_barrier_emit_for_fixed(MacroAssembler *masm, const void *place)
{
    int32_t card = (int32_t)((uintptr_t)place / CARD_SIZE % CARD_COUNT);
    masm_store8(masm, address_at(REG_VM, CARDS_OFFSET_IN_VM + card), immediate(CARD_DIRTY));
}
