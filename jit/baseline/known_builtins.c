// Emitters for calls that have only ever reached one known built-in.
#include "jit/baseline/compiler.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/objects/elements.h"

#define THIS (pc->c + FRAME_THIS)
#define ARGUMENT(index) (pc->c + FRAME_FIRST_ARGUMENT + (index))
#define BUILTIN_EMITTER(name) \
    static void emit_##name( \
        Baseline *jit, MacroAssembler *masm, const Instruction *pc, KnownBuiltin which)

static bool saw_double(const Baseline *jit)
{
    return jit->profile & CALL_SAW_DOUBLE;
}

BUILTIN_EMITTER(math_on_double)
{
    FloatReg operand = baseline_double(jit, ARGUMENT(0), FLOAT_T0),
             result = baseline_new_float(jit);
    if (which == BUILTIN_math_abs) {
        masm_abs_double(masm, result, operand);
    } else if (which == BUILTIN_math_sqrt) {
        masm_sqrt_double(masm, result, operand);
    } else {
        masm_convert_double_to_float(masm, result, operand);
        masm_convert_float_to_double(masm, result, result);
    }
    baseline_set_double(jit, pc->a, result);
}

BUILTIN_EMITTER(math_abs)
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

BUILTIN_EMITTER(math_round_off)
{
    FloatReg operand = baseline_double(jit, ARGUMENT(0), FLOAT_T0);
    ValueRegs result = baseline_new_value(jit);
    FloatReg whole = baseline_new_float(jit);
    if (which == BUILTIN_math_floor)
        masm_floor_double(masm, whole, operand);
    else
        masm_ceil_double(masm, whole, operand);
    baseline_guard(jit,
        masm_branch_convert_double_to_int32(masm, result.payload, whole,
            which == BUILTIN_math_round ? NEGATIVE_ZERO_IS_ZERO : NEGATIVE_ZERO_FAILS));
    if (which == BUILTIN_math_round) {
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

BUILTIN_EMITTER(math_extreme)
{
    bool is_min = which == BUILTIN_math_min;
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

BUILTIN_EMITTER(math_imul)
{
    Reg left = baseline_truncate(jit, ARGUMENT(0), VALUE_T0, saw_double(jit));
    Reg right = baseline_truncate(jit, ARGUMENT(1), VALUE_T1, saw_double(jit));
    ValueRegs result = baseline_new_value(jit);
    masm_mul32(masm, result.payload, left, right);
    baseline_set_int32(jit, pc->a, result);
}

BUILTIN_EMITTER(string_character)
{
    Reg string = baseline_cell_of_type(jit, THIS, CELL_STRING, VALUE_T2);
    Reg index = baseline_index(jit, ARGUMENT(0), VALUE_T1, saw_double(jit));
    ValueRegs result = baseline_new_value(jit);
    baseline_load_character(jit, result.payload, string, index);
    if (which == BUILTIN_string_char_at)
        baseline_box_character(jit, result, result.payload);
    else
        baseline_set_int32(jit, pc->a, result);
}

BUILTIN_EMITTER(string_from_char_code)
{
    Reg character = baseline_index(jit, ARGUMENT(0), VALUE_T1, saw_double(jit));
    baseline_box_character(jit, baseline_new_value(jit), character);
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

BUILTIN_EMITTER(array_push)
{
    Reg array = plain_array_receiver(jit, masm, pc);
    ValueRegs length = baseline_new_value(jit);
    baseline_guard(jit, baseline_branch_if_ancestors_have_elements(masm));
    masm_load32(masm, length.payload, FIELD(array, Array, elements.length));
    JumpList is_full = { 0 };
    MasmOperand element = baseline_dense_element(masm, array, length.payload, &is_full);
    baseline_slow_case(jit, SLOW_EXPECTED, is_full.jumps);
    baseline_store_element(jit, element, ARGUMENT(0), baseline_peek(jit, ARGUMENT(0), VALUE_T1));
    masm_add32(masm, length.payload, length.payload, immediate(1));
    store_length(jit, array, length.payload);
    baseline_set_int32(jit, pc->a, length);
}

BUILTIN_EMITTER(array_pop)
{
    Reg array = plain_array_receiver(jit, masm, pc);
    ValueRegs result = baseline_new_value(jit);
    masm_load32(masm, REG_T1, FIELD(array, Array, elements.length));
    masm_sub32(masm, REG_T1, REG_T1, immediate(1));
    // See elements_length_to_trim_at.
    masm_load32(masm, result.payload, FIELD(array, Array, elements.capacity));
    masm_sub32(masm, result.payload, result.payload, immediate(MIN_CAPACITY_FOR_POP_TO_TRIM));
    masm_shift_right_signed32(masm, result.payload, result.payload, immediate(POP_TRIM_SHIFT));
    JumpList missing = { 0 };
    jump_list_add(&missing, masm_branch32(masm, IF_LESS_OR_EQUAL, REG_T1, result.payload));
    MasmOperand element = baseline_dense_element(masm, array, REG_T1, &missing);
    masm_load_value(masm, result, element);
    jump_list_add(&missing, masm_branch_if_empty(masm, result));
    baseline_guard(jit, missing.jumps);
    baseline_store_in_heap(jit, element, MASM_VALUE_OPERAND(CONSTANT(VALUE_EMPTY)));
    store_length(jit, array, REG_T1);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

// One register up, `this` is already the callee and the first argument is already `this`.
BUILTIN_EMITTER(function_call)
{
    baseline_call(jit, pc->c + 1, (uint32_t)pc->d - 1, baseline_callable(jit, THIS));
    baseline_finish_call(jit);
}

BUILTIN_EMITTER(call_on_doubles)
{
    baseline_call_math(jit, known_functions[which].address,
        (int32_t[]) { ARGUMENT(0), ARGUMENT(1) }, (unsigned)pc->d);
}

static void finish_probe(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    ValueRegs result = baseline_new_value(jit);
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, VALUE_RESULT));
    masm_move_value(masm, result, VALUE_RESULT);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

BUILTIN_EMITTER(value_probe)
{
    // The verifier cannot undo what a C function stores.
    if (known_builtin_has_side_effects(which))
        verifier_emit_end(jit);
    ValueRegs receiver = baseline_value(jit, THIS, VALUE_T1),
              argument = baseline_value(jit, ARGUMENT(0), VALUE_T2);
    CALL_HELPER(known_functions[which].address, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(receiver),
        MASM_VALUE_OPERAND(argument));
    finish_probe(jit, masm, pc);
}

static MasmOperand value_or_undefined(
    Baseline *jit, bool is_given, int32_t operand, ValueRegs scratch)
{
    if (is_given)
        return MASM_VALUE_OPERAND(baseline_value(jit, operand, scratch));
    masm_move_value(&jit->masm, scratch, CONSTANT(VALUE_UNDEFINED));
    return MASM_VALUE_OPERAND(scratch);
}

BUILTIN_EMITTER(method_probe)
{
    if (known_builtin_has_side_effects(which))
        verifier_emit_end(jit);
    MasmOperand receiver
        = value_or_undefined(jit, known_builtins[which].reads_this, THIS, VALUE_T0);
    MasmOperand first = value_or_undefined(jit, pc->d > 0, ARGUMENT(0), VALUE_T1);
    MasmOperand second = known_builtins[which].shape == BUILTIN_SHAPE_callee_probe
        ? MASM_VALUE_OPERAND(baseline_value(jit, pc->b, VALUE_T2))
        : value_or_undefined(jit, pc->d > 1, ARGUMENT(1), VALUE_T2);
    CALL_HELPER(known_functions[which].address, MASM_OPERAND(REG_VM), receiver, first, second);
    finish_probe(jit, masm, pc);
}

BUILTIN_EMITTER(frame_probe)
{
    verifier_emit_end(jit);
    code_map_publish_frame(&jit->map, code_offset_of(jit->code, pc));
    masm_lea(masm, REG_T1, frame_address(pc->c));
    CALL_HELPER(known_functions[which].address, MASM_OPERAND(REG_VM), MASM_OPERAND(REG_T1),
        MASM_OPERAND(immediate(pc->d)));
    finish_probe(jit, masm, pc);
}

typedef void BuiltinEmitter(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, KnownBuiltin which);

// NULL unless the built-in has a form that needs no C function.
static BuiltinEmitter *inline_emitter(const Baseline *jit, KnownBuiltin which)
{
    switch (which) {
    case BUILTIN_math_abs:
        return emit_math_abs;
    case BUILTIN_math_ceil:
    case BUILTIN_math_floor:
    case BUILTIN_math_round:
        return masm_supports_rounding(&jit->masm) ? emit_math_round_off : NULL;
    case BUILTIN_math_fround:
    case BUILTIN_math_sqrt:
        return emit_math_on_double;
    case BUILTIN_math_max:
    case BUILTIN_math_min:
        return emit_math_extreme;
    case BUILTIN_math_imul:
        return emit_math_imul;
    case BUILTIN_string_char_at:
    case BUILTIN_string_char_code_at:
        return emit_string_character;
    case BUILTIN_string_from_char_code:
        return emit_string_from_char_code;
    case BUILTIN_array_pop:
        return emit_array_pop;
    case BUILTIN_array_push:
        return emit_array_push;
    case BUILTIN_function_call:
        return emit_function_call;
    default:
        return NULL;
    }
}

static BuiltinEmitter *shape_emitter(BuiltinShape shape)
{
    switch (shape) {
    case BUILTIN_SHAPE_unary:
    case BUILTIN_SHAPE_binary:
        return emit_call_on_doubles;
    case BUILTIN_SHAPE_value_probe:
    case BUILTIN_SHAPE_boolean_probe:
        return emit_value_probe;
    case BUILTIN_SHAPE_frame_probe:
        return emit_frame_probe;
    case BUILTIN_SHAPE_gives_value:
    case BUILTIN_SHAPE_gives_boolean:
    case BUILTIN_SHAPE_gives_int32:
    case BUILTIN_SHAPE_gives_number:
    case BUILTIN_SHAPE_gives_string:
    case BUILTIN_SHAPE_gives_bigint:
    case BUILTIN_SHAPE_callee_probe:
        return emit_method_probe;
    case BUILTIN_SHAPE_inline_only:
        break;
    }
    return NULL;
}

bool baseline_try_known_builtin(Baseline *jit)
{
    const Instruction *pc = jit->pc;
    MacroAssembler *masm = &jit->masm;
    KnownBuiltin which = profile_only_builtin(jit->profile);
    const KnownBuiltinInfo *info = &known_builtins[which];
    if (!known_builtin_takes(which, (uint32_t)pc->d) || jit->vm->call_tracer
        || (info->effect == BUILTIN_EFFECT_calls && (pc->flags & FLAG_TAIL))
        || (info->reads_this && (pc->flags & FLAG_NO_THIS)))
        return false;
    BuiltinEmitter *emit = inline_emitter(jit, which);
    if (!emit)
        emit = shape_emitter(info->shape);
    if (!emit)
        return false;
    Value callee = jit->code->realm->known_callees[which];
    baseline_embed(jit, value_as_cell(callee));
    baseline_guard(jit,
        masm_branch_value(
            masm, IF_NOT_EQUAL, baseline_value(jit, pc->b, VALUE_T0), CONSTANT(callee)));
    emit(jit, masm, pc, which);
    // A slow case makes a real call, which overwrites the registers from c up.
    registers_forget(&jit->registers, pc->c, pc->a - 1);
    registers_forget(&jit->registers, MAX(pc->c, pc->a + 1), INT32_MAX);
    return true;
}
