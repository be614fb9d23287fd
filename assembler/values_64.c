// Moves, tests, boxes and unboxes JavaScript values on 64-bit CPUs.
#include "assembler/target.h"

#if SKIPJACK_JIT_IS_64_BIT

#include "assembler/back_end_64.h"

#include <math.h>

enum { TAG_SHIFT = 49 };
_Static_assert(VALUE_DOUBLE_OFFSET == 1ull << TAG_SHIFT, "doubles start at the first tag");
_Static_assert(VALUE_NUMBER_TAG + VALUE_DOUBLE_OFFSET == 0, "the tag is the offset negated");
_Static_assert(VALUE_BITS_TRUE == (VALUE_BITS_FALSE | 1), "a boolean is its lowest bit");

static bool is_int32_constant(MasmOperand value)
{
    return value.kind == MASM_IMMEDIATE && (uint64_t)value.bits >= VALUE_NUMBER_TAG;
}

void masm_value_load(MacroAssembler *masm, ValueRegs to, MasmOperand from)
{
    // An offset from the tag register is shorter than a 64-bit constant.
    if (is_int32_constant(from) && (uint64_t)from.bits - VALUE_NUMBER_TAG <= INT32_MAX)
        masm_lea(masm, to.payload, address_at(REG_NUMBER_TAG, (int32_t)from.bits));
    else
        masm_move(masm, to.payload, from);
}

static MasmOperand encodable_value(MacroAssembler *masm, MasmOperand value)
{
    if (!is_int32_constant(value))
        return value;
    if ((uint64_t)value.bits == VALUE_NUMBER_TAG)
        return MASM_OPERAND(REG_NUMBER_TAG);
    masm_value_load(masm, (ValueRegs) { REG_SCRATCH }, value);
    return SCRATCH;
}

void masm_value_store(MacroAssembler *masm, MasmOperand memory, MasmOperand from)
{
    masm_store(masm, WIDTH_64, memory, encodable_value(masm, from));
}

Jump masm_value_branch(
    MacroAssembler *masm, Condition condition, MasmOperand left, MasmOperand right)
{
    ASSERT(condition <= IF_NOT_EQUAL);
    return masm_branch(masm, condition, WIDTH_64, left, encodable_value(masm, right));
}

void masm_value_compare(
    MacroAssembler *masm, Condition condition, Reg to, MasmOperand left, MasmOperand right)
{
    ASSERT(condition <= IF_NOT_EQUAL);
    masm_compare(masm, condition, WIDTH_64, to, left, encodable_value(masm, right));
}

// What is left of a type test once any operations that prepare it have been emitted.
typedef struct LastStep {
    Condition condition; // From IF_ZERO on, it is about the operands' bitwise and.
    Width width;
    MasmOperand left;
    MasmOperand right;
} LastStep;

static Reg value_in_register(MacroAssembler *masm, MasmOperand value)
{
    if (value.kind == MASM_REGISTER)
        return value.base;
    masm_move(masm, REG_SCRATCH, value);
    return REG_SCRATCH;
}

// For two constants that differ in a single bit.
static LastStep test_for_either(MacroAssembler *masm, MasmOperand value, int first, int second)
{
    Reg bits = value_in_register(masm, value);
    masm_or_pointer(masm, REG_SCRATCH, bits, immediate(first ^ second));
    return (LastStep) { IF_EQUAL, WIDTH_64, SCRATCH, CONSTANT(first | second) };
}

static LastStep test_for_double(MacroAssembler *masm, MasmOperand value)
{
    // Its tag is neither the lowest nor the highest.
    Reg bits = value_in_register(masm, value);
    masm_shift_right_unsigned_pointer(masm, REG_SCRATCH, bits, immediate(TAG_SHIFT));
    masm_sub32(masm, REG_SCRATCH, REG_SCRATCH, immediate(1));
    return (
        LastStep) { IF_BELOW, WIDTH_32, SCRATCH, CONSTANT((VALUE_NUMBER_TAG >> TAG_SHIFT) - 1) };
}

// The step's condition holds when the answer is yes.
static LastStep prepare_test(MacroAssembler *masm, MasmValueTest test, MasmOperand value)
{
    switch (test) {
    case MASM_IS_INT32:
        return (LastStep) { IF_ABOVE_OR_EQUAL, WIDTH_64, value, MASM_OPERAND(REG_NUMBER_TAG) };
    case MASM_IS_NUMBER:
        return (LastStep) { IF_NOT_ZERO, WIDTH_64, value, MASM_OPERAND(REG_NUMBER_TAG) };
    case MASM_IS_DOUBLE:
        return test_for_double(masm, value);
    case MASM_IS_CELL:
        return (LastStep) { IF_ZERO, WIDTH_64, value, MASM_OPERAND(REG_NOT_CELL_MASK) };
    case MASM_IS_BOOLEAN:
        return test_for_either(masm, value, VALUE_BITS_FALSE, VALUE_BITS_TRUE);
    case MASM_IS_NULLISH:
        return test_for_either(masm, value, VALUE_BITS_NULL, VALUE_BITS_UNDEFINED);
    case MASM_IS_EMPTY:
        return (LastStep) { IF_EQUAL, WIDTH_64, value, CONSTANT(VALUE_BITS_EMPTY) };
    }
    UNREACHABLE();
}

Jump masm_branch_on_type(MacroAssembler *masm, MasmValueTest test, bool expected, MasmOperand value)
{
    LastStep step = prepare_test(masm, test, value);
    Condition condition = expected ? step.condition : condition_invert(step.condition);
    if (condition >= IF_ZERO)
        return masm_branch_test(masm, condition, step.width, step.left, step.right);
    return masm_branch(masm, condition, step.width, step.left, step.right);
}

void masm_test_type(
    MacroAssembler *masm, MasmValueTest test, bool expected, Reg to, MasmOperand value)
{
    LastStep step = prepare_test(masm, test, value);
    Condition condition = expected ? step.condition : condition_invert(step.condition);
    if (condition >= IF_ZERO)
        masm_test(masm, condition, step.width, to, step.left, step.right);
    else
        masm_compare(masm, condition, step.width, to, step.left, step.right);
}

Jump masm_branch_if_not_both_int32(MacroAssembler *masm, ValueRegs left, ValueRegs right)
{
    masm_and_pointer(masm, REG_SCRATCH, left.payload, right.payload);
    return masm_branch_if_not_int32(masm, SCRATCH);
}

void masm_box_boolean(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_add32(masm, to.payload, from, immediate(VALUE_BITS_FALSE));
}

void masm_box_cell(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_move(masm, to.payload, from);
}

void masm_box_double(MacroAssembler *masm, ValueRegs to, FloatReg from)
{
    masm_move_double_to_bits(masm, to.payload, from);
    masm_sub_pointer(masm, to.payload, to.payload, REG_NUMBER_TAG);
}

void masm_unbox_int32(MacroAssembler *masm, Reg to, ValueRegs from)
{
    masm_move32(masm, to, from.payload);
}

void masm_unbox_boolean(MacroAssembler *masm, Reg to, ValueRegs from)
{
    masm_sub32(masm, to, from.payload, immediate(VALUE_BITS_FALSE));
}

void masm_unbox_cell(MacroAssembler *masm, Reg to, ValueRegs from)
{
    masm_move(masm, to, from.payload);
}

void masm_unbox_double(MacroAssembler *masm, FloatReg to, ValueRegs from)
{
    masm_add_pointer(masm, REG_SCRATCH, from.payload, REG_NUMBER_TAG);
    masm_move_bits_to_double(masm, to, REG_SCRATCH);
}

// Taking off the offset leaves every other value at or above twice the tag.
Jump masm_try_unbox_double(MacroAssembler *masm, FloatReg to, ValueRegs from, Reg scratch)
{
    masm_add_pointer(masm, scratch, from.payload, REG_NUMBER_TAG);
    masm_add_pointer(masm, REG_SCRATCH, REG_NUMBER_TAG, REG_NUMBER_TAG);
    Jump is_other = masm_branch_pointer(masm, IF_ABOVE_OR_EQUAL, scratch, REG_SCRATCH);
    masm_move_bits_to_double(masm, to, scratch);
    return is_other;
}

void masm_canonicalize_nan(MacroAssembler *masm, FloatReg reg)
{
    Jump is_ordinary = masm_branch_double(masm, IF_DOUBLE_ORDERED, reg, reg);
    masm_move_double_constant(masm, reg, NAN);
    masm_link_here(masm, is_ordinary);
}

#endif
