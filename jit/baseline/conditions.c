// Emitters for comparisons and tests, whether they jump or produce a boolean.
#include "jit/baseline/compiler.h"
#include "runtime/builtin_hooks.h"
#include "runtime/strings/flat.h"

// The outcomes of one condition. Falling through its code means "not taken".
typedef struct Outcomes {
    Baseline *jit;
    JumpList taken, skipped;
    bool is_negated;
    ValueRegs result; // Unless the instruction is a jump.
} Outcomes;

static Outcomes begin(Baseline *jit)
{
    Outcomes outcomes = { .jit = jit, .is_negated = jit->pc->flags & FLAG_NEGATED };
    if (!instruction_is_jump(jit->pc))
        outcomes.result = baseline_new_value(jit);
    return outcomes;
}

static void decide(Outcomes *outcomes, bool truth, Jump jump)
{
    jump_list_add(truth != outcomes->is_negated ? &outcomes->taken : &outcomes->skipped, jump);
}

static void decide_always(Outcomes *outcomes, bool truth)
{
    decide(outcomes, truth, masm_jump(&outcomes->jit->masm));
}

// For a condition's last test, which jumps when the instruction should.
static Condition sense(const Outcomes *outcomes, Condition if_true)
{
    return outcomes->is_negated ? condition_invert(if_true) : if_true;
}

static void end(Outcomes *outcomes, Jump last)
{
    Baseline *jit = outcomes->jit;
    MacroAssembler *masm = &jit->masm;
    jump_list_add(&outcomes->taken, last);
    masm_link_list_here(masm, &outcomes->skipped);
    if (instruction_is_jump(jit->pc)) {
        jump_list_add_list(&jit->taken, &outcomes->taken);
        return;
    }
    masm_move_value(masm, outcomes->result, CONSTANT(VALUE_FALSE));
    Jump done = masm_jump(masm);
    masm_link_list_here(masm, &outcomes->taken);
    masm_move_value(masm, outcomes->result, CONSTANT(VALUE_TRUE));
    masm_link_here(masm, done);
    baseline_set(jit, jit->pc->a, outcomes->result, KNOWN_BOOLEAN);
}

// Ends with nothing more to test: whatever reaches this point takes the slow case.
static void end_slowly(Outcomes *outcomes, SlowKind kind)
{
    baseline_slow_case(outcomes->jit, kind, masm_jump(&outcomes->jit->masm));
    end(outcomes, (Jump) { 0 });
}

static void end_with_bits(Outcomes *outcomes, ValueRegs left, MasmOperand right)
{
    end(outcomes, masm_branch_value(&outcomes->jit->masm, sense(outcomes, IF_EQUAL), left, right));
}

static void end_with_type(Outcomes *outcomes, MasmValueTest test, ValueRegs value)
{
    end(outcomes, MASM_BRANCH_ON_TYPE(&outcomes->jit->masm, test, !outcomes->is_negated, value));
}

EMITTER(jump_if_true)
{
    Known known = baseline_known(jit, pc->b);
    unsigned seen = known == KNOWN_BOOLEAN ? PROFILE_BOOLEAN
        : known == KNOWN_INT32             ? PROFILE_INT32
                                           : jit->profile;
    if (seen == PROFILE_INT32) {
        Reg integer = baseline_int32(jit, pc->b, VALUE_T1);
        Outcomes outcomes = begin(jit);
        end(&outcomes,
            masm_branch_test32(masm, sense(&outcomes, IF_NOT_ZERO), integer, immediate(-1)));
        return;
    }
    ValueRegs value = baseline_value(jit, pc->b, VALUE_T1);
    Outcomes outcomes = begin(jit);
    if (seen == PROFILE_BOOLEAN) {
        if (known != KNOWN_BOOLEAN)
            baseline_guard(jit, masm_branch_if_not_boolean(masm, value));
        end_with_bits(&outcomes, value, MASM_VALUE_OPERAND(CONSTANT(VALUE_TRUE)));
        return;
    }
    if (!seen || (seen & PROFILE_BOOLEAN)) {
        decide(&outcomes, true, masm_branch_value(masm, IF_EQUAL, value, CONSTANT(VALUE_TRUE)));
        decide(&outcomes, false, masm_branch_value(masm, IF_EQUAL, value, CONSTANT(VALUE_FALSE)));
    }
    if (seen & (PROFILE_INT32 | PROFILE_DOUBLE)) {
        decide(&outcomes, false,
            masm_branch_value(masm, IF_EQUAL, value, CONSTANT(value_from_int32(0))));
        decide(&outcomes, true, masm_branch_if_int32(masm, value));
    }
    if (seen & PROFILE_DOUBLE) {
        Jump not_number = masm_branch_if_not_number(masm, value);
        masm_unbox_double(masm, FLOAT_T0, value);
        masm_move_double_constant(masm, FLOAT_T1, 0);
        decide(&outcomes, true, masm_branch_double(masm, IF_DOUBLE_NOT_EQUAL, FLOAT_T0, FLOAT_T1));
        decide_always(&outcomes, false);
        masm_link_here(masm, not_number);
    }
    if (seen & (PROFILE_OTHER | PROFILE_STRING)) {
        Jump not_cell = masm_branch_if_not_cell(masm, value);
        decide(&outcomes, true,
            baseline_branch_on_cell_type(masm, IF_ABOVE, value.payload, CELL_UNDETECTABLE));
        if (seen & PROFILE_STRING) {
            baseline_slow_case(jit, SLOW_HARMLESS,
                masm_branch8(
                    masm, IF_NOT_EQUAL, FIELD(REG_T0, Structure, type), immediate(CELL_STRING)));
            decide(&outcomes, true,
                masm_branch32(
                    masm, IF_NOT_EQUAL, FIELD(value.payload, String, length), immediate(0)));
            decide_always(&outcomes, false);
        }
        masm_link_here(masm, not_cell);
        decide(&outcomes, false, masm_branch_if_nullish(masm, value));
    }
    if (seen && jit->may_deopt) {
        baseline_guard(jit, masm_jump(masm));
        end(&outcomes, (Jump) { 0 });
    } else {
        end_slowly(&outcomes, seen ? SLOW_HARMLESS : SLOW_UNFORESEEN);
    }
}

static void end_with_cell_type(
    Outcomes *outcomes, ValueRegs value, Condition condition, CellType type)
{
    MacroAssembler *masm = &outcomes->jit->masm;
    decide(outcomes, false, masm_branch_if_not_cell(masm, value));
    end(outcomes,
        baseline_branch_on_cell_type(masm, sense(outcomes, condition), value.payload, type));
}

// Objects that are not undetectable, told apart by whether they can be called.
static void end_with_callable(Outcomes *outcomes, ValueRegs value, Condition callable)
{
    MacroAssembler *masm = &outcomes->jit->masm;
    decide(outcomes, false, masm_branch_if_not_cell(masm, value));
    decide(outcomes, false,
        baseline_branch_on_cell_type(masm, IF_BELOW_OR_EQUAL, value.payload, CELL_UNDETECTABLE));
    end(outcomes,
        masm_branch_test8(masm, sense(outcomes, callable), FIELD(REG_T0, Structure, flags),
            immediate(STRUCTURE_CALLABLE)));
}

EMITTER(jump_if_type)
{
    if (pc->c == TEST_EVAL_FUNCTION) {
        baseline_call_slow_path(jit, SLOW_HARMLESS);
        return;
    }
    ValueRegs value = baseline_value(jit, pc->b, VALUE_T1);
    Outcomes storage = begin(jit), *outcomes = &storage;
    switch ((TypeTest)pc->c) {
    case TEST_UNDEFINED:
        return end_with_bits(outcomes, value, MASM_VALUE_OPERAND(CONSTANT(VALUE_UNDEFINED)));
    case TEST_NULL:
        return end_with_bits(outcomes, value, MASM_VALUE_OPERAND(CONSTANT(VALUE_NULL)));
    case TEST_NULLISH:
        return end_with_type(outcomes, MASM_IS_NULLISH, value);
    case TEST_EMPTY:
        return end_with_type(outcomes, MASM_IS_EMPTY, value);
    case TEST_TYPEOF_BOOLEAN:
        return end_with_type(outcomes, MASM_IS_BOOLEAN, value);
    case TEST_TYPEOF_NUMBER:
        return end_with_type(outcomes, MASM_IS_NUMBER, value);
    case TEST_LOOSELY_NULL:
        decide(outcomes, true, masm_branch_if_nullish(masm, value));
        return end_with_cell_type(outcomes, value, IF_EQUAL, CELL_UNDETECTABLE);
    case TEST_TYPEOF_UNDEFINED:
        decide(outcomes, true, masm_branch_value(masm, IF_EQUAL, value, CONSTANT(VALUE_UNDEFINED)));
        return end_with_cell_type(outcomes, value, IF_EQUAL, CELL_UNDETECTABLE);
    case TEST_OBJECT:
        return end_with_cell_type(outcomes, value, IF_ABOVE_OR_EQUAL, CELL_FIRST_OBJECT);
    case TEST_TYPEOF_STRING:
        return end_with_cell_type(outcomes, value, IF_EQUAL, CELL_STRING);
    case TEST_TYPEOF_SYMBOL:
        return end_with_cell_type(outcomes, value, IF_EQUAL, CELL_SYMBOL);
    case TEST_TYPEOF_BIGINT:
        return end_with_cell_type(outcomes, value, IF_EQUAL, CELL_BIGINT);
    case TEST_TYPEOF_OBJECT:
        decide(outcomes, true, masm_branch_value(masm, IF_EQUAL, value, CONSTANT(VALUE_NULL)));
        return end_with_callable(outcomes, value, IF_ZERO);
    case TEST_TYPEOF_FUNCTION:
        return end_with_callable(outcomes, value, IF_NOT_ZERO);
    case TEST_APPLY_FUNCTION:
        decide(outcomes, false, masm_branch_if_not_cell(masm, value));
        decide(outcomes, false,
            baseline_branch_on_cell_type(masm, IF_NOT_EQUAL, value.payload, CELL_FUNCTION));
        return end(outcomes,
            masm_branch_pointer(masm, sense(outcomes, IF_EQUAL),
                FIELD(value.payload, NativeFunction, call),
                immediate_pointer(function_prototype_apply)));
    case TEST_EVAL_FUNCTION:
        break;
    }
}

static const struct {
    Condition integers;
    DoubleCondition doubles;
} comparisons[] = {
    [OP_less] = { IF_LESS, IF_DOUBLE_LESS },
    [OP_less_eq] = { IF_LESS_OR_EQUAL, IF_DOUBLE_LESS_OR_EQUAL },
    [OP_greater] = { IF_GREATER, IF_DOUBLE_GREATER },
    [OP_greater_eq] = { IF_GREATER_OR_EQUAL, IF_DOUBLE_GREATER_OR_EQUAL },
    [OP_equal] = { IF_EQUAL, IF_DOUBLE_EQUAL },
    [OP_strict_equal] = { IF_EQUAL, IF_DOUBLE_EQUAL },
};

static void compare_int32s(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, Condition condition)
{
    Reg left = baseline_int32(jit, pc->b, VALUE_T1);
    MasmOperand right = baseline_int32_or_immediate(jit, pc->c, VALUE_T2);
    Outcomes outcomes = begin(jit);
    if (instruction_is_jump(pc)) {
        end(&outcomes, masm_branch32(masm, sense(&outcomes, condition), left, right));
        return;
    }
    masm_compare32(masm, sense(&outcomes, condition), outcomes.result.payload, left, right);
    masm_box_boolean(masm, outcomes.result, outcomes.result.payload);
    baseline_set(jit, pc->a, outcomes.result, KNOWN_BOOLEAN);
}

static void compare_doubles(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, DoubleCondition condition)
{
    FloatReg left = baseline_double(jit, pc->b, FLOAT_T0),
             right = baseline_double(jit, pc->c, FLOAT_T1);
    Outcomes outcomes = begin(jit);
    end(&outcomes,
        masm_branch_double(masm,
            outcomes.is_negated ? double_condition_invert(condition) : condition, left, right));
}

// Whether only the same bits are strictly equal to the operand.
static bool has_one_form(const Baseline *jit, int32_t operand)
{
    Known known = baseline_known(jit, operand);
    return known == KNOWN_BOOLEAN || known_is_object(known)
        || value_is_nullish(baseline_constant(jit, operand));
}

// Two different cells, of which the left one is a string. Clobbers all temporaries.
static void decide_strings(
    Outcomes *outcomes, MacroAssembler *masm, Reg left, Reg right, bool is_strict)
{
    Jump other_type = baseline_branch_on_cell_type(masm, IF_NOT_EQUAL, right, CELL_STRING);
    if (is_strict)
        decide(outcomes, false, other_type);
    else
        baseline_slow_case(outcomes->jit, SLOW_EXPECTED, other_type);
    masm_load32(masm, REG_T0, FIELD(left, String, bits));
    masm_and32(masm, REG_T0, REG_T0, FIELD(right, String, bits));
    decide(outcomes, false, masm_branch_test32(masm, IF_NOT_ZERO, REG_T0, immediate(STRING_ATOM)));
    masm_load32(masm, REG_T0, FIELD(left, String, length));
    decide(
        outcomes, false, masm_branch32(masm, IF_NOT_EQUAL, REG_T0, FIELD(right, String, length)));

    // Most strings that differ do so in their first character.
    JumpList unknown = { masm_branch_test32(masm, IF_ZERO, REG_T0, immediate(-1)) };
    masm_load32(masm, REG_T0, FIELD(left, String, bits));
    masm_or32(masm, REG_T0, REG_T0, FIELD(right, String, bits));
    jump_list_add(&unknown,
        masm_branch_test32(masm, IF_NOT_ZERO, REG_T0, immediate(STRING_WIDE | STRING_ROPE)));
    masm_load_pointer(masm, REG_T1, FIELD(left, String, characters));
    masm_load_pointer(masm, REG_T2, FIELD(right, String, characters));
    masm_load8(masm, REG_T0, address_at(REG_T1, 0));
    decide(outcomes, false, masm_branch8(masm, IF_NOT_EQUAL, address_at(REG_T2, 0), REG_T0));
    masm_link_list_here(masm, &unknown);
}

static void compare_any_for_equality(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, bool is_strict)
{
    ValueRegs left = baseline_value(jit, pc->b, VALUE_T1),
              right = baseline_value(jit, pc->c, VALUE_T2);
    Outcomes storage = begin(jit), *outcomes = &storage;
    SlowKind kind = is_strict ? SLOW_HARMLESS : SLOW_EXPECTED;
    if (is_strict && (has_one_form(jit, pc->b) || has_one_form(jit, pc->c))) {
        end_with_bits(outcomes, left, MASM_VALUE_OPERAND(right));
        return;
    }
    Jump not_cell = masm_branch_if_not_cell(masm, left);
    decide(outcomes, true, masm_branch_value(masm, IF_EQUAL, left, right));
    if (is_strict) {
        decide(outcomes, false,
            baseline_branch_on_cell_type(masm, IF_ABOVE, left.payload, CELL_BIGINT));
        decide(outcomes, false, masm_branch_if_not_cell(masm, right));
    } else {
        baseline_slow_case(jit, kind, masm_branch_if_not_cell(masm, right));
        Jump is_primitive
            = baseline_branch_on_cell_type(masm, IF_BELOW, left.payload, CELL_FIRST_OBJECT);
        decide(outcomes, false,
            baseline_branch_on_cell_type(
                masm, IF_ABOVE_OR_EQUAL, right.payload, CELL_FIRST_OBJECT));
        masm_link_here(masm, is_primitive);
    }
    if (jit->profile & PROFILE_STRING) {
        baseline_slow_case(
            jit, kind, baseline_branch_on_cell_type(masm, IF_NOT_EQUAL, left.payload, CELL_STRING));
        decide_strings(outcomes, masm, left.payload, right.payload, is_strict);
    }
    baseline_slow_case(jit, kind, masm_jump(masm));

    masm_link_here(masm, not_cell);
    JumpList same_form = { 0 };
    if (is_strict) {
        jump_list_add(&same_form, masm_branch_if_not_number(masm, left));
        decide(outcomes, false, masm_branch_if_not_number(masm, right));
    } else {
        Jump is_number = masm_branch_if_number(masm, left);
        decide(outcomes, true, masm_branch_value(masm, IF_EQUAL, left, right));
        Jump not_boolean = masm_branch_if_not_boolean(masm, left);
        jump_list_add(&same_form, masm_branch_if_boolean(masm, right));
        masm_link_here(masm, not_boolean);
        masm_link_here(masm, is_number);
    }
    baseline_slow_case(jit, kind, masm_branch_if_not_both_int32(masm, left, right));
    masm_link_list_here(masm, &same_form);
    end_with_bits(outcomes, left, MASM_VALUE_OPERAND(right));
}

static void order_strings(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, Condition condition)
{
    Reg left = baseline_cell_of_type(jit, pc->b, CELL_STRING, VALUE_T1);
    Reg right = baseline_cell_of_type(jit, pc->c, CELL_STRING, VALUE_T2);
    CALL_HELPER(strings_try_order, MASM_OPERAND(REG_VM), MASM_OPERAND(left), MASM_OPERAND(right));
    Outcomes outcomes = begin(jit);
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch32(masm, IF_EQUAL, REG_RESULT, immediate(ORDER_UNKNOWN)));
    end(&outcomes, masm_branch32(masm, sense(&outcomes, condition), REG_RESULT, immediate(0)));
}

EMITTER(less)
{
    Opcode opcode = comparison_of(pc->opcode);
    bool are_int32
        = baseline_known(jit, pc->b) == KNOWN_INT32 && baseline_known(jit, pc->c) == KNOWN_INT32;
    unsigned numbers = are_int32 ? PROFILE_INT32 : jit->profile & (PROFILE_INT32 | PROFILE_DOUBLE);
    bool saw_others = !are_int32 && jit->profile != numbers;
    if (saw_others && opcode_has(opcode, EQUATES)) {
        compare_any_for_equality(jit, masm, pc, opcode == OP_strict_equal);
        return;
    }
    if (saw_others && jit->profile == PROFILE_STRING) {
        order_strings(jit, masm, pc, comparisons[opcode].integers);
        return;
    }
    jit->may_deopt &= !saw_others;
    if (!numbers)
        baseline_call_slow_path(jit, saw_others ? SLOW_EXPECTED : SLOW_UNFORESEEN);
    else if (numbers == PROFILE_INT32)
        compare_int32s(jit, masm, pc, comparisons[opcode].integers);
    else
        compare_doubles(jit, masm, pc, comparisons[opcode].doubles);
}

// Leaves the constructor's `prototype` in T2, by way of the site's entries.
static void load_prototype_property(
    Baseline *jit, MacroAssembler *masm, PropertyCache *cache, Reg constructor)
{
    JumpList done = { 0 };
    for (CacheCase *each = &cache->first; each; each = each->next) {
        CacheEntry *entry = &each->entry;
        entry->is_pinned = true;
        masm_move(masm, REG_T0, immediate_pointer(entry));
        masm_load_pointer(masm, REG_T0, FIELD(REG_T0, CacheEntry, structure));
        Jump mismatch
            = masm_branch_pointer(masm, IF_NOT_EQUAL, REG_T0, FIELD(constructor, Cell, structure));
        // Functions have no inline slots.
        masm_load_pointer(masm, REG_T2, FIELD(constructor, Object, overflow));
        masm_load_value(masm, VALUE_T2, address_at(REG_T2, -entry->offset));
        if (each->next) {
            jump_list_add(&done, masm_jump(masm));
            masm_link_here(masm, mismatch);
        } else {
            baseline_guard(jit, mismatch);
        }
    }
    masm_link_list_here(masm, &done);
}

EMITTER(instance_of)
{
    PropertyCache *cache = code_cache(jit->code, pc->d);
    if (!cache->first.entry.kind) {
        baseline_call_slow_path(jit, cache->is_megamorphic ? SLOW_EXPECTED : SLOW_UNFORESEEN);
        return;
    }
    jit->may_deopt &= !cache->is_megamorphic;
    Reg constructor = baseline_cell(jit, pc->c, VALUE_T2);
    ValueRegs value = baseline_value(jit, pc->b, VALUE_T1);
    Outcomes outcomes = begin(jit);
    load_prototype_property(jit, masm, cache, constructor);
    baseline_guard(jit, masm_branch_if_not_cell(masm, VALUE_T2));
    baseline_guard(jit, baseline_branch_on_cell_type(masm, IF_BELOW, REG_T2, CELL_FIRST_OBJECT));
    decide(&outcomes, false, masm_branch_if_not_cell(masm, value));

    // The chain may be very long. A primitive's structure has no prototype.
    baseline_guard(jit,
        masm_branch_test32(
            masm, IF_NOT_ZERO, VM_FIELD(interrupts), immediate(INTERRUPTS_THAT_STOP)));
    masm_move(masm, REG_T1, value.payload);
    Label next = masm_label(masm);
    baseline_guard(jit, baseline_branch_on_cell_type(masm, IF_EQUAL, REG_T1, CELL_PROXY));
    masm_load_pointer(masm, REG_T1, FIELD(REG_T0, Structure, prototype));
    decide(&outcomes, true, masm_branch_pointer(masm, IF_EQUAL, REG_T1, REG_T2));
    masm_link_to(masm, masm_branch_test_pointer(masm, IF_NOT_ZERO, REG_T1, immediate(-1)), next);
    end(&outcomes, (Jump) { 0 });
}
