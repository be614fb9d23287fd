// Emitters for conversions and checks that leave the common values as they are.
#include "jit/baseline/compiler.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/operators.h"

static void pass_through(Baseline *jit, int32_t operand, Known after_slow_path)
{
    if (!jit->slow.kind) {
        baseline_copy(jit, jit->pc->a, operand);
        return;
    }
    ValueRegs result = baseline_new_value(jit);
    masm_move_value(&jit->masm, result, baseline_peek(jit, operand, result));
    baseline_set(jit, jit->pc->a, result, after_slow_path);
}

EMITTER(to_number)
{
    if (!known_is_number(baseline_known(jit, pc->b))) {
        if (!baseline_accept_profile(jit, PROFILE_INT32 | PROFILE_DOUBLE))
            return;
        if (jit->profile == PROFILE_INT32) {
            baseline_int32(jit, pc->b, VALUE_T0);
        } else {
            baseline_guard(
                jit, masm_branch_if_not_number(masm, baseline_value(jit, pc->b, VALUE_T0)));
            baseline_learn(jit, pc->b, KNOWN_NUMBER, NULL);
        }
    }
    pass_through(jit, pc->b, KNOWN_NOTHING);
}

EMITTER(to_string)
{
    jit->may_deopt = false;
    baseline_cell_of_type(jit, pc->b, CELL_STRING, VALUE_T1);
    pass_through(jit, pc->b, KNOWN_TYPE(CELL_STRING));
}

EMITTER(to_key)
{
    jit->may_deopt &= jit->profile == PROFILE_INT32;
    baseline_int32(jit, pc->b, VALUE_T0);
    baseline_cell(jit, pc->c, VALUE_T1);
    pass_through(jit, pc->b, KNOWN_NOTHING);
}

EMITTER(typeof)
{
    ValueRegs value = baseline_value(jit, pc->b, VALUE_T1);
    CALL_HELPER(operator_typeof, MASM_VALUE_OPERAND(value));
    ValueRegs result = baseline_new_value(jit);
    masm_box_cell(masm, result, REG_RESULT);
    baseline_set(jit, pc->a, result, KNOWN_TYPE(CELL_STRING));
}

EMITTER(call_runtime)
{
    if (pc->b == RUNTIME_to_object) {
        Reg cell = baseline_cell(jit, pc->c, VALUE_T1);
        baseline_guard(jit, baseline_branch_on_cell_type(masm, IF_BELOW, cell, CELL_FIRST_OBJECT));
        pass_through(jit, pc->c, KNOWN_OBJECT);
    } else if (pc->b == RUNTIME_to_length) {
        Reg length = baseline_int32(jit, pc->c, VALUE_T1);
        baseline_guard(jit, masm_branch_test32(masm, IF_NEGATIVE, length, immediate(-1)));
        pass_through(jit, pc->c, KNOWN_NUMBER);
    } else if (pc->b == RUNTIME_require_coercible) {
        baseline_guard(jit, masm_branch_if_nullish(masm, baseline_value(jit, pc->c, VALUE_T1)));
        masm_store_value(masm, frame_address(pc->a), CONSTANT(VALUE_UNDEFINED));
        registers_forget(&jit->registers, pc->a, pc->a);
    } else {
        baseline_call_slow_path(jit, SLOW_EXPECTED);
    }
}
