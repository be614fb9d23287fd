// Emitters that step through arrays and keys without iterator objects.
#include "jit/baseline/compiler.h"
#include "runtime/execution/iteration_profile.h"
#include "runtime/objects/array.h"
#include "runtime/operations/for_in.h"

// These work on a record in the frame, so nothing may be assumed about its registers.
static void forget_record(Baseline *jit, int32_t record, int32_t length)
{
    registers_forget(&jit->registers, record, record + length - 1);
}

static void require_untouched_array_iteration(Baseline *jit, MacroAssembler *masm)
{
    masm_move(masm, REG_T0, immediate_pointer(&jit->code->realm->array_iteration));
    baseline_slow_case(jit, SLOW_EXPECTED,
        masm_branch8(
            masm, IF_NOT_EQUAL, FIELD(REG_T0, ValidityCell, state), immediate(VALIDITY_HOLDS)));
}

static void finish_record(MacroAssembler *masm, int32_t record)
{
    masm_store_value(masm, frame_address(record), CONSTANT(VALUE_UNDEFINED));
    masm_store_value(masm, frame_address(record + 1), CONSTANT(VALUE_UNDEFINED));
}

EMITTER(iterator_open)
{
    jit->may_deopt = false;
    ValueRegs array = baseline_value(jit, pc->b, VALUE_T1);
    baseline_cell(jit, pc->b, VALUE_T1);
    baseline_guard(jit,
        masm_branch_pointer(masm, IF_NOT_EQUAL, FIELD(array.payload, Cell, structure),
            immediate_pointer(jit->code->realm->array_structure)));
    baseline_guard(jit, baseline_branch_if_ancestors_have_elements(masm));
    require_untouched_array_iteration(jit, masm);
    masm_store_value(masm, frame_address(pc->a), array);
    masm_store_value(masm, frame_address(pc->a + 1), CONSTANT(value_from_int32(0)));
    forget_record(jit, pc->a, 2);
}

EMITTER(iterator_close)
{
    Jump is_finished
        = masm_branch_value(masm, IF_EQUAL, frame_address(pc->a), CONSTANT(VALUE_UNDEFINED));
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_if_not_int32(masm, frame_address(pc->a + 1)));
    masm_load_pointer(masm, REG_T1, frame_address(pc->a));
    baseline_slow_case(
        jit, SLOW_EXPECTED, baseline_branch_on_cell_type(masm, IF_EQUAL, REG_T1, CELL_STRING));
    require_untouched_array_iteration(jit, masm);
    finish_record(masm, pc->a);
    masm_link_here(masm, is_finished);
    forget_record(jit, pc->a, 2);
}

// Both kinds of record end with an int32 position, which is in T0.
static void finish_step(Baseline *jit, int32_t length, ValueRegs item, Known known)
{
    masm_add32(&jit->masm, REG_T0, REG_T0, immediate(1));
    masm_box_int32(&jit->masm, VALUE_T0, REG_T0);
    masm_store_value(&jit->masm, frame_address(jit->pc->b + length - 1), VALUE_T0);
    forget_record(jit, jit->pc->b, length);
    baseline_set(jit, jit->pc->c, item, known);
}

EMITTER(jump_unless_closure)
{
    jump_list_add(&jit->taken, masm_branch_if_not_cell(masm, frame_address(pc->b)));
    masm_load_pointer(masm, REG_T0, frame_address(pc->b));
    masm_load_pointer(masm, REG_T0, FIELD(REG_T0, Cell, structure));
    jump_list_add(&jit->taken,
        masm_branch_pointer(masm, IF_NOT_EQUAL, FIELD(REG_T0, Structure, object_class),
            immediate_pointer(&closure_class)));
    if (!(jit->profile & SAW_CLOSURE))
        baseline_slow_case(jit, SLOW_UNFORESEEN, masm_jump(masm));
}

EMITTER(iterator_next)
{
    ValueRegs item = baseline_new_value(jit);
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_if_not_int32(masm, frame_address(pc->b + 1)));
    masm_load_pointer(masm, REG_T1, frame_address(pc->b));
    baseline_slow_case(
        jit, SLOW_EXPECTED, baseline_branch_on_cell_type(masm, IF_NOT_EQUAL, REG_T1, CELL_ARRAY));
    masm_load32(masm, REG_T0, frame_address(pc->b + 1));
    Jump has_more = masm_branch32(masm, IF_BELOW, REG_T0, FIELD(REG_T1, Array, elements.length));
    finish_record(masm, pc->b);
    jump_list_add(&jit->taken, masm_jump(masm));

    masm_link_here(masm, has_more);
    baseline_slow_case(jit, SLOW_EXPECTED,
        masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_T0, FIELD(REG_T1, Array, elements.capacity)));
    masm_load_pointer(masm, REG_T1, FIELD(REG_T1, Array, elements.values));
    masm_load_value(masm, item, address_indexed(REG_T1, REG_T0, TIMES_8, 0));
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, item));
    finish_step(jit, 2, item, KNOWN_NOTHING);
}

EMITTER(for_in_next)
{
    ValueRegs key = baseline_new_value(jit);
    masm_load_pointer(masm, REG_T2, frame_address(pc->b));
    masm_load_pointer(masm, REG_T1, frame_address(pc->b + 1));
    masm_load32(masm, REG_T0, frame_address(pc->b + 2));
    jump_list_add(&jit->taken,
        masm_branch32(masm, IF_ABOVE_OR_EQUAL, REG_T0, FIELD(REG_T1, KeyEnumerator, count)));
    masm_load_pointer(masm, REG_T2, FIELD(REG_T2, Cell, structure));
    baseline_slow_case(jit, SLOW_EXPECTED,
        masm_branch_pointer(
            masm, IF_NOT_EQUAL, REG_T2, FIELD(REG_T1, KeyEnumerator, unchanged_structure)));
    masm_load_value(
        masm, key, address_indexed(REG_T1, REG_T0, TIMES_8, offsetof(KeyEnumerator, keys)));
    finish_step(jit, 3, key, KNOWN_TYPE(CELL_STRING));
}
