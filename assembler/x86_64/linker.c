// Shortens jumps, and writes finished x86-64 code to executable memory.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

#include <string.h>

// The second pass catches jumps that the first brought into range; more would gain little.
enum { SHORTENING_PASSES = 2 };

static uint32_t saved_before(const MacroAssembler *masm, uint32_t index)
{
    return index ? masm->fixups.items[index - 1].saved_so_far : 0;
}

// Judges by the previous pass's layout. Distances only shrink, so a short jump stays in range.
static bool jump_can_be_short(const MacroAssembler *masm, const Fixup *fixup, uint32_t index)
{
    if (fixup->target != FIXUP_TO_LABEL)
        return false;
    int64_t target = masm_label_offset(masm, fixup->label);
    if (fixup->label.fixups_before > index)
        return target - (fixup->offset + fixup->size - fixup->saved_so_far) <= INT8_MAX;
    return target - (fixup->offset - saved_before(masm, index) + X86_SHORT_JUMP_SIZE) >= INT8_MIN;
}

// Padding counts at its longest until the last pass, when the addresses before it are settled.
static void lay_out(MacroAssembler *masm, bool is_last_pass)
{
    uint32_t saved = 0;
    for (uint32_t i = 0; i < masm->fixups.count; i++) {
        Fixup *fixup = &masm->fixups.items[i];
        if (fixup->kind == FIXUP_JUMP && fixup->is_short)
            saved += fixup->size - X86_SHORT_JUMP_SIZE;
        else if (fixup->kind == FIXUP_ALIGNMENT && is_last_pass)
            saved += fixup->size - (saved - fixup->offset) % LOOP_ALIGNMENT;
        fixup->saved_so_far = saved;
    }
}

static void shorten_jumps(MacroAssembler *masm)
{
    for (int pass = 1; pass <= SHORTENING_PASSES; pass++) {
        for (uint32_t i = 0; i < masm->fixups.count; i++) {
            Fixup *fixup = &masm->fixups.items[i];
            if (fixup->kind == FIXUP_JUMP && !fixup->is_short)
                fixup->is_short = jump_can_be_short(masm, fixup, i);
        }
        lay_out(masm, pass == SHORTENING_PASSES);
    }
}

typedef struct Linker {
    uint8_t *table_start;
    uint8_t *end; // Jumps to targets that are out of reach are added here, after the code.
} Linker;

static int32_t distance_to_target(
    const MacroAssembler *masm, Linker *linker, const Fixup *fixup, const uint8_t *from)
{
    if (fixup->target == FIXUP_TO_LABEL)
        return (int32_t)((uint8_t *)masm_label_address(masm, fixup->label) - from);
    ASSERT(fixup->kind == FIXUP_JUMP || fixup->kind == FIXUP_CALL);
    int64_t distance = (int64_t)((uintptr_t)fixup->address - (uintptr_t)from);
    if (x86_fits_int32(distance))
        return (int32_t)distance;
    uint8_t *far_jump = linker->end;
    linker->end = x86_write_far_jump(far_jump, (uintptr_t)fixup->address);
    return (int32_t)(far_jump - from);
}

static uint8_t *write_fixup(
    const MacroAssembler *masm, Linker *linker, const Fixup *fixup, uint8_t *out)
{
    uint8_t *end = masm->linked_start + fixup->offset + fixup->size - fixup->saved_so_far;
    int32_t distance = distance_to_target(masm, linker, fixup, end);
    switch ((FixupKind)fixup->kind) {
    case FIXUP_JUMP:
        if (!fixup->is_short)
            return x86_write_near_jump(out, fixup->detail, distance);
        ASSERT(x86_fits_int8(distance));
        return x86_write_short_jump(out, fixup->detail, (int8_t)distance);
    case FIXUP_CALL:
        return x86_write_near_call(out, distance);
    case FIXUP_LABEL_ADDRESS:
        return x86_write_relative_lea(out, fixup->detail, distance);
    case FIXUP_TABLE_ENTRY:
        if (fixup->detail)
            linker->table_start = out;
        return x86_write_int32(out, distance + (int32_t)(end - linker->table_start));
    case FIXUP_ALIGNMENT:
        return x86_write_nops(out, (size_t)(end - out));
    }
    UNREACHABLE();
}

// Gives the size written, which is `code_size` and any far jumps.
static size_t write_code(const MacroAssembler *masm, size_t code_size)
{
    uint8_t *out = masm->linked_start;
    Linker linker = { .end = out + code_size };
    uint32_t copied = 0;
    for (uint32_t i = 0; i < masm->fixups.count; i++) {
        const Fixup *fixup = &masm->fixups.items[i];
        out = mempcpy(out, masm->buffer.start + copied, fixup->offset - copied);
        out = write_fixup(masm, &linker, fixup, out);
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
            size += X86_FAR_JUMP_SIZE;
    }
    return size;
}

bool masm_finish(MacroAssembler *masm, MachineCode *code)
{
    *code = (MachineCode) { 0 };
    if (masm_has_failed(masm))
        return false;
    shorten_jumps(masm);
    size_t size = masm_label_offset(masm, masm_label(masm));
    CodeAllocator *allocator = masm->allocator;
    // What is in reach depends on the address, so allocate for the worst and give back the rest.
    if (!code_allocator_allocate(allocator, size + largest_far_jump_size(masm), code))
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
