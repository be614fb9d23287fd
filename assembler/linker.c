// Shortens jumps, and writes finished code to executable memory.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "assembler/linker.h"
#include "support/bytes.h"

#include <string.h>

// The second pass catches jumps that the first brought into range; more would gain little.
enum { SHORTENING_PASSES = 2, REMEMBERED_FAR_JUMPS = 31 };

struct Linker {
    uint8_t *table_start;
    uint8_t *end; // Far jumps are added here, after the code.
    struct FarJump {
        const uint8_t *target;
        const uint8_t *start;
    } far_jumps[REMEMBERED_FAR_JUMPS];
};

Label masm_aligned_label(MacroAssembler *masm)
{
    uint8_t longest = LOOP_ALIGNMENT - INSTRUCTION_ALIGNMENT;
    masm_link_here(masm, masm_add_fixup(masm, FIXUP_ALIGNMENT, 0, longest));
    return masm_label(masm);
}

// The table follows the jump, and holds each target's distance from the table's start.
JumpTable masm_jump_table(MacroAssembler *masm, Reg index, uint32_t count)
{
    ASSERT(count);
    Jump table_address = masm_move_label_address(masm, REG_SCRATCH);
    if (SKIPJACK_CODE_ADDRESS_TAG)
        masm_sub_pointer(masm, REG_SCRATCH, REG_SCRATCH, immediate(SKIPJACK_CODE_ADDRESS_TAG));
    masm_sign_extend32(masm, index, address_indexed(REG_SCRATCH, index, TIMES_4, 0));
    masm_add_pointer(masm, index, index, REG_SCRATCH);
    masm_jump_through(masm, index);
    // Stops the CPU from decoding the table while it waits for the target.
    masm_breakpoint(masm);
    // Two-byte instructions could leave the entries unaligned, and RISC-V CPUs may trap on those.
    Label table = INSTRUCTION_ALIGNMENT == 2 ? masm_aligned_label(masm) : masm_label(masm);
    masm_link_to(masm, table_address, table);
    Jump entries = masm_add_fixup(masm, FIXUP_TABLE_ENTRY, true, sizeof(int32_t));
    for (uint32_t i = 1; i < count && !masm_has_failed(masm); i++)
        entries.last = masm_add_fixup(masm, FIXUP_TABLE_ENTRY, false, sizeof(int32_t)).last;
    return masm_has_failed(masm) ? (JumpTable) { 0 } : (JumpTable) { entries };
}

// What lies ahead is still as the previous pass left it. Gaps only shrink, so a jump stays in
// range.
static int64_t gap_to_label(const MacroAssembler *masm, uint32_t index, uint32_t saved_before)
{
    const Fixup *fixup = &masm->fixups.items[index];
    int64_t target = masm_label_offset(masm, fixup->label);
    if (fixup->label.fixups_before > index)
        return target - (fixup->offset + fixup->size - fixup->saved_so_far);
    return target - (fixup->offset - saved_before);
}

// Padding counts at its longest until the last pass, when the addresses before it are settled.
static void lay_out(MacroAssembler *masm, bool is_last_pass)
{
    uint32_t saved = 0;
    for (uint32_t i = 0; i < masm->fixups.count; i++) {
        Fixup *fixup = &masm->fixups.items[i];
        if (fixup->kind >= FIRST_BACK_END_FIXUP && fixup->target == FIXUP_TO_LABEL)
            saved += fixup->size - fixup_size_for_gap(fixup, gap_to_label(masm, i, saved));
        else if (fixup->kind == FIXUP_ALIGNMENT && is_last_pass)
            saved += fixup->size - (saved - fixup->offset) % LOOP_ALIGNMENT;
        else if (fixup->kind == FIXUP_SHADOW && is_last_pass)
            saved += (uint32_t)MIN(fixup->size, -gap_to_label(masm, i, saved));
        fixup->saved_so_far = saved;
    }
}

const uint8_t *linker_far_jump(Linker *linker, const uint8_t *target)
{
    struct FarJump *jump = &linker->far_jumps[(uintptr_t)target % REMEMBERED_FAR_JUMPS];
    if (!jump->start || jump->target != target) {
        *jump = (struct FarJump) { target, linker->end };
        far_jump_write(linker->end, target);
        linker->end += FAR_JUMP_SIZE;
    }
    return jump->start;
}

static uint8_t *link_fixup(
    const MacroAssembler *masm, Linker *linker, const Fixup *fixup, uint8_t *out)
{
    uint8_t *end = masm->linked_start + fixup->offset + fixup->size - fixup->saved_so_far;
    const uint8_t *target
        = fixup->target == FIXUP_TO_LABEL ? masm_label_address(masm, fixup->label) : fixup->address;
    if (fixup->kind == FIXUP_ALIGNMENT || fixup->kind == FIXUP_SHADOW) {
        padding_write(out, (uint32_t)(end - out));
    } else if (fixup->kind == FIXUP_TABLE_ENTRY) {
        if (fixup->detail)
            linker->table_start = out;
        int32_t distance = (int32_t)(target - linker->table_start);
        memcpy(out, &distance, sizeof(distance));
    } else
        fixup_write(linker, fixup, out, (uint32_t)(end - out), target);
    return end;
}

// Returns the size written, which is `code_size` and any far jumps.
static size_t write_code(const MacroAssembler *masm, size_t code_size)
{
    uint8_t *out = masm->linked_start;
    Linker linker = { .end = out + code_size };
    uint32_t copied = 0;
    for (uint32_t i = 0; i < masm->fixups.count; i++) {
        const Fixup *fixup = &masm->fixups.items[i];
        out = bytes_append(out, masm->buffer.start + copied, fixup->offset - copied);
        out = link_fixup(masm, &linker, fixup, out);
        copied = fixup->offset + fixup->size;
    }
    memcpy(out, masm->buffer.start + copied, code_buffer_size(&masm->buffer) - copied);
    return (size_t)(linker.end - masm->linked_start);
}

static size_t largest_far_jump_size(const MacroAssembler *masm)
{
    size_t size = 0;
    for (uint32_t i = 0; i < masm->fixups.count; i++) {
        ASSERT(masm->fixups.items[i].target != FIXUP_UNLINKED);
        if (masm->fixups.items[i].target == FIXUP_TO_ADDRESS)
            size += FAR_JUMP_SIZE;
    }
    return size;
}

bool masm_lay_out(MacroAssembler *masm)
{
    if (masm_has_failed(masm))
        return false;
    for (int pass = 1; pass <= SHORTENING_PASSES; pass++)
        lay_out(masm, pass == SHORTENING_PASSES);
    return true;
}

bool masm_finish(MacroAssembler *masm, MachineCode *code)
{
    *code = (MachineCode) { 0 };
    return masm_lay_out(masm) && masm_write(masm, code);
}

bool masm_write(MacroAssembler *masm, MachineCode *code)
{
    size_t size = masm_label_offset(masm, masm_label(masm));
    // What is in reach depends on the address, so allocate for the worst and give back the rest.
    size_t largest = size + largest_far_jump_size(masm);
    CodeAllocator *allocator = masm->allocator;
    if (largest > LARGEST_CODE_SIZE || !code_allocator_allocate(allocator, largest, code))
        return false;
    if (code_allocator_begin_write(allocator, *code)) {
        masm->linked_start = code->start;
        size = write_code(masm, size);
        if (code_allocator_end_write(allocator, *code)) {
            code_allocator_shrink(allocator, code, size);
            return true;
        }
    }
    code_allocator_free(allocator, code);
    return false;
}

#endif
