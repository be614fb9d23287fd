// Emitters for computed keys: arrays, strings and typed arrays in line, and a probe for the rest.
#include "jit/baseline/compiler.h"
#include "runtime/caches/probes.h"
#include "runtime/objects/array.h"
#include "runtime/objects/typed_array.h"

static Scale element_scale(CellType type)
{
#define AS_SIZE(name, Type, ...) sizeof(Type),
    static const uint8_t sizes[] = { FOR_EACH_TYPED_ARRAY(AS_SIZE) };
    return (Scale)__builtin_ctz(sizes[type - CELL_FIRST_TYPED_ARRAY]);
}

static void guard_unless_missing_was_seen(Baseline *jit, Jump jump)
{
    if (jit->profile & ELEMENT_MISSING)
        baseline_slow_case(jit, SLOW_EXPECTED, jump);
    else
        baseline_guard(jit, jump);
}

// Both clobber T0. An index is compared as unsigned, so a negative one is out of range.
static MasmOperand typed_element(
    Baseline *jit, MacroAssembler *masm, Reg array, Reg index, CellType type)
{
    guard_unless_missing_was_seen(
        jit, masm_branch32(masm, IF_ABOVE_OR_EQUAL, index, FIELD(array, TypedArray, length)));
    masm_load_pointer(masm, REG_T0, FIELD(array, TypedArray, data));
    return MASM_OPERAND(address_indexed(REG_T0, index, element_scale(type), 0));
}

MasmOperand baseline_dense_element(
    MacroAssembler *masm, Reg array, Reg index, JumpList *out_of_range)
{
    jump_list_add(out_of_range,
        masm_branch32(masm, IF_ABOVE_OR_EQUAL, index, FIELD(array, Array, elements.capacity)));
    masm_load_pointer(masm, REG_T0, FIELD(array, Array, elements.values));
    return MASM_OPERAND(address_indexed(REG_T0, index, TIMES_8, 0));
}

void baseline_store_element(Baseline *jit, MasmOperand element, int32_t operand, MasmOperand value)
{
    baseline_store_in_heap(jit, element, value);
    if (!baseline_needs_barrier(jit, operand))
        return;
    if (baseline_known(jit, operand) >= KNOWN_CELL)
        write_barrier_emit(&jit->masm, element);
    else
        write_barrier_emit_if_cell(&jit->masm, element, value);
}

Jump baseline_branch_unless_plain_array(MacroAssembler *masm, Reg cell)
{
    masm_load_pointer(masm, REG_T0, FIELD(cell, Cell, structure));
    return masm_branch_test8(
        masm, IF_ZERO, FIELD(REG_T0, Structure, flags), immediate(STRUCTURE_PLAIN_ARRAY));
}

Jump baseline_branch_if_ancestors_have_elements(MacroAssembler *masm)
{
    return masm_branch8(masm, IF_NOT_EQUAL, VM_FIELD(array_ancestors_have_elements), immediate(0));
}

static void get_from_array(Baseline *jit, MacroAssembler *masm, Reg array, Reg index)
{
    ValueRegs result = baseline_new_value(jit);
    JumpList missing = { 0 };
    masm_load_value(masm, result, baseline_dense_element(masm, array, index, &missing));
    if (jit->profile & ELEMENT_MISSING) {
        Jump present = masm_branch_if_not_empty(masm, result);
        masm_link_list_here(masm, &missing);
        baseline_guard(jit, masm_branch_test32(masm, IF_NEGATIVE, index, immediate(-1)));
        baseline_guard(jit, baseline_branch_unless_plain_array(masm, array));
        baseline_guard(jit, baseline_branch_if_ancestors_have_elements(masm));
        masm_move_value(masm, result, CONSTANT(VALUE_UNDEFINED));
        masm_link_here(masm, present);
    } else {
        jump_list_add(&missing, masm_branch_if_empty(masm, result));
        baseline_guard(jit, missing.jumps);
    }
    baseline_set(jit, jit->pc->a, result, KNOWN_NOTHING);
}

void baseline_load_character(Baseline *jit, Reg to, Reg string, Reg index)
{
    MacroAssembler *masm = &jit->masm;
    baseline_guard(
        jit, masm_branch32(masm, IF_ABOVE_OR_EQUAL, index, FIELD(string, String, length)));
    masm_load_pointer(masm, REG_T0, FIELD(string, String, characters));
    Jump is_narrow = masm_branch_test8(
        masm, IF_ZERO, FIELD(string, String, bits), immediate(STRING_WIDE | STRING_ROPE));
    baseline_guard(jit,
        masm_branch_test8(masm, IF_NOT_ZERO, FIELD(string, String, bits), immediate(STRING_ROPE)));
    masm_load16(masm, to, address_indexed(REG_T0, index, TIMES_2, 0));
    Jump done = masm_jump(masm);
    masm_link_here(masm, is_narrow);
    masm_load8(masm, to, address_indexed(REG_T0, index, TIMES_1, 0));
    masm_link_here(masm, done);
}

void baseline_box_character(Baseline *jit, ValueRegs to, Reg character)
{
    MacroAssembler *masm = &jit->masm;
    baseline_guard(jit,
        masm_branch32(
            masm, IF_ABOVE_OR_EQUAL, character, immediate(COUNT_OF(static_cells.characters))));
    masm_mul32(masm, to.payload, character, immediate(sizeof(String)));
    masm_add_pointer(masm, to.payload, to.payload, immediate_pointer(static_cells.characters));
    masm_box_cell(masm, to, to.payload);
    baseline_set(jit, jit->pc->a, to, jit->slow.kind ? KNOWN_NOTHING : KNOWN_TYPE(CELL_STRING));
}

static void get_from_typed_array(
    Baseline *jit, MacroAssembler *masm, Reg array, Reg index, CellType type)
{
    MasmOperand element = typed_element(jit, masm, array, index, type);
    int32_t destination = jit->pc->a;
    if (type == CELL_float32_array || type == CELL_float64_array) {
        FloatReg number = baseline_new_float(jit);
        if (type == CELL_float32_array) {
            masm_load_float(masm, number, element);
            masm_convert_float_to_double(masm, number, number);
        } else {
            masm_load_double(masm, number, element);
        }
        masm_canonicalize_nan(masm, number);
        baseline_set_double(jit, destination, number);
        return;
    }
    ValueRegs result = baseline_new_value(jit);
    if (type == CELL_int8_array || type == CELL_int16_array)
        masm_load_signed(masm, (Width)element_scale(type), result.payload, element);
    else
        masm_load(masm, (Width)element_scale(type), result.payload, element);
    if (type == CELL_uint32_array)
        baseline_set_uint32(jit, result, jit->profile & ELEMENT_DOUBLE_VALUE);
    else
        baseline_set_int32(jit, destination, result);
}

// Where a site has seen arrays among other things, their elements still need no call.
static MasmOperand try_dense_element(
    MacroAssembler *masm, ValueRegs base, ValueRegs key, ValueRegs scratch, JumpList *otherwise)
{
    jump_list_add(otherwise, masm_branch_if_not_int32(masm, key));
    jump_list_add(otherwise, masm_branch_if_not_cell(masm, base));
    jump_list_add(otherwise, baseline_branch_unless_plain_array(masm, base.payload));
    masm_unbox_int32(masm, scratch.payload, key);
    MasmOperand element = baseline_dense_element(masm, base.payload, scratch.payload, otherwise);
    jump_list_add(otherwise, masm_branch_if_empty(masm, element));
    return element;
}

// For `in` too.
static void get_from_anything(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    ValueRegs base = baseline_value(jit, pc->b, VALUE_T2),
              key = baseline_value(jit, pc->c, VALUE_T1);
    ValueRegs result = baseline_new_value(jit);
    Jump done = { 0 };
    if (jit->profile & ELEMENT_ARRAY) {
        JumpList otherwise = { 0 };
        MasmOperand element = try_dense_element(masm, base, key, result, &otherwise);
        masm_move_value(
            masm, result, pc->opcode == OP_in ? MASM_VALUE_OPERAND(CONSTANT(VALUE_TRUE)) : element);
        done = masm_jump(masm);
        masm_link_list_here(masm, &otherwise);
    }
    CALL_HELPER(pc->opcode == OP_in ? probe_has : probe_get, MASM_OPERAND(REG_VM),
        MASM_VALUE_OPERAND(base), MASM_VALUE_OPERAND(key));
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, VALUE_RESULT));
    masm_move_value(masm, result, VALUE_RESULT);
    masm_link_here(masm, done);
    baseline_set(jit, pc->a, result, pc->opcode == OP_in ? KNOWN_BOOLEAN : KNOWN_NOTHING);
}

EMITTER(in)
{
    if (!jit->profile)
        baseline_call_slow_path(jit, SLOW_UNFORESEEN);
    else if (!baseline_try_constant_key(jit))
        get_from_anything(jit, masm, pc);
}

EMITTER(get_by_value)
{
    if (baseline_try_constant_key(jit))
        return;
    CellType type = profile_only_base_type(jit->profile);
    if (!jit->profile) {
        baseline_call_slow_path(jit, SLOW_UNFORESEEN);
        return;
    }
    if (type == CELL_OBJECT) {
        get_from_anything(jit, masm, pc);
        return;
    }
    Reg base = baseline_cell_of_type(jit, pc->b, type, VALUE_T2);
    Reg index = baseline_index(jit, pc->c, VALUE_T1, jit->profile & ELEMENT_DOUBLE_INDEX);
    if (type == CELL_STRING) {
        ValueRegs result = baseline_new_value(jit);
        baseline_load_character(jit, result.payload, base, index);
        baseline_box_character(jit, result, result.payload);
    } else if (type >= CELL_FIRST_TYPED_ARRAY) {
        get_from_typed_array(jit, masm, base, index, type);
    } else {
        get_from_array(jit, masm, base, index);
    }
}

static void put_in_array(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    Reg array = baseline_cell(jit, pc->b, VALUE_T2);
    Reg index = baseline_index(jit, pc->c, VALUE_T1, jit->profile & ELEMENT_DOUBLE_INDEX);
    const Structure *structure = baseline_fact(jit, pc->b).structure;
    if (!structure || !(structure->flags & STRUCTURE_PLAIN_ARRAY)
        || (structure->flags & STRUCTURE_DICTIONARY)) {
        baseline_guard(jit, baseline_branch_unless_plain_array(masm, array));
        baseline_learn(jit, pc->b, KNOWN_TYPE(CELL_ARRAY), structure);
    }
    JumpList out_of_range = { 0 };
    MasmOperand element = baseline_dense_element(masm, array, index, &out_of_range);
    guard_unless_missing_was_seen(jit, out_of_range.jumps);
    if (jit->profile & ELEMENT_MISSING) {
        JumpList ready = { masm_branch_if_not_empty(masm, element) };
        baseline_slow_case(jit, SLOW_EXPECTED, baseline_branch_if_ancestors_have_elements(masm));
        Address length = FIELD(array, Array, elements.length);
        jump_list_add(&ready, masm_branch32(masm, IF_BELOW, index, length));
        verifier_emit_store(jit, MASM_OPERAND(length), STORE_LENGTH);
        masm_store32(masm, length, index);
        masm_add32_to_memory(masm, length, immediate(1));
        masm_link_list_here(masm, &ready);
    } else {
        baseline_guard(jit, masm_branch_if_empty(masm, element));
    }
    baseline_store_element(jit, element, pc->a, baseline_peek(jit, pc->a, VALUE_T2));
}

static Reg clamp_to_byte(MacroAssembler *masm, Reg to, Reg from)
{
    masm_move32(masm, to, from);
    Jump fits = masm_branch32(masm, IF_BELOW_OR_EQUAL, to, immediate(255));
    masm_shift_right_signed32(masm, to, to, immediate(31));
    masm_not32(masm, to, to);
    masm_link_here(masm, fits);
    return to;
}

// Clobbers both floating temporaries.
static Reg round_to_byte(MacroAssembler *masm, Reg to, FloatReg from)
{
    JumpList done = { 0 };
    masm_move32(masm, to, immediate(0));
    masm_move_double_constant(masm, FLOAT_T1, 0);
    jump_list_add(
        &done, masm_branch_double(masm, IF_DOUBLE_LESS_OR_EQUAL_OR_UNORDERED, from, FLOAT_T1));
    masm_move32(masm, to, immediate(255));
    masm_move_double_constant(masm, FLOAT_T1, 255);
    jump_list_add(&done, masm_branch_double(masm, IF_DOUBLE_GREATER_OR_EQUAL, from, FLOAT_T1));
    // Beside 2^52 a double has no room for a fraction, so adding it rounds, with ties to even.
    masm_move_double_constant(masm, FLOAT_T1, 0x1p52);
    masm_add_double(masm, FLOAT_T0, from, FLOAT_T1);
    masm_sub_double(masm, FLOAT_T0, FLOAT_T0, FLOAT_T1);
    jump_list_add(&done, masm_branch_truncate_double_to_int32(masm, to, FLOAT_T0));
    masm_link_list_here(masm, &done);
    return to;
}

static void put_in_typed_array(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, CellType type)
{
    ValueRegs spare = baseline_new_value(jit);
    Reg array = baseline_cell_of_type(jit, pc->b, type, spare);
    Reg index = baseline_index(jit, pc->c, VALUE_T1, jit->profile & ELEMENT_DOUBLE_INDEX);
    if (type == CELL_float32_array || type == CELL_float64_array) {
        FloatReg number = baseline_double(jit, pc->a, FLOAT_T0);
        masm_canonicalize_nan(masm, number);
        MasmOperand element = typed_element(jit, masm, array, index, type);
        verifier_emit_store(jit, element, STORE_ELEMENT);
        if (type == CELL_float64_array) {
            masm_store_double(masm, element, number);
            return;
        }
        masm_convert_double_to_float(masm, FLOAT_T0, number);
        masm_store_float(masm, element, FLOAT_T0);
        return;
    }
    bool may_be_double = jit->profile & ELEMENT_DOUBLE_VALUE;
    Reg integer;
    if (type == CELL_uint8_clamped_array && may_be_double) {
        integer = round_to_byte(masm, REG_T2, baseline_double(jit, pc->a, FLOAT_T0));
    } else if (type == CELL_uint8_clamped_array) {
        integer = clamp_to_byte(masm, REG_T2, baseline_int32(jit, pc->a, VALUE_T2));
    } else {
        integer = baseline_truncate(jit, pc->a, VALUE_T2, may_be_double);
    }
    MasmOperand element = typed_element(jit, masm, array, index, type);
    verifier_emit_store(jit, element, STORE_ELEMENT);
    masm_store(masm, (Width)element_scale(type), element, MASM_OPERAND(integer));
}

static void put_in_anything(Baseline *jit, MacroAssembler *masm, const Instruction *pc)
{
    ValueRegs spares[] = { baseline_new_value(jit), baseline_new_value(jit) };
    ValueRegs base = baseline_value(jit, pc->b, VALUE_T2),
              key = baseline_value(jit, pc->c, VALUE_T1);
    ValueRegs value = baseline_value(jit, pc->a, spares[0]);
    Jump done = { 0 };
    bool defines = pc->opcode == OP_define_by_value;
    if ((jit->profile & ELEMENT_ARRAY) && !defines) {
        JumpList otherwise = { 0 };
        baseline_store_element(jit, try_dense_element(masm, base, key, spares[1], &otherwise),
            pc->a, MASM_VALUE_OPERAND(value));
        done = masm_jump(masm);
        masm_link_list_here(masm, &otherwise);
    }
    CALL_HELPER(defines ? probe_define : probe_put, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(base),
        MASM_VALUE_OPERAND(key), MASM_VALUE_OPERAND(value));
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_test8(masm, IF_ZERO, REG_RESULT, immediate(1)));
    masm_link_here(masm, done);
}

EMITTER(put_by_value)
{
    if (baseline_try_constant_key(jit))
        return;
    CellType type = profile_only_base_type(jit->profile);
    if (type == CELL_ARRAY)
        put_in_array(jit, masm, pc);
    else if (!jit->profile || (pc->opcode == OP_define_by_value && jit->profile != ELEMENT_NAMED))
        baseline_call_slow_path(jit, jit->profile ? SLOW_EXPECTED : SLOW_UNFORESEEN);
    else if (type >= CELL_FIRST_TYPED_ARRAY)
        put_in_typed_array(jit, masm, pc, type);
    else
        put_in_anything(jit, masm, pc);
}
