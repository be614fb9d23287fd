// What the files of the ARMv7 macro-assembler share. They serve both instruction sets.
//
// An operation puts its left operand, or what it stores, in REG_SECOND_SCRATCH when it must, and
// its right operand, or the address, in REG_SCRATCH.
#pragma once

#include "assembler/arm32/encoder.h"
#include "assembler/arm32/vfp.h"
#include "assembler/linker.h"

#if SKIPJACK_TARGET_THUMB2
#define ENCODER(name) thumb2_##name
enum { BRANCH_REACH = THUMB2_REACH };
#else
#define ENCODER(name) a32_##name
enum { BRANCH_REACH = A32_REACH };
#endif

#define EMIT(name, ...) ENCODER(name)(&masm->buffer, ##__VA_ARGS__)
#define CONSTANT(bits) MASM_OPERAND(immediate(bits))

enum {
    FIXUP_JUMP = FIRST_BACK_END_FIXUP, // The detail is an ArmCondition.
    FIXUP_CALL,
    FIXUP_LABEL_ADDRESS, // The detail is the destination register.
};

enum { WORD_SIZE = 4 };

static inline bool arm_is_single(MasmOperand operand)
{
    return operand.kind == MASM_REGISTER && operand.base >= ARM_FIRST_SINGLE;
}

static inline VfpReg arm_low_half(FloatReg reg)
{
    return 2u * reg;
}

static inline VfpReg arm_high_half(FloatReg reg)
{
    return 2u * reg + 1;
}

// memory.c. None of these changes the flags, unless it is told that it may.

uint32_t arm_extend_constant(ArmAccess load, uint32_t constant);
void arm_move_constant(MacroAssembler *masm, ArmFlags flags, Reg to, uint32_t constant);
// Returns the same address without an index, and with a small offset unless `offset_fits`.
Address arm_rebase(MacroAssembler *masm, MasmOperand memory, bool offset_fits, Reg scratch);
void arm_access(MacroAssembler *masm, ArmAccess access, Reg reg, MasmOperand memory, Reg scratch);
void arm_vfp_access(MacroAssembler *masm, VfpAccess access, VfpReg reg, MasmOperand memory);
// Returns a core register that holds the operand, extended as the load would.
Reg arm_fetch(MacroAssembler *masm, ArmAccess load, MasmOperand operand, Reg scratch);

static inline Reg arm_fetch_word(MacroAssembler *masm, MasmOperand operand, Reg scratch)
{
    return arm_fetch(masm, ARM_LOAD | WIDTH_32, operand, scratch);
}

// integers.c

// Takes any right operand, by way of REG_SCRATCH if no instruction does.
void arm_data(MacroAssembler *masm, ArmOperation operation, ArmFlags flags, Reg to, Reg left,
    MasmOperand right);

static inline void arm_set_flags(
    MacroAssembler *masm, ArmOperation comparison, Reg left, MasmOperand right)
{
    arm_data(masm, comparison, ARM_SET_FLAGS, left, left, right);
}

// control_flow.c

ArmCondition arm_condition_for(Condition condition);
Jump arm_jump_if(MacroAssembler *masm, ArmCondition condition);
// Gives 1 or 0.
void arm_materialize(MacroAssembler *masm, ArmCondition condition, Reg to);
