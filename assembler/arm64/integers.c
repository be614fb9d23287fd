// Integer arithmetic on ARM64.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"

// Adding a constant sets the same flags as subtracting its negation, but for zero.
static bool try_add_immediate(
    MacroAssembler *masm, Arm64Addition operation, Width width, Reg to, Reg left, int64_t constant)
{
    uint64_t magnitude = constant < 0 ? -(uint64_t)constant : (uint64_t)constant;
    if (!arm64_fits_addition(magnitude))
        return false;
    if (constant < 0)
        operation ^= ARM64_ADD ^ ARM64_SUB;
    emit(masm, arm64_add_immediate(operation, width, to, left, (uint32_t)magnitude));
    return true;
}

void arm64_add(
    MacroAssembler *masm, Arm64Addition operation, Width width, Reg to, Reg left, MasmOperand right)
{
    if (right.kind == MASM_IMMEDIATE
        && try_add_immediate(
            masm, operation, width, to, left, bits_extend(right.bits, width, true)))
        return;
    Reg by = arm64_right_register(masm, width, right);
    if (to == REG_STACK || left == REG_STACK)
        emit(masm, arm64_add_extended(operation, to, left, by, ARM64_UXTX, 0));
    else
        emit(masm, arm64_add_shifted(operation, width, to, left, by, ARM64_LSL, 0));
}

void arm64_logic(
    MacroAssembler *masm, Arm64Logic operation, Width width, Reg to, Reg left, MasmOperand right)
{
    if (right.kind == MASM_IMMEDIATE) {
        int pattern = arm64_bit_pattern(width, (uint64_t)right.bits);
        if (pattern != ARM64_NO_PATTERN) {
            emit(masm, arm64_logic_immediate(operation, width, to, left, pattern));
            return;
        }
        if (operation == ARM64_EOR && bits_extend(right.bits, width, true) == -1) {
            emit(masm, arm64_at_width(arm64_binary(ARM64_ORN, to, ARM64_ZR, left), width));
            return;
        }
    }
    Reg mask = arm64_right_register(masm, width, right);
    emit(masm, arm64_logic_shifted(operation, width, to, left, mask, ARM64_LSL, 0));
}

void masm_arithmetic(MacroAssembler *masm, MasmArithmetic operation, Width width, Reg to, Reg left,
    MasmOperand right)
{
    ASSERT(width >= WIDTH_32);
    if (operation == MASM_ADD || operation == MASM_SUB) {
        arm64_add(masm, operation == MASM_ADD ? ARM64_ADD : ARM64_SUB, width, to, left, right);
    } else if (operation == MASM_MUL) {
        Reg factor = arm64_right_register(masm, width, right);
        emit(masm, arm64_at_width(arm64_binary(ARM64_MUL, to, left, factor), width));
    } else {
        static const uint8_t logic[]
            = { [MASM_AND] = ARM64_AND, [MASM_OR] = ARM64_ORR, [MASM_XOR] = ARM64_EOR };
        left = arm64_left_register(masm, width, MASM_OPERAND(left), REG_SCRATCH);
        arm64_logic(masm, logic[operation], width, to, left, right);
    }
}

void masm_box_int32(MacroAssembler *masm, ValueRegs to, Reg from)
{
    masm_or_pointer(masm, to.payload, from, REG_NUMBER_TAG);
}

void masm_negate(MacroAssembler *masm, Width width, Reg to, Reg from)
{
    arm64_add(masm, ARM64_SUB, width, to, ARM64_ZR, MASM_OPERAND(from));
}

void masm_shift(
    MacroAssembler *masm, MasmShift operation, Width width, Reg to, Reg from, MasmOperand count)
{
    static const struct {
        Arm64Shift by_constant;
        Arm64Binary by_register;
    } shifts[] = {
        [MASM_SHIFT_LEFT] = { ARM64_LSL, ARM64_LSLV },
        [MASM_SHIFT_RIGHT_SIGNED] = { ARM64_ASR, ARM64_ASRV },
        [MASM_SHIFT_RIGHT_UNSIGNED] = { ARM64_LSR, ARM64_LSRV },
    };
    ASSERT(width >= WIDTH_32 && count.kind != MASM_MEMORY);
    if (count.kind == MASM_IMMEDIATE) {
        unsigned by = (unsigned)count.bits % (8u << width);
        emit(masm, arm64_shift_immediate(shifts[operation].by_constant, width, to, from, by));
        return;
    }
    Arm64Word word = arm64_binary(shifts[operation].by_register, to, from, count.base);
    emit(masm, arm64_at_width(word, width));
}

void masm_division32(
    MacroAssembler *masm, MasmDivision operation, Reg to, Reg left, MasmOperand right)
{
    bool is_signed = operation == MASM_DIV || operation == MASM_REMAINDER;
    bool is_quotient = operation == MASM_DIV || operation == MASM_DIV_UNSIGNED;
    Reg divisor = arm64_right_register(masm, WIDTH_32, right);
    Reg quotient = is_quotient ? to : REG_SCRATCH;
    emit(masm, arm64_binary(is_signed ? ARM64_SDIV : ARM64_UDIV, quotient, left, divisor));
    if (!is_quotient)
        emit(masm, arm64_multiply_subtract(to, quotient, divisor, left));
}

void masm_count_leading_zeros32(MacroAssembler *masm, Reg to, Reg from)
{
    emit(masm, arm64_unary(ARM64_CLZ, to, from));
}

#endif
