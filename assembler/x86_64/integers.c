// Integer moves, arithmetic and comparisons on x86-64. A clean 32-bit result is zero-extended.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

// Returns an operand that one instruction can pair with `other`, loading the scratch if it must.
static MasmOperand x86_encodable(
    MacroAssembler *masm, Width width, MasmOperand other, MasmOperand operand)
{
    if (operand.kind == MASM_IMMEDIATE)
        operand.bits = x86_narrow(operand.bits, width);
    if (x86_fits_int32(operand.bits) && !(operand.kind == MASM_MEMORY && other.kind == MASM_MEMORY))
        return operand;
    masm_load(masm, width, REG_SCRATCH, operand);
    return SCRATCH;
}

void masm_load(MacroAssembler *masm, Width width, Reg to, MasmOperand from)
{
    CodeBuffer *buffer = &masm->buffer;
    if (width < WIDTH_32)
        x86_emit(buffer, width == WIDTH_8 ? X86_MOVZX8 : X86_MOVZX16, to, from);
    else if (from.kind == MASM_IMMEDIATE && from.bits == 0)
        x86_arithmetic(buffer, X86_XOR, WIDTH_32, MASM_OPERAND(to), MASM_OPERAND(to));
    else if (from.kind == MASM_IMMEDIATE && width == WIDTH_64 && masm_is_near_vm(masm, from.bits))
        masm_lea(masm, to, masm_address_near_vm(masm, from.bits));
    else if (width == WIDTH_32 || !masm_operand_is(from, to))
        x86_move(buffer, width, MASM_OPERAND(to), from);
}

void masm_load_signed(MacroAssembler *masm, Width width, Reg to, MasmOperand place)
{
    static const X86Opcode opcodes[] = { X86_MOVSX8, X86_MOVSX16, X86_MOVSXD };
    ASSERT(width <= WIDTH_32);
    x86_emit(&masm->buffer, opcodes[width], to, place);
}

void masm_zero_extend(MacroAssembler *masm, Reg to, MasmOperand place)
{
    masm_load(masm, WIDTH_32, to, place);
}

void masm_store(MacroAssembler *masm, Width width, MasmOperand memory, MasmOperand from)
{
    x86_move(&masm->buffer, width, memory, x86_encodable(masm, width, memory, from));
}

void masm_effective_address(MacroAssembler *masm, Reg to, MasmOperand memory)
{
    x86_emit(&masm->buffer, X86_LEA | X86_WIDE, to, memory);
}

// Readies a register for an instruction that overwrites its source, and so will clean it.
static void copy_unless_same(MacroAssembler *masm, Width width, Reg to, Reg from)
{
    if (to != from)
        x86_move(&masm->buffer, width, MASM_OPERAND(to), MASM_OPERAND(from));
}

static X86Arithmetic x86_arithmetic_for(MasmArithmetic operation)
{
    static const uint8_t operations[] = { [MASM_ADD] = X86_ADD,
        [MASM_SUB] = X86_SUB,
        [MASM_AND] = X86_AND,
        [MASM_OR] = X86_OR,
        [MASM_XOR] = X86_XOR };
    ASSERT(operation != MASM_MUL);
    return operations[operation];
}

static void arithmetic_setting_flags(MacroAssembler *masm, MasmArithmetic operation, Width width,
    Reg to, Reg left, MasmOperand right)
{
    if (operation == MASM_MUL && right.kind == MASM_IMMEDIATE) {
        x86_multiply_immediate(&masm->buffer, width, to, MASM_OPERAND(left), (int32_t)right.bits);
        return;
    }
    if (operation != MASM_SUB && masm_operand_is(right, to)) {
        right = MASM_OPERAND(left);
        left = to;
    }
    Reg result = to != left && masm_operand_uses(right, to) ? REG_SCRATCH : to;
    copy_unless_same(masm, width, result, left);
    if (operation == MASM_MUL)
        x86_emit(&masm->buffer, x86_at_width(X86_IMUL, width), result, right);
    else
        x86_arithmetic(
            &masm->buffer, x86_arithmetic_for(operation), width, MASM_OPERAND(result), right);
    copy_unless_same(masm, width, to, result);
}

// One lea does the work of a move and an addition.
static bool try_arithmetic_by_lea(MacroAssembler *masm, MasmArithmetic operation, Width width,
    Reg to, Reg left, MasmOperand right)
{
    MasmOperand sum;
    if (right.kind == MASM_IMMEDIATE && operation == MASM_ADD)
        sum = MASM_OPERAND(address_at(left, (int32_t)right.bits));
    else if (right.kind == MASM_IMMEDIATE && operation == MASM_SUB && right.bits != INT32_MIN)
        sum = MASM_OPERAND(address_at(left, (int32_t)-right.bits));
    else if (right.kind == MASM_REGISTER && operation == MASM_ADD && right.base != REG_STACK)
        sum = MASM_OPERAND(address_indexed(left, right.base, TIMES_1, 0));
    else
        return false;
    x86_emit(&masm->buffer, x86_at_width(X86_LEA, width), to, sum);
    return true;
}

void masm_arithmetic(MacroAssembler *masm, MasmArithmetic operation, Width width, Reg to, Reg left,
    MasmOperand right)
{
    ASSERT(width >= WIDTH_32);
    if (operation == MASM_AND && right.kind == MASM_IMMEDIATE
        && (right.bits == UINT8_MAX || right.bits == UINT16_MAX))
        return masm_load(
            masm, right.bits == UINT8_MAX ? WIDTH_8 : WIDTH_16, to, MASM_OPERAND(left));
    right = x86_encodable(masm, width, MASM_OPERAND(to), right);
    if (to == left || !try_arithmetic_by_lea(masm, operation, width, to, left, right))
        arithmetic_setting_flags(masm, operation, width, to, left, right);
}

void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_add_pointer(masm, to.payload, from, REG_NUMBER_TAG);
}

Jump masm_branch_arithmetic(MacroAssembler *masm, Condition condition, MasmArithmetic operation,
    Width width, Reg to, Reg left, MasmOperand right)
{
    ASSERT(width >= WIDTH_32 && condition >= (operation == MASM_MUL ? IF_OVERFLOW : IF_ZERO));
    right = x86_encodable(masm, width, MASM_OPERAND(to), right);
    arithmetic_setting_flags(masm, operation, width, to, left, right);
    return x86_jump_if(masm, x86_condition_for(condition));
}

void masm_modify(MacroAssembler *masm, MasmArithmetic operation, Width width, MasmOperand memory,
    MasmOperand right)
{
    right = x86_encodable(masm, width, memory, right);
    x86_arithmetic(&masm->buffer, x86_arithmetic_for(operation), width, memory, right);
}

Jump masm_branch_add_to_memory(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand memory, MasmOperand right)
{
    ASSERT(condition >= IF_ZERO);
    masm_modify(masm, MASM_ADD, width, memory, right);
    return x86_jump_if(masm, x86_condition_for(condition));
}

void masm_negate(MacroAssembler *masm, Width width, Reg to, Reg from)
{
    copy_unless_same(masm, width, to, from);
    x86_unary(&masm->buffer, X86_NEG, width, MASM_OPERAND(to));
}

Jump masm_branch_negate32(MacroAssembler *masm, Condition condition, Reg to, Reg from)
{
    ASSERT(condition >= IF_ZERO);
    masm_negate32(masm, to, from);
    return x86_jump_if(masm, x86_condition_for(condition));
}

// Before BMI2, a variable count has to be in rcx.
static void shift_by_rcx(
    MacroAssembler *masm, X86Shift operation, Width width, Reg to, Reg from, Reg count)
{
    CodeBuffer *buffer = &masm->buffer;
    Reg result = count == X86_RCX && to != X86_RCX ? to : REG_SCRATCH;
    copy_unless_same(masm, width, result, from);
    if (count != X86_RCX)
        x86_emit(buffer, X86_XCHG | X86_WIDE, X86_RCX, MASM_OPERAND(count));
    x86_shift(buffer, operation, width, result, masm_register_operand(X86_RCX));
    if (count != X86_RCX)
        x86_emit(buffer, X86_XCHG | X86_WIDE, X86_RCX, MASM_OPERAND(count));
    copy_unless_same(masm, width, to, result);
}

void masm_shift(
    MacroAssembler *masm, MasmShift operation, Width width, Reg to, Reg from, MasmOperand count)
{
    static const struct {
        X86Shift classic;
        X86Opcode bmi2;
    } shifts[] = {
        [MASM_SHIFT_LEFT] = { X86_SHL, X86_SHLX },
        [MASM_SHIFT_RIGHT_SIGNED] = { X86_SAR, X86_SARX },
        [MASM_SHIFT_RIGHT_UNSIGNED] = { X86_SHR, X86_SHRX },
    };
    ASSERT(width >= WIDTH_32 && count.kind != MASM_MEMORY);
    if (count.kind == MASM_IMMEDIATE) {
        count.bits &= (8 << width) - 1;
        if (to != from || !count.bits)
            masm_load(masm, width, to, MASM_OPERAND(from));
        if (count.bits)
            x86_shift(&masm->buffer, shifts[operation].classic, width, to, count);
    } else if (masm->cpu_features & X86_HAS_BMI2) {
        X86Opcode opcode = x86_at_width(shifts[operation].bmi2, width);
        x86_emit_vex(&masm->buffer, opcode, to, count.base, MASM_OPERAND(from));
    } else
        shift_by_rcx(masm, shifts[operation].classic, width, to, from, count.base);
}

// The instruction divides edx:eax, and leaves the quotient in eax and the remainder in edx.
void masm_division32(
    MacroAssembler *masm, MasmDivision operation, Reg to, Reg left, MasmOperand right)
{
    CodeBuffer *buffer = &masm->buffer;
    bool is_signed = operation == MASM_DIV || operation == MASM_REMAINDER;
    bool is_quotient = operation == MASM_DIV || operation == MASM_DIV_UNSIGNED;
    masm_move32(masm, REG_SCRATCH, right);
    if (to != X86_RAX)
        x86_push(buffer, masm_register_operand(X86_RAX));
    if (to != X86_RDX)
        x86_push(buffer, masm_register_operand(X86_RDX));
    copy_unless_same(masm, WIDTH_32, X86_RAX, left);
    if (is_signed)
        x86_plain(buffer, X86_CDQ);
    else
        masm_move32(masm, X86_RDX, immediate(0));
    x86_unary(buffer, is_signed ? X86_IDIV : X86_DIV, WIDTH_32, SCRATCH);
    copy_unless_same(masm, WIDTH_32, to, is_quotient ? X86_RAX : X86_RDX);
    if (to != X86_RDX)
        x86_pop(buffer, masm_register_operand(X86_RDX));
    if (to != X86_RAX)
        x86_pop(buffer, masm_register_operand(X86_RAX));
}

void masm_count_leading_zeros32(MacroAssembler *masm, Reg to, Reg from)
{
    if (masm->cpu_features & X86_HAS_LZCNT) {
        x86_emit(&masm->buffer, X86_LZCNT, to, MASM_OPERAND(from));
        return;
    }
    // bsr gives the highest set bit's index, which is the count xor 31.
    x86_emit(&masm->buffer, X86_BSR, to, MASM_OPERAND(from));
    Jump has_set_bit = x86_jump_if(masm, X86_IF_NE);
    masm_move32(masm, to, immediate(32 ^ 31));
    masm_link_here(masm, has_set_bit);
    masm_xor32(masm, to, to, immediate(31));
}

static X86Condition compare_setting_flags(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    ASSERT(condition < IF_ZERO);
    // Testing a register against itself sets the flags just as comparing it with zero does.
    if (left.kind == MASM_REGISTER && right.kind == MASM_IMMEDIATE && right.bits == 0)
        x86_test(&masm->buffer, width, left, left);
    else
        x86_arithmetic(
            &masm->buffer, X86_CMP, width, left, x86_encodable(masm, width, left, right));
    return x86_condition_for(condition);
}

static X86Condition test_setting_flags(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    ASSERT(condition >= IF_ZERO && condition < IF_OVERFLOW);
    CodeBuffer *buffer = &masm->buffer;
    mask = x86_encodable(masm, width, left, mask);
    bool is_constant = mask.kind == MASM_IMMEDIATE;
    if (is_constant && mask.bits == -1 && left.kind == MASM_REGISTER)
        x86_test(buffer, width, left, left);
    else if (is_constant && mask.bits == -1)
        x86_arithmetic(buffer, X86_CMP, width, left, CONSTANT(0));
    else if (is_constant && condition <= IF_NOT_ZERO && mask.bits == (uint8_t)mask.bits)
        x86_test(buffer, WIDTH_8, left, mask);
    else if (mask.kind == MASM_MEMORY)
        x86_test(buffer, width, mask, left);
    else
        x86_test(buffer, width, left, mask);
    return x86_condition_for(condition);
}

void x86_materialize(MacroAssembler *masm, X86Condition condition, Reg to)
{
    x86_set(&masm->buffer, condition, to);
    masm_load8(masm, to, to);
}

Jump masm_branch(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand right)
{
    return x86_jump_if(masm, compare_setting_flags(masm, condition, width, left, right));
}

Jump masm_branch_test(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand left, MasmOperand mask)
{
    return x86_jump_if(masm, test_setting_flags(masm, condition, width, left, mask));
}

void masm_compare(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand right)
{
    x86_materialize(masm, compare_setting_flags(masm, condition, width, left, right), to);
}

void masm_select32(
    MacroAssembler *masm, Condition condition, Reg left, MasmOperand right, Reg to, Reg other)
{
    X86Condition fails
        = compare_setting_flags(masm, condition ^ 1, WIDTH_32, MASM_OPERAND(left), right);
    x86_move32_if(&masm->buffer, fails, to, other);
}

void masm_test(MacroAssembler *masm, Condition condition, Width width, Reg to, MasmOperand left,
    MasmOperand mask)
{
    x86_materialize(masm, test_setting_flags(masm, condition, width, left, mask), to);
}

#endif
