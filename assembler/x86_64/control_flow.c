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

Jump masm_jump(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_JUMP, X86_ALWAYS, X86_NEAR_JUMP_SIZE);
}

Jump masm_call(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_CALL, 0, X86_NEAR_CALL_SIZE);
}

Jump masm_move_label_address(MacroAssembler *masm, Reg to)
{
    return masm_add_fixup(masm, FIXUP_LABEL_ADDRESS, to, X86_RELATIVE_LEA_SIZE);
}

Label masm_aligned_label(MacroAssembler *masm)
{
    masm_link_here(masm, masm_add_fixup(masm, FIXUP_ALIGNMENT, 0, LOOP_ALIGNMENT - 1));
    return masm_label(masm);
}

// The table follows the jump, and holds each target's distance from the table's start.
JumpTable masm_jump_table(MacroAssembler *masm, Reg index, uint32_t count)
{
    ASSERT(count);
    Jump table_address = masm_move_label_address(masm, REG_SCRATCH);
    masm_sign_extend32(masm, index, address_indexed(REG_SCRATCH, index, TIMES_4, 0));
    masm_add_pointer(masm, index, index, REG_SCRATCH);
    masm_jump_through(masm, index);
    // Stops the CPU from decoding the table while it waits for the target.
    masm_breakpoint(masm);
    masm_link_here(masm, table_address);
    Jump entries = masm_add_fixup(masm, FIXUP_TABLE_ENTRY, true, sizeof(int32_t));
    for (uint32_t i = 1; i < count && !masm_has_failed(masm); i++)
        entries.last = masm_add_fixup(masm, FIXUP_TABLE_ENTRY, false, sizeof(int32_t)).last;
    return masm_has_failed(masm) ? (JumpTable) { 0 } : (JumpTable) { entries };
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

static bool is_read_by_any(Reg reg, const MasmOperand *sources, unsigned set)
{
    for (; set; set &= set - 1) {
        if (masm_operand_uses(sources[__builtin_ctz(set)], reg))
            return true;
    }
    return false;
}

void masm_set_arguments(MacroAssembler *masm, const MasmOperand *arguments, unsigned count)
{
    static const Reg registers[MASM_MAX_ARGUMENTS]
        = { REG_ARGUMENT0, REG_ARGUMENT1, REG_ARGUMENT2, REG_ARGUMENT3, X86_R8, X86_R9 };
    ASSERT(count <= MASM_MAX_ARGUMENTS);
    MasmOperand sources[MASM_MAX_ARGUMENTS];
    for (unsigned i = 0; i < count; i++) {
        ASSERT(arguments[i].index == REG_NONE);
        sources[i] = arguments[i];
    }
    for (unsigned pending = (1u << count) - 1; pending;) {
        unsigned before = pending;
        for (unsigned i = 0; i < count; i++) {
            unsigned others = pending & ~(1u << i);
            if (others != pending && !is_read_by_any(registers[i], sources, others)) {
                masm_move(masm, registers[i], sources[i]);
                pending = others;
            }
        }
        if (pending == before) {
            // Only cycles remain. Setting one source aside lets the whole of its cycle go.
            MasmOperand *source = &sources[__builtin_ctz(pending)];
            masm_move(masm, REG_SCRATCH, *source);
            *source = SCRATCH;
        }
    }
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
    masm_move(masm, REG_NUMBER_TAG, immediate((int64_t)VALUE_NUMBER_TAG));
    masm_add_pointer(
        masm, REG_NOT_CELL_MASK, REG_NUMBER_TAG, immediate(VALUE_NOT_CELL_MASK - VALUE_NUMBER_TAG));
}

void masm_return_to_c(MacroAssembler *masm, uint32_t local_bytes)
{
    masm_add_pointer(masm, REG_STACK, REG_STACK, aligned_local_size(local_bytes));
    for (size_t i = COUNT_OF(callee_saved); i--;)
        x86_pop(&masm->buffer, MASM_OPERAND(callee_saved[i]));
    masm_return(masm);
}

#endif
