// Emits ToInt32.
#include "jit/optimizing/emitter/script_emitter.h"

static void truncate_slowly(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_move_double(masm, FLOAT_T0, path->number);
    masm_call_address(masm, ROUTINE(truncate_double));
    masm_move32(masm, path->reg, REG_T0);
    masm_jump_to(masm, path->rejoin);
}

static void truncate_double(Emitter *e, Reg result, FloatReg number)
{
    OutOfLinePath *path = add_out_of_line(
        e, truncate_slowly, masm_branch_truncate_double_to_int32(e->masm, result, number));
    path->reg = result;
    path->number = number;
}

EMIT(truncate)
{
    Node *input = node->inputs[0];
    if (input->form == FORM_DOUBLE) {
        FloatReg number = use_float(e, input);
        truncate_double(e, define_general(e), number);
        return;
    }
    ValueRegs value = { use_general(e, input) };
    Reg result = define_apart(e);
    masm_unbox_int32(masm, result, value);
    if (input->form != FORM_TAGGED)
        return;
    JumpList done = { masm_branch_if_int32(masm, value) };
    if (conversion_may_meet(node, ~TYPE_NUMBER)) {
        masm_unbox_boolean(masm, result, value);
        jump_list_add(&done, masm_branch_if_boolean(masm, value));
        deopt_by(e, masm_branch_if_not_number(masm, value));
    }
    masm_unbox_double(masm, FLOAT_T0, value);
    truncate_double(e, result, FLOAT_T0);
    masm_link_list_here(masm, &done);
}
