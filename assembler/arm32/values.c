// Moves, tests, boxes and unboxes JavaScript values on ARMv7, a word at a time.
//
// The high word, or tag, is zero unless the value is a number.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

enum {
    INT32_TAG = (int32_t)(VALUE_NUMBER_TAG >> 32),
    FIRST_DOUBLE_TAG = VALUE_DOUBLE_OFFSET >> 32
};
_Static_assert(INT32_TAG == -FIRST_DOUBLE_TAG, "the tag is the offset negated");
_Static_assert(VALUE_BITS_TRUE == (VALUE_BITS_FALSE | 1), "a boolean is its lowest bit");
_Static_assert(VALUE_OTHER_TAG < WORD_SIZE, "an aligned pointer lacks it");

static MasmOperand payload_of(MasmOperand value)
{
    return value.kind == MASM_REGISTER ? MASM_OPERAND(value.base) : value;
}

static MasmOperand tag_of(MasmOperand value)
{
    if (value.kind == MASM_REGISTER)
        return MASM_OPERAND(arm_tag_register((ValueRegs) { value.base }));
    value.bits
        = value.kind == MASM_IMMEDIATE ? value.bits >> 32 : (int32_t)(value.bits + WORD_SIZE);
    return value;
}

static void set_tag(MacroAssembler *masm, ValueRegs value, MasmOperand from)
{
    Reg tag = arm_tag_register(value);
    VfpReg single = tag - ARM_FIRST_SINGLE;
    if (tag < ARM_FIRST_SINGLE)
        masm_move(masm, tag, from);
    else if (from.kind == MASM_MEMORY)
        arm_vfp_access(masm, VFP_LOAD_SINGLE, single, from);
    else if (!arm_is_single(from))
        EMIT(vfp,
            vfp_transfer_single(VFP_FROM_CORE, single, arm_fetch_word(masm, from, REG_SCRATCH)));
    else if (from.base != tag)
        EMIT(vfp, vfp_unary(VFP_MOVE_SINGLE, single, from.base - ARM_FIRST_SINGLE));
}

// Returns an address at which each word takes one instruction, whatever kind of register it is for.
static MasmOperand simplify_address(MacroAssembler *masm, MasmOperand memory)
{
    int32_t offset = (int32_t)memory.bits;
    bool fits = ENCODER(accepts_offset)(ARM_LOAD | WIDTH_32, offset)
        && vfp_accepts_offset(offset + WORD_SIZE);
    return MASM_OPERAND(arm_rebase(masm, memory, fits, REG_SCRATCH));
}

static bool try_paired_access(MacroAssembler *masm, ArmAccess kind, Reg payload, MasmOperand memory)
{
    if (payload != REG_T0 || !ENCODER(accepts_offset)(kind | WIDTH_64, (int32_t)memory.bits))
        return false;
    EMIT(access, kind | WIDTH_64, payload, memory.base, (int32_t)memory.bits);
    return true;
}

void masm_value_load(MacroAssembler *masm, ValueRegs to, MasmOperand from)
{
    if (from.kind == MASM_MEMORY) {
        from = simplify_address(masm, from);
        if (try_paired_access(masm, ARM_LOAD, to.payload, from))
            return;
    }
    // The tag goes first, since the payload's register may hold the address.
    set_tag(masm, to, tag_of(from));
    masm_move(masm, to.payload, payload_of(from));
}

void masm_value_store(MacroAssembler *masm, MasmOperand memory, MasmOperand from)
{
    if (from.kind == MASM_MEMORY) {
        arm_vfp_access(masm, VFP_LOAD_DOUBLE, arm_low_half(FLOAT_SCRATCH), from);
        arm_vfp_access(masm, VFP_STORE_DOUBLE, arm_low_half(FLOAT_SCRATCH), memory);
        return;
    }
    memory = simplify_address(masm, memory);
    if (from.kind == MASM_REGISTER && try_paired_access(masm, ARM_STORE, from.base, memory))
        return;
    masm_store32(masm, memory, payload_of(from));
    masm_store32(masm, tag_of(memory), tag_of(from));
}

static void compare_words(MacroAssembler *masm, MasmOperand left, MasmOperand right)
{
    arm_set_flags(masm, ARM_CMP, arm_fetch_word(masm, left, REG_SECOND_SCRATCH), right);
}

// Returns the jump taken when the payloads differ. Otherwise the flags tell whether the tags do.
static Jump compare_values(MacroAssembler *masm, MasmOperand left, MasmOperand right)
{
    compare_words(masm, payload_of(left), payload_of(right));
    Jump differs = arm_jump_if(masm, ARM_NE);
    compare_words(masm, tag_of(left), tag_of(right));
    return differs;
}

Jump masm_value_branch(
    MacroAssembler *masm, Condition condition, MasmOperand left, MasmOperand right)
{
    ASSERT(condition <= IF_NOT_EQUAL);
    Jump differs = compare_values(masm, left, right);
    Jump jump = arm_jump_if(masm, arm_condition_for(condition));
    if (condition == IF_NOT_EQUAL)
        return jump_join(differs, jump);
    masm_link_here(masm, differs);
    return jump;
}

void masm_value_compare(
    MacroAssembler *masm, Condition condition, Reg to, MasmOperand left, MasmOperand right)
{
    ASSERT(condition <= IF_NOT_EQUAL);
    masm_link_here(masm, compare_values(masm, left, right));
    arm_materialize(masm, arm_condition_for(condition), to);
}

// Tests that the tag is zero, and so is what a shift to the left leaves of the word.
static ArmCondition test_zero_with_tag(
    MacroAssembler *masm, MasmOperand value, Reg word, unsigned shift)
{
    Reg tag = arm_fetch_word(masm, tag_of(value), REG_SCRATCH);
    EMIT(data_register, ARM_ORR, ARM_SET_FLAGS, REG_SCRATCH, tag, word, ARM_LSL, shift);
    return ARM_EQ;
}

static Reg fetch_payload(MacroAssembler *masm, MasmOperand value)
{
    return arm_fetch_word(masm, payload_of(value), REG_SECOND_SCRATCH);
}

// For two constants that differ in a single bit.
static ArmCondition test_for_either(MacroAssembler *masm, MasmOperand value, int first, int second)
{
    masm_or32(masm, REG_SECOND_SCRATCH, fetch_payload(masm, value), immediate(first ^ second));
    masm_xor32(masm, REG_SECOND_SCRATCH, REG_SECOND_SCRATCH, immediate(first | second));
    return test_zero_with_tag(masm, value, REG_SECOND_SCRATCH, 0);
}

// Returns the condition under which the answer is yes.
static ArmCondition test_setting_flags(MacroAssembler *masm, MasmValueTest test, MasmOperand value)
{
    switch (test) {
    case MASM_IS_INT32:
        compare_words(masm, tag_of(value), CONSTANT(INT32_TAG));
        return ARM_EQ;
    case MASM_IS_NUMBER:
        compare_words(masm, tag_of(value), CONSTANT(0));
        return ARM_NE;
    case MASM_IS_DOUBLE:
        // The tag of an int32 wraps around to zero, just below that of a cell.
        masm_sub32(masm, REG_SCRATCH, arm_fetch_word(masm, tag_of(value), REG_SCRATCH),
            immediate(INT32_TAG));
        arm_set_flags(masm, ARM_CMP, REG_SCRATCH, CONSTANT(FIRST_DOUBLE_TAG));
        return ARM_HI;
    case MASM_IS_CELL:
        return test_zero_with_tag(masm, value, fetch_payload(masm, value), 32 - WIDTH_32);
    case MASM_IS_BOOLEAN:
        return test_for_either(masm, value, VALUE_BITS_FALSE, VALUE_BITS_TRUE);
    case MASM_IS_NULLISH:
        return test_for_either(masm, value, VALUE_BITS_NULL, VALUE_BITS_UNDEFINED);
    case MASM_IS_EMPTY:
        return test_zero_with_tag(masm, value, fetch_payload(masm, value), 0);
    }
    UNREACHABLE();
}

Jump masm_branch_on_type(MacroAssembler *masm, MasmValueTest test, bool expected, MasmOperand value)
{
    return arm_jump_if(masm, test_setting_flags(masm, test, value) ^ !expected);
}

void masm_test_type(
    MacroAssembler *masm, MasmValueTest test, bool expected, Reg to, MasmOperand value)
{
    arm_materialize(masm, test_setting_flags(masm, test, value) ^ !expected, to);
}

static Reg fetch_tag(MacroAssembler *masm, ValueRegs value, Reg scratch)
{
    return arm_fetch_word(masm, MASM_OPERAND(arm_tag_register(value)), scratch);
}

Jump masm_branch_if_not_both_int32(MacroAssembler *masm, ValueRegs left, ValueRegs right)
{
    masm_and32(masm, REG_SECOND_SCRATCH, fetch_tag(masm, left, REG_SECOND_SCRATCH),
        arm_tag_register(right));
    return masm_branch32(masm, IF_NOT_EQUAL, REG_SECOND_SCRATCH, immediate(INT32_TAG));
}

void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_move(masm, to.payload, from);
    set_tag(masm, to, CONSTANT(INT32_TAG));
}

void masm_box_boolean(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_add32(masm, to.payload, from, immediate(VALUE_BITS_FALSE));
    set_tag(masm, to, CONSTANT(0));
}

void masm_box_cell(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_move(masm, to.payload, from);
    set_tag(masm, to, CONSTANT(0));
}

void masm_box_double(MacroAssembler *masm, ValueRegs to, FloatReg from)
{
    Reg tag = arm_tag_register(to) < ARM_FIRST_SINGLE ? arm_tag_register(to) : REG_SCRATCH;
    EMIT(vfp, vfp_transfer_double(VFP_TO_CORE, arm_low_half(from), to.payload, tag));
    masm_add32(masm, tag, tag, immediate(FIRST_DOUBLE_TAG));
    set_tag(masm, to, MASM_OPERAND(tag));
}

void masm_unbox_int32(MacroAssembler *masm, Reg to, ValueRegs from)
{
    masm_move(masm, to, from.payload);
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
    masm_sub32(masm, REG_SCRATCH, fetch_tag(masm, from, REG_SCRATCH), immediate(FIRST_DOUBLE_TAG));
    EMIT(vfp, vfp_transfer_double(VFP_FROM_CORE, arm_low_half(to), from.payload, REG_SCRATCH));
}

#endif
