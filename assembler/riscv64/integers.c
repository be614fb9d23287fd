// Integer arithmetic on RISC-V, and the checks of its results.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "assembler/riscv64/back_end.h"

void masm_init(MacroAssembler *masm, CodeAllocator *allocator)
{
    *masm = (MacroAssembler) { .allocator = allocator };
}

typedef struct Forms {
    RiscvOpcode registers;
    RiscvOpcode immediate; // Zero if there is none.
} Forms;

static Forms arithmetic_forms(MasmArithmetic operation, Width width)
{
    // At 32 bits, then at 64.
    static const Forms forms[][2] = {
        [MASM_ADD] = { { RISCV_ADDW, RISCV_ADDIW }, { RISCV_ADD, RISCV_ADDI } },
        [MASM_SUB] = { { RISCV_SUBW, 0 }, { RISCV_SUB, 0 } },
        [MASM_AND] = { { RISCV_AND, RISCV_ANDI }, { RISCV_AND, RISCV_ANDI } },
        [MASM_OR] = { { RISCV_OR, RISCV_ORI }, { RISCV_OR, RISCV_ORI } },
        [MASM_XOR] = { { RISCV_XOR, RISCV_XORI }, { RISCV_XOR, RISCV_XORI } },
        [MASM_MUL] = { { RISCV_MULW, 0 }, { RISCV_MUL, 0 } },
    };
    return forms[operation][width == WIDTH_64];
}

static MasmOperand with_constant_extended(MasmOperand operand, Width width)
{
    return operand.kind == MASM_IMMEDIATE ? CONSTANT(bits_extend(operand.bits, width, true))
                                          : operand;
}

void masm_arithmetic(MacroAssembler *masm, MasmArithmetic operation, Width width, Reg to, Reg left,
    MasmOperand right)
{
    right = with_constant_extended(right, width);
    bool is_constant = right.kind == MASM_IMMEDIATE;
    if (operation == MASM_SUB && is_constant) {
        operation = MASM_ADD;
        right.bits = (int64_t) - (uint64_t)right.bits;
    }
    Forms forms = arithmetic_forms(operation, width);
    if (forms.immediate && is_constant && riscv_is_immediate(right.bits)) {
        emit_immediate(masm, forms.immediate, to, left, right.bits);
    } else {
        Reg other = riscv_in_register(masm, width, right, REG_SCRATCH_RIGHT);
        // Only an instruction that overwrites its left operand can be compressed.
        bool swaps = to == other && operation != MASM_SUB;
        emit_registers(masm, forms.registers, to, swaps ? other : left, swaps ? left : other);
    }
    // Bitwise instructions have no 32-bit forms.
    bool is_bitwise = operation == MASM_AND || operation == MASM_OR || operation == MASM_XOR;
    bool clears_high_bits = operation == MASM_AND && is_constant && right.bits >= 0;
    if (width == WIDTH_32 && is_bitwise && !clears_high_bits)
        masm_move32(masm, to, to);
}

void masm_shift(
    MacroAssembler *masm, MasmShift operation, Width width, Reg to, Reg from, MasmOperand count)
{
    static const Forms all_forms[][2] = {
        [MASM_SHIFT_LEFT] = { { RISCV_SLLW, RISCV_SLLIW }, { RISCV_SLL, RISCV_SLLI } },
        [MASM_SHIFT_RIGHT_SIGNED] = { { RISCV_SRAW, RISCV_SRAIW }, { RISCV_SRA, RISCV_SRAI } },
        [MASM_SHIFT_RIGHT_UNSIGNED] = { { RISCV_SRLW, RISCV_SRLIW }, { RISCV_SRL, RISCV_SRLI } },
    };
    Forms forms = all_forms[operation][width == WIDTH_64];
    if (count.kind == MASM_IMMEDIATE)
        emit_immediate(masm, forms.immediate, to, from, count.bits & ((8 << width) - 1));
    else
        emit_registers(masm, forms.registers, to, from, count.base);
}

bool masm_supports_division(const MacroAssembler *masm)
{
    return true;
}

void masm_division32(
    MacroAssembler *masm, MasmDivision operation, Reg to, Reg left, MasmOperand right)
{
    static const RiscvOpcode opcodes[] = {
        [MASM_DIV] = RISCV_DIVW,
        [MASM_REMAINDER] = RISCV_REMW,
        [MASM_DIV_UNSIGNED] = RISCV_DIVUW,
        [MASM_REMAINDER_UNSIGNED] = RISCV_REMUW,
    };
    Reg divisor = riscv_in_register(masm, WIDTH_32, right, REG_SCRATCH_RIGHT);
    emit_registers(masm, opcodes[operation], to, left, divisor);
}

void masm_negate(MacroAssembler *masm, Width width, Reg to, Reg from)
{
    masm_arithmetic(masm, MASM_SUB, width, to, REG_ZERO, MASM_OPERAND(from));
}

// RV64GC cannot count bits, but the exponent of 2n + 1 as a double is the bit length of n.
void masm_count_leading_zeros32(MacroAssembler *masm, Reg to, Reg from)
{
    emit_immediate(masm, RISCV_SLLI, to, from, 32);
    emit_immediate(masm, RISCV_SRLI, to, to, 31);
    emit_immediate(masm, RISCV_ADDI, to, to, 1);
    emit_unary(masm, RISCV_FCVT_D_L, FLOAT_SCRATCH, to);
    masm_move_double_to_bits(masm, to, FLOAT_SCRATCH);
    emit_immediate(masm, RISCV_SRLI, to, to, DOUBLE_FRACTION_BITS);
    masm_negate_pointer(masm, to, to);
    emit_immediate(masm, RISCV_ADDI, to, to, DOUBLE_EXPONENT_BIAS + 32);
}

// Below 64 bits the exact result fits a register, where it can be compared with the wrapped one.
static RiscvComparison narrow_overflow(MacroAssembler *masm, MasmArithmetic operation, Width width,
    Reg to, MasmOperand left, MasmOperand right)
{
    right = with_constant_extended(right, width);
    if (right.kind != MASM_IMMEDIATE)
        right = MASM_OPERAND(riscv_sign_extended(masm, width, right, REG_SCRATCH_RIGHT));
    Reg extended = riscv_sign_extended(masm, width, left, REG_SCRATCH);
    masm_arithmetic(masm, operation, WIDTH_64, REG_SCRATCH, extended, right);
    masm_load_signed(masm, width, to, SCRATCH);
    return (RiscvComparison) { RISCV_BNE, to, REG_SCRATCH };
}

static RiscvComparison wide_overflow(MacroAssembler *masm, MasmArithmetic operation, Reg to,
    MasmOperand left_operand, MasmOperand right_operand)
{
    Reg right = riscv_in_register(masm, WIDTH_64, right_operand, REG_SCRATCH_RIGHT);
    Reg left = riscv_in_register(masm, WIDTH_64, left_operand, REG_SCRATCH);
    Reg result = REG_SCRATCH_DATA;
    masm_arithmetic(masm, operation, WIDTH_64, result, left, MASM_OPERAND(right));
    if (operation == MASM_MUL) {
        // The product's high half must repeat the sign of its low half.
        emit_registers(masm, RISCV_MULH, REG_SCRATCH, left, right);
        emit_immediate(masm, RISCV_SRAI, REG_SCRATCH_RIGHT, result, 63);
    } else {
        // The result must fall exactly when the right operand's sign says that it should.
        emit_registers(masm, RISCV_SLT, REG_SCRATCH, result, left);
        if (operation == MASM_ADD)
            emit_registers(masm, RISCV_SLT, REG_SCRATCH_RIGHT, right, REG_ZERO);
        else
            emit_registers(masm, RISCV_SLT, REG_SCRATCH_RIGHT, REG_ZERO, right);
    }
    masm_move(masm, to, result);
    return (RiscvComparison) { RISCV_BNE, REG_SCRATCH, REG_SCRATCH_RIGHT };
}

static RiscvComparison checked_arithmetic(MacroAssembler *masm, Condition condition,
    MasmArithmetic operation, Width width, Reg to, MasmOperand left, MasmOperand right)
{
    if (condition >= IF_OVERFLOW) {
        return riscv_invert_if(condition == IF_NO_OVERFLOW,
            width == WIDTH_64 ? wide_overflow(masm, operation, to, left, right)
                              : narrow_overflow(masm, operation, width, to, left, right));
    }
    if (right.kind == MASM_MEMORY)
        right = MASM_OPERAND(riscv_in_register(masm, width, right, REG_SCRATCH_RIGHT));
    Reg first = riscv_in_register(masm, width, left, REG_SCRATCH);
    masm_arithmetic(masm, operation, MAX(width, WIDTH_32), to, first, right);
    if (width < WIDTH_32)
        masm_load_signed(masm, width, to, MASM_OPERAND(to));
    return riscv_compare_with_zero(condition, to);
}

Jump masm_branch_arithmetic(MacroAssembler *masm, Condition condition, MasmArithmetic operation,
    Width width, Reg to, Reg left, MasmOperand right)
{
    return riscv_jump_if(
        masm, checked_arithmetic(masm, condition, operation, width, to, MASM_OPERAND(left), right));
}

Jump masm_branch_negate32(MacroAssembler *masm, Condition condition, Reg to, Reg from)
{
    return riscv_jump_if(masm,
        checked_arithmetic(
            masm, condition, MASM_SUB, WIDTH_32, to, CONSTANT(0), MASM_OPERAND(from)));
}

Jump masm_branch_add_to_memory(
    MacroAssembler *masm, Condition condition, Width width, MasmOperand memory, MasmOperand right)
{
    RiscvComparison comparison
        = checked_arithmetic(masm, condition, MASM_ADD, width, REG_SCRATCH_DATA, memory, right);
    masm_store(masm, width, memory, MASM_OPERAND(REG_SCRATCH_DATA));
    return riscv_jump_if(masm, comparison);
}

#endif
