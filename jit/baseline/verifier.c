// Emits code that stops the process if the register cache is wrong about the frame.
#include "jit/baseline/compiler.h"

static void check_fact(MacroAssembler *masm, const Fact *fact, JumpList *wrong)
{
    static const MasmValueTest tests[KNOWN_CELL] = {
        [KNOWN_BOOLEAN] = MASM_IS_BOOLEAN,
        [KNOWN_NUMBER] = MASM_IS_NUMBER,
        [KNOWN_INT32] = MASM_IS_INT32,
        [KNOWN_DOUBLE] = MASM_IS_DOUBLE,
    };
    masm_load_value(masm, VALUE_T1, frame_address(fact->owner));
    jump_list_add(wrong,
        MASM_BRANCH_ON_TYPE(
            masm, fact->known < KNOWN_CELL ? tests[fact->known] : MASM_IS_CELL, false, VALUE_T1));
    if (fact->known == KNOWN_OBJECT)
        jump_list_add(
            wrong, baseline_branch_on_cell_type(masm, IF_BELOW, REG_T1, CELL_FIRST_OBJECT));
    if (fact->known >= KNOWN_CELL_TYPE)
        jump_list_add(wrong,
            baseline_branch_on_cell_type(
                masm, IF_NOT_EQUAL, REG_T1, fact->known - KNOWN_CELL_TYPE));
    if (fact->structure)
        jump_list_add(wrong,
            masm_branch_pointer(masm, IF_NOT_EQUAL, FIELD(REG_T1, Cell, structure),
                immediate_pointer(fact->structure)));
}

static void check_mirrors(MacroAssembler *masm, const Mirrors *mirrors, JumpList *wrong)
{
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        if (!mirrors->values[index])
            continue;
        ValueRegs value = allocatable_value_regs(index);
        if (mirrors->is_unboxed[index]) {
            masm_box_int32(masm, VALUE_T1, value.payload);
            value = VALUE_T1;
        }
        jump_list_add(wrong,
            masm_branch_value(masm, IF_NOT_EQUAL, frame_address(mirrors->values[index]), value));
    }
    for (unsigned index = 0; index < ALLOCATABLE_FLOAT_COUNT; index++) {
        if (!mirrors->floats[index])
            continue;
        masm_load_value(masm, VALUE_T1, frame_address(mirrors->floats[index]));
        jump_list_add(wrong, baseline_unbox_number(masm, FLOAT_T0, VALUE_T1, KNOWN_NOTHING));
        jump_list_add(wrong,
            masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL, FLOAT_T0, allocatable_float_reg(index)));
    }
}

void baseline_verify(Baseline *jit)
{
    MacroAssembler *masm = &jit->masm;
    JumpList wrong = { 0 };
    check_mirrors(masm, &jit->registers.mirrors, &wrong);
    for (int index = 0; index < FACT_COUNT; index++) {
        if (jit->registers.facts[index].owner)
            check_fact(masm, &jit->registers.facts[index], &wrong);
    }
    if (jump_list_is_empty(&wrong))
        return;
    Jump right = masm_jump(masm);
    masm_link_list_here(masm, &wrong);
    masm_breakpoint(masm);
    masm_link_here(masm, right);
}
