// The machine code of the write barrier, which is the same in every tier. See heap/barrier.h.
//
// Each function that emits may clobber REG_T0, which its address may use. So it follows the store.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/heap/barrier.h"

// Whether storing this constant needs a barrier.
bool write_barrier_is_needed_for(Value constant);

// Whether a block's own address can stand for the field at this offset.
static inline bool write_barrier_reaches(int64_t offset)
{
    return offset < CARD_SIZE;
}

// For any place in the heap.
void write_barrier_emit(MacroAssembler *masm, MasmOperand place);
// Likewise, unless the value is not a cell: a dirty card costs the next collection a scan.
void write_barrier_emit_if_cell(MacroAssembler *masm, MasmOperand place, MasmOperand value);
// The base is the start of a block.
void write_barrier_emit_for_field(MacroAssembler *masm, Address field);
// For a place that is known while compiling. It clobbers no register.
void write_barrier_emit_for_fixed(MacroAssembler *masm, const void *place);
