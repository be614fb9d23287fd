// Integer arithmetic and comparisons on ARMv7, where pointer width is 32 bits.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

// Some operations have a twin that gives the same result and flags from the opposite constant.
static bool emit_with_constant(
    MacroAssembler *masm, ArmOperation operation, ArmFlags flags, Reg to, Reg left, uint32_t bits)
{
    if (!ENCODER(accepts_immediate)(bits)) {
        if (operation == ARM_ADD || operation == ARM_SUB) {
            operation ^= ARM_ADD ^ ARM_SUB;
            bits = -bits;
        } else if (operation == ARM_CMP) {
            operation = ARM_CMN;
            bits = -bits;
        } else if (operation == ARM_AND) {
            operation = ARM_BIC;
            bits = ~bits;
        }
    }
    if (!ENCODER(accepts_immediate)(bits))
        return false;
    EMIT(data_immediate, operation, flags, to, left, bits);
    return true;
}

void arm_data(MacroAssembler *masm, ArmOperation operation, ArmFlags flags, Reg to, Reg left,
    MasmOperand right)
{
    if (right.kind == MASM_IMMEDIATE) {
        if (operation == ARM_EOR && (uint32_t)right.bits == UINT32_MAX) {
            EMIT(data_register, ARM_MVN, flags, to, to, left, ARM_LSL, 0);
            return;
        }
        if (emit_with_constant(masm, operation, flags, to, left, (uint32_t)right.bits))
            return;
    }
    ASSERT(left != REG_SCRATCH || (right.kind == MASM_REGISTER && !arm_is_single(right)));
    Reg fetched = arm_fetch_word(masm, right, REG_SCRATCH);
    EMIT(data_register, operation, flags, to, left, fetched, ARM_LSL, 0);
}

static ArmOperation operation_for(MasmArithmetic operation)
{
    static const uint8_t operations[] = { [MASM_ADD] = ARM_ADD,
        [MASM_SUB] = ARM_SUB,
        [MASM_AND] = ARM_AND,
        [MASM_OR] = ARM_ORR,
        [MASM_XOR] = ARM_EOR };
    return operations[operation];
}

void masm_arithmetic(MacroAssembler *masm, MasmArithmetic operation, Width width, Reg to, Reg left,
    MasmOperand right)
{
    if (operation == MASM_MUL)
        EMIT(multiply, to, left, arm_fetch_word(masm, right, REG_SCRATCH));
    else
        arm_data(masm, operation_for(operation), ARM_ANY_FLAGS, to, left, right);
}

void masm_shift(
    MacroAssembler *masm, MasmShift operation, Width width, Reg to, Reg from, MasmOperand count)
{
    static const uint8_t shifts[] = { [MASM_SHIFT_LEFT] = ARM_LSL,
        [MASM_SHIFT_RIGHT_SIGNED] = ARM_ASR,
        [MASM_SHIFT_RIGHT_UNSIGNED] = ARM_LSR };
    if (count.kind == MASM_IMMEDIATE) {
        EMIT(data_register, ARM_MOV, ARM_ANY_FLAGS, to, to, from, shifts[operation],
            count.bits & 31);
        return;
    }
    // The CPU reads a whole byte of the count.
    masm_and32(masm, REG_SCRATCH, count.base, immediate(31));
    EMIT(shift_by_register, shifts[operation], to, from, REG_SCRATCH);
}

void masm_division32(
    MacroAssembler *masm, MasmDivision operation, Reg to, Reg left, MasmOperand right)
{
    ASSERT(masm_supports_division(masm));
    bool is_signed = operation == MASM_DIV || operation == MASM_REMAINDER;
    Reg divisor = arm_fetch_word(masm, right, REG_SCRATCH);
    if (operation == MASM_DIV || operation == MASM_DIV_UNSIGNED) {
        EMIT(divide, is_signed, to, left, divisor);
        return;
    }
    EMIT(divide, is_signed, REG_SECOND_SCRATCH, left, divisor);
    EMIT(multiply_subtract, to, REG_SECOND_SCRATCH, divisor, left);
}

void masm_negate(MacroAssembler *masm, Width width, Reg to, Reg from)
{
    EMIT(data_immediate, ARM_RSB, ARM_ANY_FLAGS, to, from, 0);
}

Jump masm_branch_negate32(MacroAssembler *masm, Condition condition, Reg to, Reg from)
{
    EMIT(data_immediate, ARM_RSB, ARM_SET_FLAGS, to, from, 0);
    return arm_jump_if(masm, arm_condition_for(condition));
}

void masm_count_leading_zeros32(MacroAssembler *masm, Reg to, Reg from)
{
    EMIT(count_leading_zeros, to, from);
}

Jump masm_branch_arithmetic(MacroAssembler *masm, Condition condition, MasmArithmetic operation,
    Width width, Reg to, Reg left, MasmOperand right)
{
    if (operation != MASM_MUL) {
        arm_data(masm, operation_for(operation), ARM_SET_FLAGS, to, left, right);
        return arm_jump_if(masm, arm_condition_for(condition));
    }
    // The product fits if its high word only repeats the sign of its low one.
    ASSERT(condition >= IF_OVERFLOW);
    EMIT(multiply_long, to, REG_SECOND_SCRATCH, left, arm_fetch_word(masm, right, REG_SCRATCH));
    EMIT(data_register, ARM_CMP, ARM_SET_FLAGS, to, REG_SECOND_SCRATCH, to, ARM_ASR, 31);
    return arm_jump_if(masm, condition == IF_OVERFLOW ? ARM_NE : ARM_EQ);
}

// Memory on the right may end where a narrow operand does.
static MasmOperand readable_as_word(MacroAssembler *masm, Width width, MasmOperand right)
{
    return right.kind == MASM_MEMORY
        ? MASM_OPERAND(arm_fetch(masm, ARM_LOAD | width, right, REG_SCRATCH))
        : right;
}

void masm_modify(MacroAssembler *masm, MasmArithmetic operation, Width width, MasmOperand memory,
    MasmOperand right)
{
    Reg result = arm_fetch(masm, ARM_LOAD | width, memory, REG_SECOND_SCRATCH);
    masm_arithmetic(
        masm, operation, WIDTH_32, result, result, readable_as_word(masm, width, right));
    masm_store(masm, width, memory, MASM_OPERAND(result));
}

Jump masm_branch_add_to_memory(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand memory, MasmOperand right)
{
    Reg sum = arm_fetch(masm, ARM_LOAD | width, memory, REG_SECOND_SCRATCH);
    if (width == WIDTH_32) {
        arm_data(masm, ARM_ADD, ARM_SET_FLAGS, sum, sum, right);
    } else {
        // At the top of a word, a narrow sum sets the flags as a whole one does.
        unsigned unused_bits = 32 - (8u << width);
        Reg addend = arm_fetch(masm, ARM_LOAD | width, right, REG_SCRATCH);
        masm_shift_left32(masm, sum, sum, immediate(unused_bits));
        EMIT(data_register, ARM_ADD, ARM_SET_FLAGS, sum, sum, addend, ARM_LSL, unused_bits);
        EMIT(data_register, ARM_MOV, ARM_KEEP_FLAGS, sum, sum, sum, ARM_LSR, unused_bits);
    }
    arm_access(masm, ARM_STORE | width, sum, memory, REG_SCRATCH);
    return arm_jump_if(masm, arm_condition_for(condition));
}

// Both sides are extended to words, with the signedness that the condition needs.
static ArmCondition compare_setting_flags(MacroAssembler *masm, ArmOperation comparison,
    Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    bool is_signed = (condition >= IF_LESS && condition <= IF_LESS_OR_EQUAL)
        || condition == IF_NEGATIVE || condition == IF_NOT_NEGATIVE;
    ArmAccess load = (is_signed ? ARM_LOAD_SIGNED : ARM_LOAD) | width;
    Reg fetched = arm_fetch(masm, load, left, REG_SECOND_SCRATCH);
    if (right.kind != MASM_IMMEDIATE) {
        right = MASM_OPERAND(arm_fetch(masm, load, right, REG_SCRATCH));
    } else if (comparison == ARM_TST && right.bits == -1) {
        comparison = ARM_CMP;
        right.bits = 0;
    } else {
        right.bits = arm_extend_constant(load, (uint32_t)right.bits);
    }
    arm_set_flags(masm, comparison, fetched, right);
    return arm_condition_for(condition);
}

Jump masm_branch(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    return arm_jump_if(masm, compare_setting_flags(masm, ARM_CMP, condition, width, left, right));
}

Jump masm_branch_test(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    return arm_jump_if(masm, compare_setting_flags(masm, ARM_TST, condition, width, left, mask));
}

void masm_compare(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand right)
{
    arm_materialize(masm, compare_setting_flags(masm, ARM_CMP, condition, width, left, right), to);
}

void masm_test(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand mask)
{
    arm_materialize(masm, compare_setting_flags(masm, ARM_TST, condition, width, left, mask), to);
}

#endif
