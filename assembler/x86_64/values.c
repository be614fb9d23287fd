// Moves, tests, boxes and unboxes JavaScript values on x86-64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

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
    // An offset from the tag register takes 4 or 7 bytes instead of 10.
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

// For two constants that differ in a single bit.
static X86Condition test_for_either(MacroAssembler *masm, MasmOperand value, int first, int second)
{
    masm_move(masm, REG_SCRATCH, value);
    masm_or_pointer(masm, REG_SCRATCH, REG_SCRATCH, immediate(first ^ second));
    x86_arithmetic(&masm->buffer, X86_CMP, WIDTH_64, SCRATCH, CONSTANT(first | second));
    return X86_IF_E;
}

static X86Condition test_for_double(MacroAssembler *masm, MasmOperand value)
{
    // Its tag is neither the lowest nor the highest.
    masm_move(masm, REG_SCRATCH, value);
    masm_shift_right_unsigned_pointer(masm, REG_SCRATCH, REG_SCRATCH, immediate(TAG_SHIFT));
    masm_sub32(masm, REG_SCRATCH, REG_SCRATCH, immediate(1));
    x86_arithmetic(
        &masm->buffer, X86_CMP, WIDTH_32, SCRATCH, CONSTANT((VALUE_NUMBER_TAG >> TAG_SHIFT) - 1));
    return X86_IF_B;
}

// Gives the condition under which the answer is yes.
static X86Condition test_setting_flags(MacroAssembler *masm, MasmValueTest test, MasmOperand value)
{
    CodeBuffer *buffer = &masm->buffer;
    switch (test) {
    case MASM_IS_INT32:
        x86_arithmetic(buffer, X86_CMP, WIDTH_64, value, MASM_OPERAND(REG_NUMBER_TAG));
        return X86_IF_AE;
    case MASM_IS_NUMBER:
        x86_test(buffer, WIDTH_64, value, MASM_OPERAND(REG_NUMBER_TAG));
        return X86_IF_NE;
    case MASM_IS_DOUBLE:
        return test_for_double(masm, value);
    case MASM_IS_CELL:
        x86_test(buffer, WIDTH_64, value, MASM_OPERAND(REG_NOT_CELL_MASK));
        return X86_IF_E;
    case MASM_IS_BOOLEAN:
        return test_for_either(masm, value, VALUE_BITS_FALSE, VALUE_BITS_TRUE);
    case MASM_IS_NULLISH:
        return test_for_either(masm, value, VALUE_BITS_NULL, VALUE_BITS_UNDEFINED);
    case MASM_IS_EMPTY:
        if (value.kind == MASM_REGISTER)
            x86_test(buffer, WIDTH_64, value, value);
        else
            x86_arithmetic(buffer, X86_CMP, WIDTH_64, value, CONSTANT(VALUE_BITS_EMPTY));
        return X86_IF_E;
    }
    UNREACHABLE();
}

Jump masm_branch_on_type(MacroAssembler *masm, MasmValueTest test, bool expected, MasmOperand value)
{
    return x86_jump_if(masm, test_setting_flags(masm, test, value) ^ !expected);
}

void masm_test_type(
    MacroAssembler *masm, MasmValueTest test, bool expected, Reg to, MasmOperand value)
{
    x86_materialize(masm, test_setting_flags(masm, test, value) ^ !expected, to);
}

Jump masm_branch_if_not_both_int32(MacroAssembler *masm, ValueRegs left, ValueRegs right)
{
    masm_and_pointer(masm, REG_SCRATCH, left.payload, right.payload);
    return masm_branch_if_not_int32(masm, SCRATCH);
}

void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_add_pointer(masm, to.payload, from, REG_NUMBER_TAG);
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
    x86_emit(&masm->buffer, X86_MOVQ_FROM_XMM, from, MASM_OPERAND(to.payload));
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
    x86_emit(&masm->buffer, X86_MOVQ_TO_XMM, to, SCRATCH);
}

#endif
