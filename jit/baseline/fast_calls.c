// Emitters that do the work of small built-ins in line, where a call has only ever reached one.
#include "jit/baseline/compiler.h"
#include "runtime/builtins/buffers/intrinsic_calls.h"
#include "runtime/builtins/collections/collection.h"

#include <math.h>

#define THIS (pc->c + FRAME_THIS)
#define ARGUMENT(index) (pc->c + FRAME_FIRST_ARGUMENT + (index))
#define FAST_EMITTER(name) \
    static void emit_##name( \
        Baseline *jit, MacroAssembler *masm, const Instruction *pc, FastCall which)

static bool saw_double(const Baseline *jit)
{
    return jit->profile & CALL_SAW_DOUBLE;
}

FAST_EMITTER(math_on_double)
{
    FloatReg operand = baseline_double(jit, ARGUMENT(0), FLOAT_T0),
             result = baseline_new_float(jit);
    if (which == FAST_math_abs) {
        masm_abs_double(masm, result, operand);
    } else if (which == FAST_math_sqrt) {
        masm_sqrt_double(masm, result, operand);
    } else {
        masm_convert_double_to_float(masm, result, operand);
        masm_convert_float_to_double(masm, result, result);
    }
    baseline_set_double(jit, pc->a, result);
}

FAST_EMITTER(math_abs)
{
    if (saw_double(jit)) {
        emit_math_on_double(jit, masm, pc, which);
        return;
    }
    Reg operand = baseline_int32(jit, ARGUMENT(0), VALUE_T1);
    ValueRegs result = baseline_new_value(jit);
    masm_shift_right_signed32(masm, REG_T0, operand, immediate(31));
    masm_xor32(masm, result.payload, operand, REG_T0);
    baseline_guard(
        jit, masm_branch_sub32(masm, IF_OVERFLOW, result.payload, result.payload, REG_T0));
    baseline_set_int32(jit, pc->a, result);
}

FAST_EMITTER(math_round_off)
{
    FloatReg operand = baseline_double(jit, ARGUMENT(0), FLOAT_T0);
    ValueRegs result = baseline_new_value(jit);
    FloatReg whole = baseline_new_float(jit);
    if (which == FAST_math_floor)
        masm_floor_double(masm, whole, operand);
    else
        masm_ceil_double(masm, whole, operand);
    baseline_guard(jit,
        masm_branch_convert_double_to_int32(masm, result.payload, whole,
            which == FAST_math_round ? NEGATIVE_ZERO_IS_ZERO : NEGATIVE_ZERO_FAILS));
    if (which == FAST_math_round) {
        masm_move_double_constant(masm, FLOAT_T1, 0.5);
        masm_sub_double(masm, FLOAT_T1, whole, FLOAT_T1);
        masm_compare_double(masm, IF_DOUBLE_GREATER, REG_T0, FLOAT_T1, operand);
        baseline_guard(
            jit, masm_branch_sub32(masm, IF_OVERFLOW, result.payload, result.payload, REG_T0));
        // A zero result has the operand's sign, and so does its ceiling, if that is zero too.
        masm_or32(masm, REG_T0, REG_T0, result.payload);
        Jump is_not_zero = masm_branch_test32(masm, IF_NOT_ZERO, REG_T0, immediate(-1));
        baseline_guard(
            jit, masm_branch_convert_double_to_int32(masm, REG_T0, whole, NEGATIVE_ZERO_FAILS));
        masm_link_here(masm, is_not_zero);
    }
    baseline_set_int32(jit, pc->a, result);
}

FAST_EMITTER(math_in_c)
{
    static const void *const functions[FAST_CALL_COUNT] = { [FAST_math_sin] = sin,
        [FAST_math_cos] = cos,
        [FAST_math_exp] = exp,
        [FAST_math_log] = log,
        [FAST_math_pow] = number_power,
        [FAST_math_trunc] = trunc };
    baseline_call_math(
        jit, functions[which], (int32_t[]) { ARGUMENT(0), ARGUMENT(1) }, (unsigned)pc->d);
}

FAST_EMITTER(math_extreme)
{
    bool is_min = which == FAST_math_min;
    if (!saw_double(jit)) {
        Reg left = baseline_int32(jit, ARGUMENT(0), VALUE_T0),
            right = baseline_int32(jit, ARGUMENT(1), VALUE_T1);
        ValueRegs result = baseline_new_value(jit);
        masm_move32(masm, result.payload, left);
        Jump is_left
            = masm_branch32(masm, is_min ? IF_LESS_OR_EQUAL : IF_GREATER_OR_EQUAL, left, right);
        masm_move32(masm, result.payload, right);
        masm_link_here(masm, is_left);
        baseline_set_int32(jit, pc->a, result);
        return;
    }
    FloatReg left = baseline_double(jit, ARGUMENT(0), FLOAT_T0),
             right = baseline_double(jit, ARGUMENT(1), FLOAT_T1);
    ValueRegs result = baseline_new_value(jit);
    // The chosen argument keeps its form. Equal ones may be zeros of two signs, unless their bits
    // are equal.
    masm_load_value(masm, result, frame_address(ARGUMENT(0)));
    JumpList done
        = { masm_branch_double(masm, is_min ? IF_DOUBLE_LESS : IF_DOUBLE_GREATER, left, right) };
    jump_list_add(&done, masm_branch_value(masm, IF_EQUAL, result, frame_address(ARGUMENT(1))));
    baseline_guard(jit, masm_branch_double(masm, IF_DOUBLE_EQUAL_OR_UNORDERED, left, right));
    masm_load_value(masm, result, frame_address(ARGUMENT(1)));
    masm_link_list_here(masm, &done);
    baseline_set(jit, pc->a, result, jit->slow.kind ? KNOWN_NOTHING : KNOWN_NUMBER);
}

FAST_EMITTER(math_imul)
{
    Reg left = baseline_truncate(jit, ARGUMENT(0), VALUE_T0, saw_double(jit));
    Reg right = baseline_truncate(jit, ARGUMENT(1), VALUE_T1, saw_double(jit));
    ValueRegs result = baseline_new_value(jit);
    masm_mul32(masm, result.payload, left, right);
    baseline_set_int32(jit, pc->a, result);
}

FAST_EMITTER(string_character)
{
    Reg string = baseline_cell_of_type(jit, THIS, CELL_STRING, VALUE_T2);
    Reg index = baseline_index(jit, ARGUMENT(0), VALUE_T1, saw_double(jit));
    ValueRegs result = baseline_new_value(jit);
    baseline_load_character(jit, result.payload, string, index);
    if (which == FAST_string_char_at)
        baseline_box_character(jit, result, result.payload);
    else
        baseline_set_int32(jit, pc->a, result);
}

FAST_EMITTER(string_from_char_code)
{
    Reg character = baseline_index(jit, ARGUMENT(0), VALUE_T1, saw_double(jit));
    baseline_box_character(jit, baseline_new_value(jit), character);
}

FAST_EMITTER(collection_lookup)
{
    ValueRegs collection = baseline_value(jit, THIS, VALUE_T1),
              key = baseline_value(jit, ARGUMENT(0), VALUE_T2);
    CALL_HELPER(collection_probe, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(collection),
        MASM_VALUE_OPERAND(key), MASM_OPERAND(immediate(which)));
    ValueRegs result = baseline_new_value(jit);
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, VALUE_RESULT));
    masm_move_value(masm, result, VALUE_RESULT);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

static Reg plain_array_receiver(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    Reg array = baseline_cell(jit, THIS, VALUE_T2);
    baseline_guard(jit, baseline_branch_unless_plain_array(masm, array));
    return array;
}

static void store_length(Baseline *jit, Reg array, Reg length)
{
    Address address = FIELD(array, Array, elements.length);
    verifier_emit_store(jit, MASM_OPERAND(address), STORE_LENGTH);
    masm_store32(&jit->masm, address, length);
}

FAST_EMITTER(array_push)
{
    Reg array = plain_array_receiver(jit, masm, pc);
    ValueRegs length = baseline_new_value(jit);
    baseline_guard(jit, baseline_branch_if_ancestors_have_elements(masm));
    masm_load32(masm, length.payload, FIELD(array, Array, elements.length));
    JumpList is_full = { 0 };
    MasmOperand element = baseline_dense_element(masm, array, length.payload, &is_full);
    baseline_slow_case(jit, SLOW_EXPECTED, is_full.jumps);
    baseline_store_in_heap(jit, element, baseline_peek(jit, ARGUMENT(0), VALUE_T1));
    masm_add32(masm, length.payload, length.payload, immediate(1));
    store_length(jit, array, length.payload);
    baseline_set_int32(jit, pc->a, length);
}

FAST_EMITTER(array_pop)
{
    Reg array = plain_array_receiver(jit, masm, pc);
    ValueRegs result = baseline_new_value(jit);
    masm_load32(masm, REG_T1, FIELD(array, Array, elements.length));
    masm_sub32(masm, REG_T1, REG_T1, immediate(1));
    JumpList missing = { 0 };
    MasmOperand element = baseline_dense_element(masm, array, REG_T1, &missing);
    masm_load_value(masm, result, element);
    jump_list_add(&missing, masm_branch_if_empty(masm, result));
    baseline_guard(jit, missing.jumps);
    baseline_store_in_heap(jit, element, MASM_VALUE_OPERAND(CONSTANT(VALUE_EMPTY)));
    store_length(jit, array, REG_T1);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

// One register up, `this` is already the callee and the first argument is already `this`.
FAST_EMITTER(function_call)
{
    baseline_call(jit, pc->c + 1, (uint32_t)pc->d - 1, baseline_callable(jit, THIS));
    baseline_finish_call(jit);
}

FAST_EMITTER(intrinsic)
{
    verifier_emit_end(jit);
    if (pc->flags & FLAG_NO_THIS)
        masm_store_value(masm, frame_address(THIS), CONSTANT(VALUE_UNDEFINED));
    code_map_publish_frame(&jit->map, code_offset_of(jit->code, pc));
    masm_lea(masm, REG_T1, frame_address(pc->c));
    CALL_HELPER(intrinsic_call_for(which), MASM_OPERAND(REG_VM), MASM_OPERAND(REG_T1),
        MASM_OPERAND(immediate(pc->d)));
    ValueRegs result = baseline_new_value(jit);
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, VALUE_RESULT));
    masm_move_value(masm, result, VALUE_RESULT);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

#define AS_INTRINSIC_ROW(name) [FAST_##name] = { emit_intrinsic, 0, ANY_COUNT, false },

enum { ANY_COUNT = UINT8_MAX };

static const struct {
    void (*emit)(Baseline *jit, MacroAssembler *masm, const Instruction *pc, FastCall which);
    uint8_t min_count, max_count;
    bool reads_this;
} fast_calls[FAST_CALL_COUNT] = {
    [FAST_math_abs] = { emit_math_abs, 1, 1, false },
    [FAST_math_floor] = { emit_math_round_off, 1, 1, false },
    [FAST_math_ceil] = { emit_math_round_off, 1, 1, false },
    [FAST_math_round] = { emit_math_round_off, 1, 1, false },
    [FAST_math_sin] = { emit_math_in_c, 1, 1, false },
    [FAST_math_cos] = { emit_math_in_c, 1, 1, false },
    [FAST_math_exp] = { emit_math_in_c, 1, 1, false },
    [FAST_math_log] = { emit_math_in_c, 1, 1, false },
    [FAST_math_pow] = { emit_math_in_c, 2, 2, false },
    [FAST_math_trunc] = { emit_math_in_c, 1, 1, false },
    [FAST_math_sqrt] = { emit_math_on_double, 1, 1, false },
    [FAST_math_fround] = { emit_math_on_double, 1, 1, false },
    [FAST_math_min] = { emit_math_extreme, 2, 2, false },
    [FAST_math_max] = { emit_math_extreme, 2, 2, false },
    [FAST_math_imul] = { emit_math_imul, 2, 2, false },
    [FAST_string_char_code_at] = { emit_string_character, 1, 1, true },
    [FAST_string_char_at] = { emit_string_character, 1, 1, true },
    [FAST_string_from_char_code] = { emit_string_from_char_code, 1, 1, false },
    [FAST_map_get] = { emit_collection_lookup, 1, 1, true },
    [FAST_map_has] = { emit_collection_lookup, 1, 1, true },
    [FAST_set_has] = { emit_collection_lookup, 1, 1, true },
    [FAST_array_push] = { emit_array_push, 1, 1, true },
    [FAST_array_pop] = { emit_array_pop, 0, 0, true },
    [FAST_function_call] = { emit_function_call, 1, ANY_COUNT, true },
    FOR_EACH_INTRINSIC_CALL(AS_INTRINSIC_ROW) // One row for each.
};

bool baseline_try_fast_call(Baseline *jit)
{
    const Instruction *pc = jit->pc;
    MacroAssembler *masm = &jit->masm;
    FastCall which = jit->profile & CALL_FAST_MASK;
    if (!which || jit->vm->call_tracer || (jit->profile & CALL_SAW_OTHER)
        || pc->d < fast_calls[which].min_count || pc->d > fast_calls[which].max_count
        || (which == FAST_function_call && (pc->flags & FLAG_TAIL))
        || (fast_calls[which].reads_this && (pc->flags & FLAG_NO_THIS))
        || (fast_calls[which].emit == emit_math_round_off && !masm_supports_rounding(masm)))
        return false;
    Value callee = jit->code->realm->fast_callees[which];
    baseline_embed(jit, value_as_cell(callee));
    baseline_guard(jit,
        masm_branch_value(
            masm, IF_NOT_EQUAL, baseline_value(jit, pc->b, VALUE_T0), CONSTANT(callee)));
    fast_calls[which].emit(jit, masm, pc, which);
    // A slow case makes a real call, which overwrites the registers from c up.
    registers_forget(&jit->registers, pc->c, pc->a - 1);
    registers_forget(&jit->registers, MAX(pc->c, pc->a + 1), INT32_MAX);
    return true;
}
