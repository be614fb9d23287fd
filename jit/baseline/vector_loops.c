// Emits the way into a loop that has a vector form.
#include "jit/baseline/compiler.h"
#include "jit/stencils/vector_loop.h"

// A register that the test reads may not be set yet. It can then only mislead this heuristic.
static MasmOperand bound_operand(
    Baseline *jit, int32_t operand, ValueRegs scratch, JumpList *unknown)
{
    Value constant = baseline_constant(jit, operand);
    if (value_is_int32(constant))
        return MASM_OPERAND(immediate(value_as_int32(constant)));
    if (!constant && !unknown)
        return MASM_OPERAND(frame_address(operand));
    masm_move_value(&jit->masm, scratch, baseline_peek(jit, operand, scratch));
    if (unknown)
        jump_list_add(unknown, masm_branch_if_not_int32(&jit->masm, scratch));
    return MASM_OPERAND(scratch.payload);
}

static Jump branch_if_short(Baseline *jit, const VectorLoop *loop)
{
    MacroAssembler *masm = &jit->masm;
    JumpList not_integers = { 0 }, *unknown = loop->saw_only_int32 ? NULL : &not_integers;
    masm_move32(masm, REG_T0, bound_operand(jit, loop->to, VALUE_T1, unknown));
    masm_sub32(masm, REG_T0, REG_T0, bound_operand(jit, loop->from, VALUE_T1, unknown));
    Jump is_short = masm_branch32(masm, IF_BELOW, REG_T0, immediate(loop->min_distance));
    masm_link_list_here(masm, &not_integers);
    return is_short;
}

Jump baseline_enter_vector_loop(Baseline *jit)
{
    MacroAssembler *masm = &jit->masm;
    JumpList to_body = { 0 };
    VectorLoop *loop = vector_loop_find(jit->vm, jit->code, jit->pc, NULL);
    if (!loop)
        return to_body.jumps;
    jit->slow.rejoin = masm_label(masm);
    jit->slow.has_rejoin = true;
    if (loop->min_distance)
        jump_list_add(&to_body, branch_if_short(jit, loop));
    CALL_HELPER(vector_loop_run, MASM_OPERAND(REG_VM), MASM_OPERAND(REG_FRAME),
        MASM_OPERAND(immediate_pointer(loop)));
    jump_list_add(&to_body, masm_jump(masm));

    jit->blocks[code_offset_of(jit->code, jit->pc)]->back_edge_label = masm_aligned_label(masm);
    baseline_count_entry_point(jit, jit->pc);
    verifier_emit_step(jit);
    return to_body.jumps;
}
