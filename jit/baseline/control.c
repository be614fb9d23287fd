// Emitters for entering, leaving, looping and switching.
#include "jit/baseline/compiler.h"
#include "jit/prologue.h"
#include "runtime/execution/saved_frame.h"

EMITTER(enter)
{
    const Code *code = jit->code;
    baseline_slow_case(jit, SLOW_EXPECTED,
        prologue_check_stack(masm, (int32_t)code->register_count, code->keeps_arguments));
    jit->slow.rejoin = masm_label(masm);
    jit->slow.has_rejoin = true;
    prologue_place_parameters(masm, parameters_of(code));
}

EMITTER(loop)
{
    Jump to_first_iteration = baseline_enter_vector_loop(jit);
    baseline_slow_case(jit, SLOW_EXPECTED,
        masm_branch_pointer(masm, IF_ABOVE, REG_FRAME, VM_FIELD(register_limit)));
    masm_link_here(masm, to_first_iteration);
}

EMITTER(move)
{
    baseline_copy(jit, pc->a, pc->b);
}

EMITTER(debugger)
{
}

EMITTER(jump)
{
    jump_list_add(&jit->taken, masm_jump(masm));
    jit->is_reachable = false;
}

EMITTER(switch)
{
    JumpList no_case = { 0 };
    if (baseline_known(jit, pc->a) == KNOWN_INT32) {
        masm_sub32(masm, REG_T0, baseline_int32(jit, pc->a, VALUE_T1), immediate(pc->b));
    } else {
        ValueRegs value = baseline_value(jit, pc->a, VALUE_T1);
        masm_unbox_int32(masm, REG_T0, value);
        Jump is_int32 = masm_branch_if_int32(masm, value);
        jump_list_add(&no_case, masm_branch_if_not_number(masm, value));
        masm_unbox_double(masm, FLOAT_T0, value);
        jump_list_add(&no_case,
            masm_branch_convert_double_to_int32(masm, REG_T0, FLOAT_T0, NEGATIVE_ZERO_IS_ZERO));
        masm_link_here(masm, is_int32);
        masm_sub32(masm, REG_T0, REG_T0, immediate(pc->b));
    }
    jump_list_add(&no_case, masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_T0, immediate(pc->c)));
    JumpTable table = masm_jump_table(masm, REG_T0, (uint32_t)pc->c);
    for (int32_t index = 0; index < pc->c; index++)
        baseline_link(jit, jump_table_entry(table, (uint32_t)index),
            jit->code->tables->jump_tables[pc->d + index]);
    masm_link_list_here(masm, &no_case);
}

static void leave_frame(Baseline *jit, MacroAssembler *masm)
{
    masm_push_return_address(masm, FRAME_FIELD(return_address));
    masm_load_pointer(masm, REG_FRAME, FRAME_FIELD(caller));
    masm_return(masm);
    jit->is_reachable = false;
}

EMITTER(return )
{
    baseline_trace_return(jit);
    masm_move_value(masm, VALUE_RESULT, baseline_peek(jit, pc->a, VALUE_RESULT));
    leave_frame(jit, masm);
}

// An `await` is seldom skipped while another job is waiting. The verifier wants the exact answer.
EMITTER(skip_await)
{
    if (!(jit->profile & PROFILE_SKIPPED_JOB) && !jit->verifier)
        jump_list_add(&jit->taken,
            masm_branch_pointer(masm, IF_NOT_EQUAL, VM_FIELD(first_job), immediate(0)));
    baseline_call_slow_path(jit, SLOW_HARMLESS);
}

EMITTER(skip_yield)
{
    Reg generator = baseline_value(jit, pc->d, VALUE_T1).payload;
    jump_list_add(&jit->taken,
        masm_branch_pointer(masm, IF_EQUAL, FIELD(generator, Generator, sink), immediate(0)));
    baseline_call_slow_path(jit, SLOW_HARMLESS);
}

EMITTER(suspend)
{
    baseline_call_stub(jit, SLOW_EXPECTED);
    leave_frame(jit, masm);
}

EMITTER(throw)
{
    baseline_call_stub(jit, SLOW_EXPECTED);
    jit->is_reachable = false;
}
