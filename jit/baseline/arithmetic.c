// Emitters for arithmetic and bit operations.
#include "jit/baseline/compiler.h"
#include "runtime/execution/operand_profile.h"
#include "runtime/operations/bigint.h"
#include "runtime/operations/operators.h"
#include "runtime/strings/flat.h"
#include "thunks/stubs.h"

enum { PROFILE_NUMBERS = PROFILE_INT32 | PROFILE_DOUBLE };

bool baseline_accept_profile(Baseline *jit, unsigned handled)
{
    if (!(jit->profile & handled)) {
        baseline_call_slow_path(jit, jit->profile ? SLOW_EXPECTED : SLOW_UNFORESEEN);
        return false;
    }
    jit->may_deopt &= !(jit->profile & ~handled);
    return true;
}

// An increment or decrement is an addition whose right operand is implied.
static bool is_step(const Instruction *pc)
{
    return pc->opcode == OP_increment || pc->opcode == OP_decrement;
}

static Immediate step_of(const Instruction *pc)
{
    return immediate(pc->opcode == OP_increment ? 1 : -1);
}

static bool is_positive(MasmOperand operand)
{
    return operand.kind == MASM_IMMEDIATE && operand.bits > 0;
}

// Returns the jumps taken when the result is not an int32. May clobber T2.
static Jump emit_int32_operation(
    MacroAssembler *masm, Opcode opcode, Reg result, Reg left, MasmOperand right)
{
    if (opcode != OP_mul)
        return masm_branch_arithmetic(masm, IF_OVERFLOW, opcode == OP_sub ? MASM_SUB : MASM_ADD,
            WIDTH_32, result, left, right);
    JumpList inexact = { masm_branch_mul32(masm, IF_OVERFLOW, result, left, right) };
    if (!is_positive(right)) {
        Jump not_zero = masm_branch_test32(masm, IF_NOT_ZERO, result, immediate(-1));
        masm_or32(masm, REG_T2, left, right);
        jump_list_add(&inexact, masm_branch_test32(masm, IF_NEGATIVE, REG_T2, immediate(-1)));
        masm_link_here(masm, not_zero);
    }
    return inexact.jumps;
}

static void emit_double_operation(
    MacroAssembler *masm, Opcode opcode, FloatReg result, FloatReg left, FloatReg right)
{
    MasmDoubleArithmetic operation = opcode == OP_sub ? MASM_DOUBLE_SUB
        : opcode == OP_mul                            ? MASM_DOUBLE_MUL
        : opcode == OP_div                            ? MASM_DOUBLE_DIV
                                                      : MASM_DOUBLE_ADD;
    MASM_DOUBLE_ARITHMETIC(masm, operation, result, left, right);
}

static void emit_for_int32s(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    bool is_swapped = !is_step(pc) && pc->opcode != OP_sub && pc->b < 0;
    Reg left = baseline_int32(jit, is_swapped ? pc->c : pc->b, VALUE_T0);
    MasmOperand right = is_step(pc)
        ? MASM_OPERAND(step_of(pc))
        : baseline_int32_or_immediate(jit, is_swapped ? pc->b : pc->c, VALUE_T1);
    ValueRegs result = baseline_new_value(jit);
    baseline_guard(jit, emit_int32_operation(masm, pc->opcode, result.payload, left, right));
    baseline_set_int32(jit, pc->a, result);
}

static FloatReg compute_double(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    FloatReg left = baseline_double(jit, pc->b, FLOAT_T0), right = FLOAT_T1;
    if (is_step(pc))
        masm_move_double_constant(masm, right, (double)step_of(pc).bits);
    else
        right = baseline_double(jit, pc->c, FLOAT_T1);
    FloatReg result = baseline_new_float(jit);
    emit_double_operation(masm, pc->opcode, result, left, right);
    return result;
}

static void set_number(Baseline *jit, ValueRegs result)
{
    baseline_set(jit, jit->pc->a, result, jit->slow.kind ? KNOWN_NOTHING : KNOWN_NUMBER);
}

// Keeps whole results as int32s, so that doubles do not spread to the code that uses them.
static void emit_for_either(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    Known left_known = baseline_known(jit, pc->b),
          right_known = is_step(pc) ? KNOWN_INT32 : baseline_known(jit, pc->c);
    ValueRegs left = baseline_value(jit, pc->b, VALUE_T0), right = VALUE_T1;
    if (is_step(pc))
        masm_move_value(masm, right, CONSTANT(value_from_int32((int32_t)step_of(pc).bits)));
    else
        right = baseline_value(jit, pc->c, VALUE_T1);
    ValueRegs result = baseline_new_value(jit);

    JumpList needs_doubles = { 0 };
    if (left_known != KNOWN_INT32)
        jump_list_add(&needs_doubles, masm_branch_if_not_int32(masm, left));
    if (right_known != KNOWN_INT32)
        jump_list_add(&needs_doubles, masm_branch_if_not_int32(masm, right));
    jump_list_add(&needs_doubles,
        emit_int32_operation(
            masm, pc->opcode, result.payload, left.payload, MASM_OPERAND(right.payload)));
    masm_box_int32(masm, result, result.payload);
    Jump done = masm_jump(masm);

    masm_link_list_here(masm, &needs_doubles);
    baseline_guard(jit, baseline_unbox_number(masm, FLOAT_T0, left, left_known));
    baseline_guard(jit, baseline_unbox_number(masm, FLOAT_T1, right, right_known));
    emit_double_operation(masm, pc->opcode, FLOAT_T0, FLOAT_T0, FLOAT_T1);
    masm_box_double(masm, result, FLOAT_T0);
    masm_link_here(masm, done);
    set_number(jit, result);
}

static void set_whole_or_double(Baseline *jit, MacroAssembler *masm, FloatReg number)
{
    ValueRegs result = baseline_new_value(jit);
    Jump fraction
        = masm_branch_convert_double_to_int32(masm, result.payload, number, NEGATIVE_ZERO_FAILS);
    masm_box_int32(masm, result, result.payload);
    Jump done = masm_jump(masm);
    masm_link_here(masm, fraction);
    masm_box_double(masm, result, number);
    masm_link_here(masm, done);
    set_number(jit, result);
}

static void emit_division(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    FloatReg quotient = compute_double(jit, masm, pc);
    if (jit->profile & PROFILE_DOUBLE) {
        set_whole_or_double(jit, masm, quotient);
        return;
    }
    ValueRegs result = baseline_new_value(jit);
    baseline_guard(jit,
        masm_branch_convert_double_to_int32(masm, result.payload, quotient, NEGATIVE_ZERO_FAILS));
    baseline_set_int32(jit, pc->a, result);
}

void baseline_call_math(
    Baseline *jit, const void *function, const int32_t *operands, unsigned count)
{
    MacroAssembler *masm = &jit->masm;
    FloatReg first = baseline_double(jit, operands[0], FLOAT_ARGUMENT0);
    if (count > 1)
        masm_move_double(masm, FLOAT_ARGUMENT1, baseline_double(jit, operands[1], FLOAT_ARGUMENT1));
    masm_move_double(masm, FLOAT_ARGUMENT0, first);
    baseline_call_helper(jit, function, NULL, 0);
    masm_canonicalize_nan(masm, FLOAT_RESULT);
    set_whole_or_double(jit, masm, FLOAT_RESULT);
}

EMITTER(pow)
{
    Value base = baseline_constant(jit, pc->b), exponent = baseline_constant(jit, pc->c);
    if (value_is_number(base) && value_is_number(exponent)) {
        Value power = operator_binary(jit->vm, OP_pow, base, exponent);
        ValueRegs result = baseline_new_value(jit);
        masm_move_value(masm, result, CONSTANT(power));
        baseline_set(jit, pc->a, result, value_is_int32(power) ? KNOWN_INT32 : KNOWN_DOUBLE);
    } else if (baseline_accept_profile(jit, PROFILE_NUMBERS)) {
        baseline_call_math(jit, number_power, (int32_t[]) { pc->b, pc->c }, 2);
    }
}

static void emit_concatenation(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    Reg left = baseline_cell_of_type(jit, pc->b, CELL_STRING, VALUE_T1);
    Reg right = baseline_cell_of_type(jit, pc->c, CELL_STRING, VALUE_T2);
    CALL_HELPER(ctiStub_concat, MASM_OPERAND(REG_STACK), MASM_OPERAND(baseline_site(jit)),
        MASM_OPERAND(left), MASM_OPERAND(right));
    ValueRegs result = baseline_new_value(jit);
    masm_box_cell(masm, result, REG_RESULT);
    baseline_set(jit, pc->a, result, jit->slow.kind ? KNOWN_NOTHING : KNOWN_TYPE(CELL_STRING));
}

// Takes a helper's result, which is NULL if the slow path must run instead.
static void finish_with_cell(Baseline *jit, MacroAssembler *masm)
{
    ValueRegs result = baseline_new_value(jit);
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_test_pointer(masm, IF_ZERO, REG_RESULT, immediate(-1)));
    masm_box_cell(masm, result, REG_RESULT);
    baseline_set(jit, jit->pc->a, result, KNOWN_NOTHING);
}

static void emit_concatenation_with_number(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    bool is_string_first = jit->profile == PROFILE_STRING_AND_NUMBER;
    baseline_cell_of_type(jit, is_string_first ? pc->b : pc->c, CELL_STRING, VALUE_T1);
    ValueRegs left = baseline_value(jit, pc->b, VALUE_T1),
              right = baseline_value(jit, pc->c, VALUE_T2);
    ValueRegs number = is_string_first ? right : left;
    baseline_guard(jit, masm_branch_if_not_number(masm, number));
    CALL_HELPER(string_try_concat_with_number, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(left),
        MASM_VALUE_OPERAND(right));
    finish_with_cell(jit, masm);
}

// Returns false, having emitted nothing, unless the instruction has seen only BigInts.
static bool try_bigints(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    BigIntProbe *probe = profile_is_of_bigints(jit->profile) ? bigint_probe_for(pc->opcode) : NULL;
    if (!probe)
        return false;
    Reg left = baseline_cell_of_type(jit, pc->b, CELL_BIGINT, VALUE_T1);
    Reg right = is_step(pc) ? left : baseline_cell_of_type(jit, pc->c, CELL_BIGINT, VALUE_T2);
    CALL_HELPER(probe, MASM_OPERAND(REG_VM), MASM_OPERAND(left), MASM_OPERAND(right));
    finish_with_cell(jit, masm);
    return true;
}

static void unbox_int32_or_boolean(Baseline *jit, MacroAssembler *masm, Reg to, ValueRegs value)
{
    Jump is_int32 = masm_branch_if_int32(masm, value);
    baseline_guard(jit, masm_branch_if_not_boolean(masm, value));
    masm_unbox_boolean(masm, to, value);
    Jump done = masm_jump(masm);
    masm_link_here(masm, is_int32);
    masm_unbox_int32(masm, to, value);
    masm_link_here(masm, done);
}

static void emit_for_booleans(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    ValueRegs left = baseline_value(jit, pc->b, VALUE_T0),
              right = baseline_value(jit, pc->c, VALUE_T1);
    ValueRegs result = baseline_new_value(jit);
    unbox_int32_or_boolean(jit, masm, REG_T0, left);
    unbox_int32_or_boolean(jit, masm, REG_T1, right);
    baseline_guard(
        jit, emit_int32_operation(masm, pc->opcode, result.payload, REG_T0, MASM_OPERAND(REG_T1)));
    baseline_set_int32(jit, pc->a, result);
}

EMITTER(add)
{
    if (jit->profile == PROFILE_STRING_AND_NUMBER || jit->profile == PROFILE_NUMBER_AND_STRING) {
        emit_concatenation_with_number(jit, masm, pc);
        return;
    }
    if (profile_counts_booleans(jit->profile) && !is_step(pc) && pc->opcode != OP_div) {
        emit_for_booleans(jit, masm, pc);
        return;
    }
    if (pc->opcode == OP_add && jit->profile == PROFILE_STRING) {
        emit_concatenation(jit, masm, pc);
        return;
    }
    if (try_bigints(jit, masm, pc) || !baseline_accept_profile(jit, PROFILE_NUMBERS))
        return;
    bool has_double = baseline_known(jit, pc->b) == KNOWN_DOUBLE
        || (!is_step(pc) && baseline_known(jit, pc->c) == KNOWN_DOUBLE);
    if (has_double || !(jit->profile & PROFILE_INT32))
        baseline_set_double(jit, pc->a, compute_double(jit, masm, pc));
    else if (pc->opcode == OP_div)
        emit_division(jit, masm, pc);
    else if (jit->profile & PROFILE_DOUBLE)
        emit_for_either(jit, masm, pc);
    else
        emit_for_int32s(jit, masm, pc);
}

EMITTER(mod)
{
    if (try_bigints(jit, masm, pc) || !baseline_accept_profile(jit, PROFILE_NUMBERS))
        return;
    if ((jit->profile & PROFILE_DOUBLE) || !masm_supports_division(masm)) {
        baseline_call_math(jit, number_remainder, (int32_t[]) { pc->b, pc->c }, 2);
        return;
    }
    Reg left = baseline_int32(jit, pc->b, VALUE_T1);
    MasmOperand right = baseline_int32_or_immediate(jit, pc->c, VALUE_T2);
    ValueRegs result = baseline_new_value(jit);
    if (right.kind == MASM_IMMEDIATE && right.bits <= 0)
        right = MASM_OPERAND(baseline_int32(jit, pc->c, VALUE_T2));
    // A negative dividend can give negative zero.
    baseline_guard(jit, masm_branch_test32(masm, IF_NEGATIVE, left, immediate(-1)));
    if (!is_positive(right))
        baseline_guard(jit, masm_branch32(masm, IF_LESS_OR_EQUAL, right, immediate(0)));
    if (is_positive(right) && !(right.bits & (right.bits - 1)))
        masm_and32(masm, result.payload, left, immediate(right.bits - 1));
    else
        masm_remainder_unsigned32(masm, result.payload, left, right);
    baseline_set_int32(jit, pc->a, result);
}

EMITTER(negate)
{
    if (!baseline_accept_profile(jit, PROFILE_NUMBERS))
        return;
    if (!(jit->profile & PROFILE_INT32) || baseline_known(jit, pc->b) == KNOWN_DOUBLE) {
        FloatReg operand = baseline_double(jit, pc->b, FLOAT_T0), negated = baseline_new_float(jit);
        masm_negate_double(masm, negated, operand);
        baseline_set_double(jit, pc->a, negated);
        return;
    }
    ValueRegs operand = baseline_value(jit, pc->b, VALUE_T1), result = baseline_new_value(jit);
    JumpList needs_double = { masm_branch_if_not_int32(masm, operand) };
    jump_list_add(
        &needs_double, masm_branch_test32(masm, IF_ZERO, operand.payload, immediate(INT32_MAX)));
    masm_negate32(masm, result.payload, operand.payload);
    if (!(jit->profile & PROFILE_DOUBLE)) {
        baseline_guard(jit, needs_double.jumps);
        baseline_set_int32(jit, pc->a, result);
        return;
    }
    masm_box_int32(masm, result, result.payload);
    Jump done = masm_jump(masm);
    masm_link_list_here(masm, &needs_double);
    baseline_guard(jit, baseline_unbox_number(masm, FLOAT_T0, operand, KNOWN_NOTHING));
    masm_negate_double(masm, FLOAT_T0, FLOAT_T0);
    masm_box_double(masm, result, FLOAT_T0);
    masm_link_here(masm, done);
    set_number(jit, result);
}

void baseline_set_uint32(Baseline *jit, ValueRegs result, bool may_be_large)
{
    MacroAssembler *masm = &jit->masm;
    Jump is_large = masm_branch_test32(masm, IF_NEGATIVE, result.payload, immediate(-1));
    if (!may_be_large) {
        baseline_guard(jit, is_large);
        baseline_set_int32(jit, jit->pc->a, result);
        return;
    }
    masm_box_int32(masm, result, result.payload);
    Jump done = masm_jump(masm);
    masm_link_here(masm, is_large);
    masm_convert_uint32_to_double(masm, FLOAT_T0, result.payload);
    masm_box_double(masm, result, FLOAT_T0);
    masm_link_here(masm, done);
    set_number(jit, result);
}

EMITTER(bit_and)
{
    if (try_bigints(jit, masm, pc)
        || !baseline_accept_profile(jit, PROFILE_NUMBERS | PROFILE_BOOLEAN))
        return;
    bool may_be_other = jit->profile & (PROFILE_DOUBLE | PROFILE_BOOLEAN);
    Reg left = baseline_truncate(jit, pc->b, VALUE_T0, may_be_other);
    MasmOperand right = MASM_OPERAND(immediate(-1));
    if (pc->opcode != OP_bit_not) {
        Value constant = baseline_constant(jit, pc->c);
        right = value_is_number(constant)
            ? MASM_OPERAND(immediate(double_to_int32(value_as_number(constant))))
            : MASM_OPERAND(baseline_truncate(jit, pc->c, VALUE_T1, may_be_other));
    }
    ValueRegs result = baseline_new_value(jit);
    bool is_constant = right.kind == MASM_IMMEDIATE;
    if (is_constant && !right.bits && pc->opcode != OP_bit_and)
        masm_move32(masm, result.payload, left);
    else if (pc->opcode == OP_shift_left || pc->opcode == OP_shift_right
        || pc->opcode == OP_shift_right_unsigned)
        masm_shift(masm,
            pc->opcode == OP_shift_left        ? MASM_SHIFT_LEFT
                : pc->opcode == OP_shift_right ? MASM_SHIFT_RIGHT_SIGNED
                                               : MASM_SHIFT_RIGHT_UNSIGNED,
            WIDTH_32, result.payload, left, right);
    else
        masm_arithmetic(masm,
            pc->opcode == OP_bit_and      ? MASM_AND
                : pc->opcode == OP_bit_or ? MASM_OR
                                          : MASM_XOR,
            WIDTH_32, result.payload, left, right);

    if (pc->opcode == OP_shift_right_unsigned && !(is_constant && (right.bits & 31)))
        baseline_set_uint32(jit, result, jit->profile & PROFILE_DOUBLE);
    else
        baseline_set_int32(jit, pc->a, result);
}
