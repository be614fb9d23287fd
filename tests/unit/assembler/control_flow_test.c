// Executes the macro-assembler's jumps and calls, and checks linking.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "tests/unit/assembler/trial.h"

#include "assembler/disassembler.h"

#include <string.h>
#include <sys/mman.h>

typedef intptr_t (*Function)(intptr_t);

static Function finish(MacroAssembler *masm)
{
    MachineCode code;
    CHECK(masm_finish(masm, &code));
    return (Function)machine_code_entry(code);
}

static void release(MacroAssembler *masm)
{
    masm_release(masm);
    code_allocator_release(masm->allocator);
}

// Blocks of random size run in a shuffled order, so jumps span every distance in both directions.
static void check_shuffled_blocks(MacroAssembler *masm, uint64_t seed)
{
    enum { BLOCKS = 24 };
    unsigned order[BLOCKS] = { 0 };
    for (unsigned i = 1; i < BLOCKS; i++) {
        unsigned other = random_below(&seed, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    Label labels[BLOCKS];
    Jump exits[BLOCKS];
    masm_move32(masm, REG_T0, immediate(0));
    Jump previous = masm_jump(masm);
    for (unsigned i = 0; i < BLOCKS; i++) {
        labels[i] = i % 5 ? masm_label(masm) : masm_aligned_label(masm);
        masm_mul32(masm, REG_T0, REG_T0, immediate(31));
        if (i % 7 == 0)
            masm_aligned_label(masm);
        masm_add32(masm, REG_T0, REG_T0, immediate(i));
        exits[i] = i % 2 ? masm_jump(masm) : masm_branch32(masm, IF_EQUAL, REG_T0, REG_T0);
        for (unsigned padding = random_below(&seed, 16); padding; padding--)
            masm_breakpoint(masm);
    }
    uint32_t expected = 0;
    for (unsigned i = 0; i < BLOCKS; i++) {
        masm_link_to(masm, previous, labels[order[i]]);
        previous = exits[order[i]];
        expected = expected * 31 + order[i];
    }
    masm_link_here(masm, previous);
    masm_return(masm);
    CHECK_EQUAL((uint32_t)finish(masm)(0), expected);
    for (unsigned i = 0; i < BLOCKS; i += 5)
        CHECK_EQUAL((uintptr_t)masm_label_address(masm, labels[i]) % 16, SKIPJACK_CODE_ADDRESS_TAG);
}

TEST(masm_control_flow, jumps_survive_shortening)
{
    CodeAllocator allocator = { 0 };
    for (uint64_t seed = 0; seed < 500; seed++) {
        MacroAssembler masm;
        masm_init(&masm, &allocator);
        check_shuffled_blocks(&masm, seed);
        masm_release(&masm);
    }
    code_allocator_release(&allocator);
}

TEST(masm_control_flow, jump_table_and_lists)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    JumpList even = { 0 }, odd = { 0 };
    JumpTable table = masm_jump_table(&masm, REG_ARGUMENT0, 1000);
    for (int i = 0; i < 1000; i++) {
        masm_link_here(&masm, jump_table_entry(table, 999 - i));
        masm_move(&masm, REG_RESULT, immediate(i));
        jump_list_add(i % 2 ? &odd : &even, masm_jump(&masm));
    }
    masm_breakpoint(&masm);
    jump_list_add_list(&even, &odd);
    CHECK(jump_list_is_empty(&odd) && !jump_list_is_empty(&even));
    masm_link_list_here(&masm, &even);
    masm_return(&masm);
    Function function = finish(&masm);
    for (int i = 0; i < 1000; i++)
        CHECK_EQUAL(function(i), 999 - i);
    release(&masm);
}

static intptr_t triple(intptr_t number)
{
    return 3 * number;
}

TEST(masm_control_flow, callee_keeps_the_stack_pointer)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    Address return_slot = address_at(REG_FRAME, 0), function_slot = address_at(REG_FRAME, 8);
    masm_enter_from_c(&masm, 16);
    masm_move(&masm, REG_FRAME, REG_STACK);
    masm_store_pointer(&masm, function_slot, immediate_pointer(triple));
    Jump callee = masm_call(&masm);
    callee = jump_join(callee, masm_move_label_address(&masm, REG_T2));
    masm_call_through(&masm, REG_T2);
    Label after_call = masm_label(&masm);
    Jump returned_to = masm_move_label_address(&masm, REG_T2);
    masm_link_to(&masm, returned_to, after_call);
    Jump wrong = masm_branch_pointer(&masm, IF_NOT_EQUAL, REG_T2, return_slot);
    masm_return_to_c(&masm, 16);

    masm_link_here(&masm, callee);
    masm_pop_return_address(&masm, return_slot);
    wrong = jump_join(wrong, masm_branch_pointer(&masm, IF_NOT_EQUAL, REG_STACK, REG_FRAME));
    masm_call_through(&masm, function_slot);
    masm_move(&masm, REG_ARGUMENT0, REG_RESULT);
    masm_return_through(&masm, return_slot);

    masm_link_here(&masm, wrong);
    masm_move(&masm, REG_STACK, REG_FRAME);
    masm_move(&masm, REG_RESULT, immediate(-1));
    masm_return_to_c(&masm, 16);
    CHECK_EQUAL(finish(&masm)(5), 45);
    release(&masm);
}

// Some CPUs cannot name the stack pointer in most instructions, or add much to it in one.
TEST(masm_control_flow, the_stack_pointer_is_an_operand)
{
    static const int32_t sizes[] = { 32, 2048, 4096, 5008, 70000 };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        MacroAssembler masm;
        masm_init(&masm, &(CodeAllocator) { 0 });
        int32_t last = sizes[i] - (int32_t)sizeof(void *);
        masm_enter_from_c(&masm, (uint32_t)sizes[i]);
        masm_move(&masm, REG_T1, REG_ARGUMENT0);
        masm_store_pointer(&masm, address_at(REG_STACK, last), REG_STACK);
        masm_load_pointer(&masm, REG_T0, address_indexed(REG_STACK, REG_T1, TIMES_4, last - 12));
        Jump wrong = masm_branch_pointer(&masm, IF_NOT_EQUAL, REG_T0, REG_STACK);
        masm_lea(&masm, REG_T0, address_indexed(REG_STACK, REG_T1, TIMES_8, last));
        masm_sub_pointer(&masm, REG_RESULT, REG_T0, REG_STACK);
        masm_link_here(&masm, wrong);
        masm_return_to_c(&masm, (uint32_t)sizes[i]);
        CHECK_EQUAL(finish(&masm)(3), last + 24);
        release(&masm);
    }
}

static void check_transfers_to(const void *tripler)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    masm_link_to_address(
        &masm, masm_branch32(&masm, IF_LESS, REG_ARGUMENT0, immediate(0)), tripler);
    masm_enter_from_c(&masm, 0);
    masm_call_address(&masm, tripler);
    masm_return_to_c(&masm, 0);
    Label tail_call = masm_label(&masm);
    masm_jump_to_address(&masm, tripler);
    Function function = finish(&masm);
    CHECK_EQUAL(function(-2), -6);
    CHECK_EQUAL(function(4), 12);
    CHECK_EQUAL(((Function)masm_label_address(&masm, tail_call))(7), 21);
    release(&masm);
}

TEST(masm_control_flow, near_and_far_addresses)
{
    check_transfers_to(triple);

    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    masm_mul_pointer(&masm, REG_RESULT, REG_ARGUMENT0, immediate(3));
    masm_return(&masm);
    finish(&masm);
    uintptr_t distant
        = ((uintptr_t)triple + 8 * (uintptr_t)SKIPJACK_NEAR_CALL_REACH) & ~(uintptr_t)0xFFFF;
    MachineCode copy
        = { mmap((void *)distant, 64, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
              64 };
    REQUIRE(copy.start != MAP_FAILED);
    memcpy(copy.start, masm.linked_start, masm_label_offset(&masm, masm_label(&masm)));
    CHECK(code_allocator_end_write(masm.allocator, copy));
    check_transfers_to(machine_code_entry(copy));
    munmap(copy.start, copy.size);
    release(&masm);
}

static intptr_t mix(intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f)
{
    return a + 16 * (b + 16 * (c + 16 * (d + 16 * (e + 16 * f))));
}

TEST(masm_control_flow, arguments_move_as_if_at_once)
{
    const Reg regs[]
        = { REG_T1, REG_T2, allocatable_value_regs(0).payload, allocatable_value_regs(1).payload,
              allocatable_value_regs(2).payload, allocatable_value_regs(3).payload };
    CodeAllocator allocator = { 0 };
    for (uint64_t round = 0, seed = 1; round < 1000; round++) {
        MacroAssembler masm;
        masm_init(&masm, &allocator);
        masm_enter_from_c(&masm, 0);
        for (unsigned i = 0; i < COUNT_OF(regs); i++)
            masm_move(&masm, regs[i], immediate(i));
        MasmOperand arguments[6];
        intptr_t expected = 0;
        for (unsigned i = 0; i < 6; i++) {
            unsigned digit = random_below(&seed, COUNT_OF(regs) + 1);
            arguments[i] = digit < COUNT_OF(regs) ? MASM_OPERAND(regs[digit])
                                                  : MASM_OPERAND(immediate(digit));
            expected += digit << 4 * i;
        }
        masm_set_arguments(&masm, arguments, 6);
        masm_call_address(&masm, mix);
        masm_return_to_c(&masm, 0);
        CHECK_EQUAL(finish(&masm)(0), expected);
        masm_release(&masm);
    }
    code_allocator_release(&allocator);
}

static uint64_t mix_values(uintptr_t a, uint64_t b, uint64_t c, uintptr_t d, uint64_t e, uint64_t f)
{
    return a + 3 * (b + 5 * (c + 7 * (d + 11 * (e + 13 * f))));
}

// On a 32-bit CPU, these skip a register, spill to the stack, and need padding there.
TEST(masm_control_flow, values_and_words_as_arguments)
{
    const ValueRegs values[] = { VALUE_T0, VALUE_T1, VALUE_T2, allocatable_value_regs(0) };
    CodeAllocator allocator = { 0 };
    for (uint64_t round = 0, seed = 1; round < 300; round++) {
        MacroAssembler masm;
        masm_init(&masm, &allocator);
        masm_enter_from_c(&masm, 0);
        uint64_t contents[COUNT_OF(values)], passed[6];
        for (unsigned i = 0; i < COUNT_OF(values); i++)
            masm_move_value(&masm, values[i], immediate(contents[i] = random_bits(&seed)));
        MasmOperand arguments[6];
        for (unsigned i = 0; i < 6; i++) {
            unsigned source = random_below(&seed, COUNT_OF(values));
            arguments[i]
                = i % 3 ? MASM_VALUE_OPERAND(values[source]) : MASM_OPERAND(values[source].payload);
            passed[i] = contents[source];
        }
        masm_set_arguments(&masm, arguments, 6);
        masm_call_address(&masm, mix_values);
        masm_return_to_c(&masm, 0);
        CHECK_EQUAL(((uint64_t(*)(void))(void *)finish(&masm))(),
            mix_values(passed[0], passed[1], passed[2], passed[3], passed[4], passed[5]));
        masm_release(&masm);
    }
    code_allocator_release(&allocator);
}

TEST(masm_control_flow, failure_is_sticky)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    JumpList list = { 0 };
    jump_list_add(&list, masm_jump(&masm));
    masm_fail(&masm);
    for (int i = 0; i < 1000; i++) {
        masm_store_pointer(&masm, address_at(REG_VM, i * 1000), immediate(INT64_MAX - i));
        jump_list_add(&list, masm_branch_double(&masm, IF_DOUBLE_EQUAL, FLOAT_T0, FLOAT_T1));
        jump_list_add(&list, jump_table_entry(masm_jump_table(&masm, REG_T0, 3), 2));
    }
    masm_link_list_here(&masm, &list);
    MachineCode code;
    CHECK(!masm_finish(&masm, &code));
    CHECK(!code.start && !masm.allocator->mapped_bytes);
    release(&masm);
}

#if SKIPJACK_TARGET_ARM32

__attribute__((target("arm"))) static intptr_t triple_in_a32(intptr_t number)
{
    return 3 * number;
}

__attribute__((target("thumb"))) static intptr_t triple_in_thumb(intptr_t number)
{
    return 3 * number;
}

TEST(masm_control_flow, arm32_reaches_both_instruction_sets)
{
    CHECK_EQUAL((uintptr_t)triple_in_a32 & 1, 0);
    CHECK_EQUAL((uintptr_t)triple_in_thumb & 1, 1);
    check_transfers_to(triple_in_a32);
    check_transfers_to(triple_in_thumb);
}

// Branches forward over the gap and back again, on either side of the reach of each Thumb-2 form.
TEST(masm_control_flow, arm32_branches_span_each_reach)
{
    static const unsigned reaches[] = { 1 << 8, 1 << 11, 1 << 20 };
    for (unsigned i = 0; i < 12 * COUNT_OF(reaches); i++) {
        MacroAssembler masm;
        masm_init(&masm, &(CodeAllocator) { 0 });
        Jump forward = masm_branch32(&masm, IF_EQUAL, REG_ARGUMENT0, immediate(1));
        Label top = masm_label(&masm);
        masm_return(&masm);
        while (code_buffer_size(&masm.buffer) < reaches[i / 12] - 10 + 2 * (i % 12))
            masm_breakpoint(&masm);
        masm_link_here(&masm, forward);
        masm_link_to(&masm, masm_branch_add32(&masm, IF_NOT_ZERO, REG_T0, REG_T0, REG_T0), top);
        masm_breakpoint(&masm);
        CHECK_EQUAL(finish(&masm)(1), 2);
        release(&masm);
    }
}

#endif

#if SKIPJACK_TARGET_X86_64

static void append_mnemonic(void *listing, const void *address, size_t size, const char *text)
{
    strcat(strncat(listing, text, strcspn(text, " ")), ";");
}

TEST(masm_control_flow, x86_64_short_jumps_end_at_a_signed_byte)
{
    for (unsigned gap = 120; gap < 136; gap++) {
        MacroAssembler masm;
        masm_init(&masm, &(CodeAllocator) { 0 });
        Jump forward = masm_jump(&masm);
        Label top = masm_label(&masm);
        for (unsigned i = 0; i < gap; i++)
            masm_breakpoint(&masm);
        Label bottom = masm_label(&masm);
        masm_link_to(&masm, forward, bottom);
        masm_jump_to(&masm, top);
        MachineCode code;
        REQUIRE(masm_finish(&masm, &code));
        CHECK_EQUAL(masm_label_offset(&masm, top), gap <= 127 ? 2 : 5);
        CHECK_EQUAL(code.size - masm_label_offset(&masm, bottom), gap + 2 <= 128 ? 2 : 5);
        release(&masm);
    }
}

TEST(masm_control_flow, x86_64_uses_the_short_forms)
{
    MacroAssembler masm;
    masm_init(&masm, &(CodeAllocator) { 0 });
    Label top = masm_label(&masm);
    Jump slow = masm_branch_if_not_int32(&masm, VALUE_T0);
    masm_call_address(&masm, triple);
    masm_jump_to(&masm, top);
    masm_link_here(&masm, slow);
    masm_breakpoint(&masm);
    MachineCode code;
    REQUIRE(masm_finish(&masm, &code));
    CHECK_EQUAL(code.size, 3 + 2 + 5 + 2 + 1);
    char listing[256] = "";
    Disassembler *disassembler = disassembler_open();
    CHECK(disassembler);
    disassemble(disassembler, code.start, code.size, append_mnemonic, listing);
    disassembler_close(disassembler);
    CHECK_STRING(listing, "cmp;jb;call;jmp;int3;");
    release(&masm);
}

#endif

#endif
