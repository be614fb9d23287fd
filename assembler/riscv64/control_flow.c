// Jumps and calls on RISC-V, and the form that the linker gives each for its distance.
#include "assembler/target.h"

#if SKIPJACK_TARGET_RISCV64

#include "assembler/riscv64/back_end.h"

#include <string.h>

enum {
    FIXUP_BRANCH = FIRST_BACK_END_FIXUP, // The detail is a packed RiscvComparison.
    FIXUP_JUMP, // The detail is the link register: zero, or ra for a call.
    FIXUP_LABEL_ADDRESS, // The detail is the destination register.
};

// A jump is one instruction, or auipc and jalr. A branch that cannot reach becomes the opposite
// branch, over a jump.
enum { COMPRESSED_SIZE = 2, FULL_SIZE = 4, PAIR_SIZE = 8, FUNCTION3_SHIFT = 12 };

Jump riscv_jump_if(MacroAssembler *masm, RiscvComparison comparison)
{
    unsigned packed
        = comparison.branch >> FUNCTION3_SHIFT << 10 | comparison.left << 5 | comparison.right;
    return masm_add_fixup(masm, FIXUP_BRANCH, (uint16_t)packed, FULL_SIZE + PAIR_SIZE);
}

static uint32_t branch_instruction(const Fixup *fixup, int64_t distance)
{
    unsigned packed = fixup->detail;
    return riscv_b_type(RISCV_BEQ | packed >> 10 << FUNCTION3_SHIFT, packed >> 5 & 31, packed & 31,
        (int32_t)distance);
}

const Fixup longest_jump = { .kind = FIXUP_JUMP, .detail = REG_ZERO, .size = PAIR_SIZE };

Jump masm_jump(MacroAssembler *masm)
{
    return masm_add_fixup(masm, longest_jump.kind, longest_jump.detail, longest_jump.size);
}

Jump masm_call(MacroAssembler *masm)
{
    return masm_add_fixup(masm, FIXUP_JUMP, REG_LINK, PAIR_SIZE);
}

Jump masm_move_label_address(MacroAssembler *masm, Reg to)
{
    return masm_add_fixup(masm, FIXUP_LABEL_ADDRESS, to, PAIR_SIZE);
}

void masm_indirect_jump(MacroAssembler *masm, MasmOperand place)
{
    Reg target = riscv_in_register(masm, WIDTH_64, place, REG_SCRATCH);
    emit_immediate(masm, RISCV_JALR, REG_ZERO, target, 0);
}

void masm_indirect_call(MacroAssembler *masm, MasmOperand place)
{
    Reg target = riscv_in_register(masm, WIDTH_64, place, REG_SCRATCH);
    emit_immediate(masm, RISCV_JALR, REG_LINK, target, 0);
}

void masm_return(MacroAssembler *masm)
{
    masm_jump_through(masm, REG_LINK);
}

void masm_breakpoint(MacroAssembler *masm)
{
    riscv_emit(&masm->buffer, RISCV_EBREAK);
}

// Whether an instruction that starts `skipped` bytes into a fixup, and ends it, spans the gap.
static bool spans(int64_t gap, unsigned skipped, unsigned size, unsigned distance_bits)
{
    return riscv_fits(gap < 0 ? gap - skipped : gap + size, distance_bits);
}

static uint32_t single_instruction(const Fixup *fixup, int64_t distance)
{
    return fixup->kind == FIXUP_BRANCH ? branch_instruction(fixup, distance)
                                       : riscv_j_type(fixup->detail, (int32_t)distance);
}

uint32_t fixup_size_for_gap(const Fixup *fixup, int64_t gap)
{
    if (fixup->kind == FIXUP_LABEL_ADDRESS)
        return fixup->size;
    bool is_branch = fixup->kind == FIXUP_BRANCH;
    unsigned compressed_bits
        = is_branch ? RISCV_COMPRESSED_BRANCH_BITS : RISCV_COMPRESSED_JUMP_BITS;
    if (spans(gap, 0, COMPRESSED_SIZE, compressed_bits))
        return riscv_size_of(riscv_compress(single_instruction(fixup, 0)));
    if (spans(gap, 0, FULL_SIZE, is_branch ? RISCV_BRANCH_BITS : RISCV_JUMP_BITS))
        return FULL_SIZE;
    if (is_branch && spans(gap, FULL_SIZE, FULL_SIZE, RISCV_JUMP_BITS))
        return 2 * FULL_SIZE;
    return fixup->size;
}

// Writes auipc, and an instruction that adds the rest of the distance.
static uint8_t *write_pair(uint8_t *out, RiscvOpcode second, Reg to, Reg base, int64_t distance)
{
    ASSERT(riscv_fits_two_parts(distance));
    out = riscv_write(out, riscv_u_type(RISCV_AUIPC, base, distance));
    return riscv_write(out, riscv_i_type(second, to, base, riscv_low_part(distance)));
}

static int64_t distance_between(const uint8_t *from, const uint8_t *to)
{
    return (int64_t)((uintptr_t)to - (uintptr_t)from);
}

static void write_jump(Linker *linker, uint8_t *out, uint32_t size, Reg link, const uint8_t *target)
{
    if (!riscv_fits_two_parts(distance_between(out, target)))
        target = linker_far_jump(linker, target);
    if (size == FULL_SIZE)
        riscv_write(out, riscv_j_type(link, (int32_t)distance_between(out, target)));
    else
        write_pair(out, RISCV_JALR, link, REG_SCRATCH_ADDRESS, distance_between(out, target));
}

void fixup_write(
    Linker *linker, const Fixup *fixup, uint8_t *out, uint32_t size, const uint8_t *target)
{
    int64_t distance = distance_between(out, target);
    if (fixup->kind == FIXUP_LABEL_ADDRESS) {
        write_pair(out, RISCV_ADDI, (Reg)fixup->detail, (Reg)fixup->detail, distance);
    } else if (size <= FULL_SIZE) {
        uint32_t instruction = single_instruction(fixup, distance);
        instruction = size == COMPRESSED_SIZE ? riscv_compress(instruction) : instruction;
        ASSERT(riscv_size_of(instruction) == size);
        riscv_write(out, instruction);
    } else if (fixup->kind == FIXUP_BRANCH) {
        out = riscv_write(out, branch_instruction(fixup, size) ^ RISCV_OPPOSITE_BRANCH);
        write_jump(linker, out, size - FULL_SIZE, REG_ZERO, target);
    } else
        write_jump(linker, out, size, (Reg)fixup->detail, target);
}

// Loads the target from an aligned word that follows, as many CPUs trap on any other.
void far_jump_write(uint8_t *out, const uint8_t *target)
{
    memset(out, 0, FAR_JUMP_SIZE);
    uint8_t *word = out + PAIR_SIZE + COMPRESSED_SIZE;
    word += -(uintptr_t)word % sizeof(target);
    out = write_pair(out, RISCV_LD, REG_SCRATCH_ADDRESS, REG_SCRATCH_ADDRESS, word - out);
    riscv_write(out, riscv_compress(riscv_i_type(RISCV_JALR, REG_ZERO, REG_SCRATCH_ADDRESS, 0)));
    memcpy(word, &target, sizeof(target));
}

void padding_write(uint8_t *out, uint32_t size)
{
    uint32_t nop = riscv_i_type(RISCV_ADDI, REG_ZERO, REG_ZERO, 0);
    for (const uint8_t *end = out + size; out < end;)
        out = riscv_write(out, (end - out) % FULL_SIZE ? riscv_compress(nop) : nop);
}

#endif
