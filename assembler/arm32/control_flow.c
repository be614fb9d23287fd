// Jumps, calls and the C calling convention on ARMv7.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

ArmCondition arm_condition_for(Condition condition)
{
    static const uint8_t pairs[] = {
        [IF_EQUAL / 2] = ARM_EQ,
        [IF_LESS / 2] = ARM_LT,
        [IF_GREATER / 2] = ARM_GT,
        [IF_BELOW / 2] = ARM_LO,
        [IF_ABOVE / 2] = ARM_HI,
        [IF_ZERO / 2] = ARM_EQ,
        [IF_NEGATIVE / 2] = ARM_MI,
        [IF_OVERFLOW / 2] = ARM_VS,
    };
    return pairs[condition / 2] ^ (condition & 1);
}

Jump arm_jump_if(MacroAssembler *masm, ArmCondition condition)
{
    return masm_add_fixup(
        masm, FIXUP_JUMP, condition, ENCODER(branch_size)(condition, BRANCH_REACH));
}

void arm_materialize(MacroAssembler *masm, ArmCondition condition, Reg to)
{
    arm_move_constant(masm, ARM_KEEP_FLAGS, to, 0);
    EMIT(move_if, condition, to, 1);
}

Jump masm_jump(MacroAssembler *masm)
{
    return arm_jump_if(masm, ARM_ALWAYS);
}

Jump masm_call(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_CALL, 0, ARM_CALL_SIZE);
}

Jump masm_move_label_address(MacroAssembler *masm, Reg to)
{
    return masm_add_fixup(masm, FIXUP_LABEL_ADDRESS, to, 2 * ARM_WIDE_MOVE_SIZE);
}

void masm_indirect_jump(MacroAssembler *masm, MasmOperand place)
{
    EMIT(branch_to_register, false, arm_fetch_word(masm, place, REG_SCRATCH));
}

void masm_indirect_call(MacroAssembler *masm, MasmOperand place)
{
    EMIT(branch_to_register, true, arm_fetch_word(masm, place, REG_SCRATCH));
}

void masm_breakpoint(MacroAssembler *masm)
{
    EMIT(breakpoint);
}

void masm_pop_return_address(MacroAssembler *masm, Address to)
{
    masm_store_pointer(masm, to, (Reg)ARM_LR);
}

void masm_push_return_address(MacroAssembler *masm, Address from)
{
    masm_load_pointer(masm, ARM_LR, from);
}

void masm_return(MacroAssembler *masm)
{
    EMIT(branch_to_register, false, ARM_LR);
}

enum { ARGUMENT_REGISTER_COUNT = 4 };

static bool is_read_by_any(Reg reg, const MasmOperand *sources, unsigned set)
{
    for (; set; set &= set - 1) {
        if (masm_operand_uses(sources[__builtin_ctz(set)], reg))
            return true;
    }
    return false;
}

// Moves each source in the set to the register with its number.
static void move_at_once(MacroAssembler *masm, MasmOperand *sources, unsigned pending)
{
    while (pending) {
        unsigned before = pending;
        for (unsigned reg = 0; reg < ARGUMENT_REGISTER_COUNT; reg++) {
            unsigned others = pending & ~(1u << reg);
            if (others != pending && !is_read_by_any(reg, sources, others)) {
                masm_move(masm, reg, sources[reg]);
                pending = others;
            }
        }
        if (pending == before) {
            // Only cycles remain. Setting one source aside lets the whole of its cycle go.
            MasmOperand *source = &sources[__builtin_ctz(pending)];
            masm_move(masm, REG_SECOND_SCRATCH, *source);
            *source = MASM_OPERAND(REG_SECOND_SCRATCH);
        }
    }
}

// Arguments fill r0 to r3 and then the stack, a word at a time. A value starts at an even word.
void masm_set_arguments(MacroAssembler *masm, const MasmOperand *arguments, unsigned count)
{
    ASSERT(count <= MASM_MAX_ARGUMENTS);
    MasmOperand sources[ARGUMENT_REGISTER_COUNT];
    unsigned pending = 0, word = 0;
    for (const MasmOperand *argument = arguments; argument < arguments + count; argument++) {
        bool is_value = argument->kind == MASM_REGISTER && argument->index != REG_NONE;
        ASSERT(is_value || argument->index == REG_NONE);
        MasmOperand halves[] = { *argument, MASM_OPERAND(argument->index) };
        halves[0].index = REG_NONE;
        word += word & is_value;
        for (unsigned half = 0; half <= is_value; half++, word++) {
            if (word < ARGUMENT_REGISTER_COUNT) {
                sources[word] = halves[half];
                pending |= 1u << word;
                continue;
            }
            int32_t offset = (int32_t)(word - ARGUMENT_REGISTER_COUNT) * WORD_SIZE;
            ASSERT(offset < SKIPJACK_STACK_ARGUMENT_BYTES);
            masm_store32(masm, address_at(REG_STACK, offset), halves[half]);
        }
    }
    move_at_once(masm, sources, pending);
}

// r4 to r11, and r3 so that with the return address they keep the stack 8-byte aligned.
enum {
    SAVED_REGISTERS = (2 << ARM_R11) - (1 << ARM_R3),
    FIRST_SAVED_DOUBLE = 8,
    SAVED_DOUBLES = 8
};

static Immediate aligned_local_size(uint32_t local_bytes)
{
    return immediate(round_up(MAX(local_bytes, SKIPJACK_STACK_ARGUMENT_BYTES), 8));
}

void masm_enter_from_c(MacroAssembler *masm, uint32_t local_bytes)
{
    EMIT(push, SAVED_REGISTERS | 1 << ARM_LR);
    EMIT(vfp, vfp_stack(VFP_PUSH, arm_low_half(FIRST_SAVED_DOUBLE), SAVED_DOUBLES));
    masm_sub_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
}

void masm_return_to_c(MacroAssembler *masm, uint32_t local_bytes)
{
    masm_add_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    EMIT(vfp, vfp_stack(VFP_POP, arm_low_half(FIRST_SAVED_DOUBLE), SAVED_DOUBLES));
    EMIT(pop, SAVED_REGISTERS | 1 << ARM_PC);
}

#endif
