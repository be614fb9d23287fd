// Checks the stack, and puts a function's parameters in place.
#include "jit/prologue.h"

#include "runtime/execution/frame.h"
#include "runtime/vm.h"

#define FRAME_FIELD(member) address_at(REG_FRAME, offsetof(Frame, member))

static Address frame_address(int32_t index)
{
    return address_at(REG_FRAME, index * (int32_t)sizeof(Value));
}

Jump prologue_check_stack(MacroAssembler *masm, int32_t register_count, bool will_move)
{
    Address end = frame_address(register_count);
    if (will_move) {
        masm_load32(masm, REG_T0, FRAME_FIELD(count));
        masm_lea(masm, REG_T0,
            address_indexed(REG_FRAME, REG_T0, TIMES_8, end.offset + (int32_t)sizeof(Frame)));
    } else {
        masm_lea(masm, REG_T0, end);
    }
    return masm_branch_pointer(
        masm, IF_ABOVE, REG_T0, address_at(REG_VM, offsetof(Vm, register_limit)));
}

Jump prologue_compare_count(MacroAssembler *masm, Condition condition, uint32_t count)
{
    return masm_branch32(masm, condition, FRAME_FIELD(count), immediate(count));
}

void prologue_fill_parameters(MacroAssembler *masm, uint32_t count)
{
    masm_load32(masm, REG_T0, FRAME_FIELD(count));
    Label next = masm_label(masm);
    masm_store_value(masm, address_indexed(REG_FRAME, REG_T0, TIMES_8, offsetof(Frame, values)),
        immediate(VALUE_BITS_UNDEFINED));
    masm_add32(masm, REG_T0, REG_T0, immediate(1));
    masm_link_to(masm, masm_branch32(masm, IF_BELOW, REG_T0, immediate(count)), next);
}

// As frame_move_above_arguments does.
static void move_above_arguments(MacroAssembler *masm, uint32_t parameter_count)
{
    masm_load32(masm, REG_T1, FRAME_FIELD(count));
    masm_lea(masm, REG_T2, address_indexed(REG_FRAME, REG_T1, TIMES_8, sizeof(Frame)));
    for (int32_t index = 0; index < FRAME_FIRST_ARGUMENT + (int32_t)parameter_count; index++) {
        Address moved = address_at(REG_T2, frame_address(index).offset);
        if (index == FRAME_COUNT_AND_SITE) {
            masm_store32(masm, moved, REG_T1);
            continue;
        }
        masm_load_value(masm, VALUE_T0, frame_address(index));
        if (index >= FRAME_FIRST_ARGUMENT) {
            Jump was_passed
                = masm_branch32(masm, IF_ABOVE, REG_T1, immediate(index - FRAME_FIRST_ARGUMENT));
            masm_move_value(masm, VALUE_T0, immediate(VALUE_BITS_UNDEFINED));
            masm_link_here(masm, was_passed);
        }
        masm_store_value(masm, moved, VALUE_T0);
    }
    masm_move(masm, REG_FRAME, REG_T2);
}

void prologue_place_parameters(MacroAssembler *masm, Parameters parameters)
{
    if (parameters.keeps_arguments) {
        move_above_arguments(masm, parameters.count);
    } else if (parameters.count) {
        Jump complete = prologue_compare_count(masm, IF_ABOVE_OR_EQUAL, parameters.count);
        prologue_fill_parameters(masm, parameters.count);
        masm_link_here(masm, complete);
    }
}
