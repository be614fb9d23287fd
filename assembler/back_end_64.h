// What the files that all 64-bit CPUs share need from a back end.
//
// Its registers.h defines REG_ARGUMENT4..5, REG_NUMBER_TAG, REG_NOT_CELL_MASK and REG_SCRATCH.
// Shared code passes REG_SCRATCH to operations, as a destination or a source. The back end defines
// masm_box_int32 too, as that depends on how it keeps 32-bit results.
#pragma once

#include "assembler/linker.h"

#define SCRATCH MASM_OPERAND(REG_SCRATCH)
#define CONSTANT(bits) MASM_OPERAND(immediate(bits))

// What masm_jump adds.
extern const Fixup longest_jump;

// For masm_enter_from_c.
static inline void masm_set_tag_registers(MacroAssembler *masm)
{
    masm_move(masm, REG_NUMBER_TAG, immediate((int64_t)VALUE_NUMBER_TAG));
    masm_add_pointer(masm, REG_NOT_CELL_MASK, REG_NUMBER_TAG, immediate(VALUE_OTHER_TAG));
#ifdef REG_LOW_HALF_MASK
    masm_move(masm, REG_LOW_HALF_MASK, immediate(UINT32_MAX));
#endif
}
