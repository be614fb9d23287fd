// Executes what is particular to RISC-V: the reach of each form of jump, and 32-bit C arguments.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "tests/unit/assembler/trial.h"

typedef struct Reach {
    bool is_branch;
    int32_t limit; // The distance that a jump of this size just fails to go forward.
    unsigned size;
    unsigned next_size;
} Reach;

// Fills `bytes` with instructions that stop the test if they run.
static void emit_gap(MacroAssembler *masm, unsigned bytes)
{
    for (; bytes; bytes -= INSTRUCTION_ALIGNMENT)
        masm_breakpoint(masm);
}

// The code gives 1 if it jumped over the gap, and 2 if it did not. Returns the size of the jump.
static unsigned run_jump(bool is_branch, bool is_forward, unsigned gap)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    Label target = masm_label(&masm);
    if (!is_forward) {
        masm_move(&masm, REG_RESULT, immediate(1));
        masm_return(&masm);
        emit_gap(&masm, gap - masm_label(&masm).offset);
    }
    Label start = masm_label(&masm);
    Jump jump = is_branch ? masm_branch_pointer(&masm, IF_NOT_EQUAL, REG_ARGUMENT0, immediate(0))
                          : masm_jump(&masm);
    Label end = masm_label(&masm);
    masm_move(&masm, REG_RESULT, immediate(2));
    masm_return(&masm);
    if (is_forward) {
        emit_gap(&masm, gap - (masm_label(&masm).offset - end.offset));
        target = masm_label(&masm);
        masm_move(&masm, REG_RESULT, immediate(1));
        masm_return(&masm);
    }
    masm_link_to(&masm, jump, target);
    MachineCode code;
    unsigned size = 0;
    if (masm_finish(&masm, &code)) {
        intptr_t (*function)(intptr_t) = masm_label_address(&masm, start);
        CHECK_EQUAL(function(1), 1);
        CHECK_EQUAL(function(0), is_branch ? 2 : 1);
        size = masm_label_offset(&masm, end) - masm_label_offset(&masm, start);
    }
    masm_release(&masm);
    code_allocator_release(masm.allocator);
    return size;
}

TEST(masm_riscv64, each_form_of_jump_ends_at_its_reach)
{
    static const Reach reaches[] = {
        { true, 1 << 8, 2, 4 },
        { true, 1 << 12, 4, 8 },
        { true, 1 << 20, 8, 12 },
        { false, 1 << 11, 2, 4 },
        { false, 1 << 20, 4, 8 },
    };
    for (const Reach *reach = reaches; reach < reaches + COUNT_OF(reaches); reach++) {
        // The distance counts from the last instruction, which follows any opposite branch.
        unsigned last = MIN(reach->size, 4);
        unsigned forward = reach->limit - last - 2, backward = reach->limit - (reach->size - last);
        CHECK_EQUAL(run_jump(reach->is_branch, true, forward), reach->size);
        CHECK_EQUAL(run_jump(reach->is_branch, true, forward + 2), reach->next_size);
        CHECK_EQUAL(run_jump(reach->is_branch, false, backward), reach->size);
        CHECK_EQUAL(run_jump(reach->is_branch, false, backward + 2), reach->next_size);
    }
}

TEST(masm_riscv64, jump_tables_are_aligned)
{
    for (unsigned gap = 0; gap < 8; gap += INSTRUCTION_ALIGNMENT) {
        MacroAssembler masm;
        masm_init(&masm, &(CodeAllocator) { 0 });
        emit_gap(&masm, gap);
        masm_link_here(&masm, jump_table_entry(masm_jump_table(&masm, REG_T0, 1), 0));
        MachineCode code;
        CHECK(masm_finish(&masm, &code) && code.size % sizeof(int32_t) == 0);
        masm_release(&masm);
        code_allocator_release(masm.allocator);
    }
}

// The compiler compares whole registers here, trusting the caller to have extended both signs.
static bool are_both_minus_two(int32_t number, uint32_t same_bits)
{
    return number == -2 && same_bits == UINT32_MAX - 1;
}

TEST(masm_riscv64, clean_registers_suit_32_bit_parameters)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    masm_enter_from_c(&masm, 0);
    masm_move_value(&masm, VALUE_T2, immediate((int64_t)(VALUE_NUMBER_TAG | (UINT32_MAX - 1))));
    masm_unbox_int32(&masm, REG_T1, VALUE_T2);
    masm_shift_right_unsigned32(&masm, REG_T0, REG_T2, immediate(0));
    masm_set_arguments(&masm, (MasmOperand[]) { MASM_OPERAND(REG_T1), MASM_OPERAND(REG_T0) }, 2);
    masm_call_address(&masm, are_both_minus_two);
    masm_return_to_c(&masm, 0);
    MachineCode code;
    CHECK(masm_finish(&masm, &code) && ((bool (*)(void))code.start)());
    masm_release(&masm);
    code_allocator_release(masm.allocator);
}

#endif
