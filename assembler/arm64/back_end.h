// What the files of the ARM64 macro-assembler share.
#pragma once

#include "assembler/arm64/encoder.h"
#include "assembler/load_store.h"

enum { ARM64_FEATURES_KNOWN = 1 << 0, ARM64_HAS_JSCVT = 1 << 1 };

static inline void emit(MacroAssembler *masm, Arm64Word word)
{
    arm64_emit(&masm->buffer, word);
}

// memory.c

// Like masm_in_register, but never returns the stack pointer, which few instructions can read.
Reg arm64_left_register(MacroAssembler *masm, Width width, MasmOperand operand, Reg scratch);
// Likewise, with REG_SCRATCH_RIGHT. It may return the zero register.
Reg arm64_right_register(MacroAssembler *masm, Width width, MasmOperand operand);
// A load or store at any address. Like the next, it leaves the flags alone.
void arm64_access_memory(
    MacroAssembler *masm, Arm64Access access, Width width, unsigned reg, MasmOperand memory);
void arm64_add_constant(
    MacroAssembler *masm, Width width, Reg to, Reg from, int64_t constant, Reg scratch);

// integers.c. Both may use REG_SCRATCH_RIGHT.

void arm64_add(MacroAssembler *masm, Arm64Addition operation, Width width, Reg to, Reg left,
    MasmOperand right);
void arm64_logic(
    MacroAssembler *masm, Arm64Logic operation, Width width, Reg to, Reg left, MasmOperand right);

// conditions.c

// Gives 1 or 0.
void arm64_materialize(MacroAssembler *masm, Arm64Condition condition, Reg to);

// control_flow.c

Jump arm64_jump_if(MacroAssembler *masm, Arm64Condition condition);
Jump arm64_jump_on_zero(MacroAssembler *masm, bool if_not_zero, Width width, Reg reg);
Jump arm64_jump_on_bit(MacroAssembler *masm, bool if_set, Reg reg, unsigned bit);
