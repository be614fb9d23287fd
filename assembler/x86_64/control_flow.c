// Jumps, calls and the C calling convention on x86-64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

X86Condition x86_condition_for(Condition condition)
{
    static const uint8_t pairs[] = {
        [IF_EQUAL / 2] = X86_IF_E,
        [IF_LESS / 2] = X86_IF_L,
        [IF_GREATER / 2] = X86_IF_G,
        [IF_BELOW / 2] = X86_IF_B,
        [IF_ABOVE / 2] = X86_IF_A,
        [IF_ZERO / 2] = X86_IF_E,
        [IF_NEGATIVE / 2] = X86_IF_S,
        [IF_OVERFLOW / 2] = X86_IF_O,
    };
    // The CPU, too, numbers each condition next to its opposite.
    return pairs[condition / 2] ^ (condition & 1);
}

Jump x86_jump_if(MacroAssembler *masm, X86Condition condition)
{
    return masm_add_fixup(masm, FIXUP_JUMP, condition, X86_NEAR_BRANCH_SIZE);
}

const Fixup longest_jump = { .kind = FIXUP_JUMP, .detail = X86_ALWAYS, .size = X86_NEAR_JUMP_SIZE };

Jump masm_jump(MacroAssembler *masm)
{
    return masm_add_fixup(masm, longest_jump.kind, longest_jump.detail, longest_jump.size);
}

Jump masm_call(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_CALL, 0, X86_NEAR_CALL_SIZE);
}

Jump masm_move_label_address(MacroAssembler *masm, Reg to)
{
    return masm_add_fixup(masm, FIXUP_LABEL_ADDRESS, to, X86_RELATIVE_LEA_SIZE);
}

void masm_indirect_jump(MacroAssembler *masm, MasmOperand place)
{
    x86_transfer(&masm->buffer, X86_JMP, place);
}

void masm_indirect_call(MacroAssembler *masm, MasmOperand place)
{
    x86_transfer(&masm->buffer, X86_CALL, place);
}

void masm_breakpoint(MacroAssembler *masm)
{
    x86_plain(&masm->buffer, X86_INT3);
}

void masm_pop_return_address(MacroAssembler *masm, Address to)
{
    x86_pop(&masm->buffer, MASM_OPERAND(to));
}

void masm_push_return_address(MacroAssembler *masm, Address from)
{
    x86_push(&masm->buffer, MASM_OPERAND(from));
}

void masm_return(MacroAssembler *masm)
{
    x86_plain(&masm->buffer, X86_RET);
}

static const Reg callee_saved[] = { X86_RBP, X86_RBX, X86_R12, X86_R13, X86_R14, X86_R15 };

// The return address and six registers leave the stack one word short of 16-byte alignment.
static Immediate aligned_local_size(uint32_t local_bytes)
{
    return immediate((int64_t)(round_up(local_bytes, 16) + sizeof(void *)));
}

void masm_enter_from_c(MacroAssembler *masm, uint32_t local_bytes)
{
    for (size_t i = 0; i < COUNT_OF(callee_saved); i++)
        x86_push(&masm->buffer, MASM_OPERAND(callee_saved[i]));
    masm_sub_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    masm_set_tag_registers(masm);
}

void masm_return_to_c(MacroAssembler *masm, uint32_t local_bytes)
{
    masm_add_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    for (size_t i = COUNT_OF(callee_saved); i--;)
        x86_pop(&masm->buffer, MASM_OPERAND(callee_saved[i]));
    masm_return(masm);
}

#endif
