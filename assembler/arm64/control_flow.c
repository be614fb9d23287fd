// Jumps and calls on ARM64, and the forms that they take at each distance.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM64

#include "assembler/arm64/back_end.h"
#include "support/bytes.h"

#include <string.h>

enum { ONE_WORD = sizeof(Arm64Word), TWO_WORDS = 2 * ONE_WORD };
_Static_assert((int)LARGEST_CODE_SIZE < ARM64_JUMP_REACH, "a jump reaches any label or far jump");

// The last four start as two instructions, and become one when the target turns out to be close.
enum {
    FIXUP_JUMP = FIRST_BACK_END_FIXUP,
    FIXUP_CALL,
    FIXUP_LABEL_ADDRESS, // The detail is the destination register.
    FIXUP_ON_FLAGS, // The detail is an Arm64Condition.
    FIXUP_ON_ZERO, // The detail is a register test of a Width.
    FIXUP_ON_BIT, // The detail is a register test of a bit's number.
};

// As in an Arm64Condition, the lowest bit turns it into its opposite.
static uint16_t register_test(bool if_set, Reg reg, unsigned width_or_bit)
{
    return (uint16_t)(width_or_bit << 6 | reg << 1 | if_set);
}

static Arm64Word conditional_branch(unsigned kind, unsigned detail, int32_t distance)
{
    Reg reg = detail >> 1 & 31;
    if (kind == FIXUP_ON_ZERO)
        return arm64_branch_on_zero(detail & 1, detail >> 6, reg, distance);
    if (kind == FIXUP_ON_BIT)
        return arm64_branch_on_bit(detail & 1, reg, detail >> 6, distance);
    return arm64_branch(detail, distance);
}

Jump arm64_jump_if(MacroAssembler *masm, Arm64Condition condition)
{
    return masm_add_fixup(masm, FIXUP_ON_FLAGS, condition, TWO_WORDS);
}

Jump arm64_jump_on_zero(MacroAssembler *masm, bool if_not_zero, Width width, Reg reg)
{
    return masm_add_fixup(masm, FIXUP_ON_ZERO, register_test(if_not_zero, reg, width), TWO_WORDS);
}

Jump arm64_jump_on_bit(MacroAssembler *masm, bool if_set, Reg reg, unsigned bit)
{
    return masm_add_fixup(masm, FIXUP_ON_BIT, register_test(if_set, reg, bit), TWO_WORDS);
}

const Fixup longest_jump = { .kind = FIXUP_JUMP, .size = ONE_WORD };

Jump masm_jump(MacroAssembler *masm)
{
    return masm_add_fixup(masm, longest_jump.kind, longest_jump.detail, longest_jump.size);
}

Jump masm_call(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_CALL, 0, ONE_WORD);
}

Jump masm_move_label_address(MacroAssembler *masm, Reg to)
{
    return masm_add_fixup(masm, FIXUP_LABEL_ADDRESS, to, TWO_WORDS);
}

void masm_indirect_jump(MacroAssembler *masm, MasmOperand place)
{
    emit(masm, arm64_transfer(ARM64_BR, masm_in_register(masm, WIDTH_64, place, REG_SCRATCH)));
}

void masm_indirect_call(MacroAssembler *masm, MasmOperand place)
{
    emit(masm, arm64_transfer(ARM64_BLR, masm_in_register(masm, WIDTH_64, place, REG_SCRATCH)));
}

void masm_return(MacroAssembler *masm)
{
    emit(masm, arm64_transfer(ARM64_RET, REG_LINK));
}

void masm_breakpoint(MacroAssembler *masm)
{
    emit(masm, ARM64_BRK);
}

uint32_t fixup_size_for_gap(const Fixup *fixup, int64_t gap)
{
    int32_t reach = fixup->kind == FIXUP_ON_BIT ? ARM64_BIT_BRANCH_REACH : ARM64_BRANCH_REACH;
    return gap >= -reach && gap + ONE_WORD < reach ? ONE_WORD : fixup->size;
}

static uint8_t *write_word(uint8_t *out, Arm64Word word)
{
    return bytes_append(out, &word, sizeof(word));
}

static void write_jump(Linker *linker, bool is_call, uint8_t *out, const uint8_t *target)
{
    int64_t distance = (int64_t)((uintptr_t)target - (uintptr_t)out);
    if (distance < -ARM64_JUMP_REACH || distance >= ARM64_JUMP_REACH)
        distance = linker_far_jump(linker, target) - out;
    write_word(out, arm64_jump(is_call, (int32_t)distance));
}

static void write_distant_address(Reg to, uint8_t *out, uintptr_t target)
{
    int32_t pages = (int32_t)(target / ARM64_PAGE_SIZE - (uintptr_t)out / ARM64_PAGE_SIZE);
    out = write_word(out, arm64_relative_page(to, pages));
    write_word(out, arm64_add_immediate(ARM64_ADD, WIDTH_64, to, to, target % ARM64_PAGE_SIZE));
}

void fixup_write(
    Linker *linker, const Fixup *fixup, uint8_t *out, uint32_t size, const uint8_t *target)
{
    if (fixup->kind == FIXUP_JUMP || fixup->kind == FIXUP_CALL) {
        write_jump(linker, fixup->kind == FIXUP_CALL, out, target);
    } else if (fixup->kind == FIXUP_LABEL_ADDRESS) {
        ASSERT(fixup->target == FIXUP_TO_LABEL);
        if (size == ONE_WORD)
            write_word(out, arm64_relative_address((Reg)fixup->detail, (int32_t)(target - out)));
        else
            write_distant_address((Reg)fixup->detail, out, (uintptr_t)target);
    } else if (size == ONE_WORD) {
        write_word(out, conditional_branch(fixup->kind, fixup->detail, (int32_t)(target - out)));
    } else {
        out = write_word(out, conditional_branch(fixup->kind, fixup->detail ^ 1, TWO_WORDS));
        write_jump(linker, false, out, target);
    }
}

// It goes through x16, as functions under branch target identification require.
void far_jump_write(uint8_t *out, const uint8_t *target)
{
    for (unsigned shift = 0; shift < 64; shift += 16) {
        uint16_t bits = (uint16_t)((uintptr_t)target >> shift);
        out = write_word(out,
            arm64_move_wide(shift ? ARM64_MOVK : ARM64_MOVZ, WIDTH_64, REG_SCRATCH, bits, shift));
    }
    write_word(out, arm64_transfer(ARM64_BR, REG_SCRATCH));
}

void padding_write(uint8_t *out, uint32_t size)
{
    for (const uint8_t *end = out + size; out < end;)
        out = write_word(out, ARM64_NOP);
}

#endif
