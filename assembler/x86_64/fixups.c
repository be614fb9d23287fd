// Sizes and writes the x86-64 instructions that depend on final addresses.
#include "assembler/target.h"

#if SKIPJACK_TARGET_X86_64

#include "assembler/x86_64/back_end.h"

_Static_assert((int)FAR_JUMP_SIZE == X86_FAR_JUMP_SIZE, "the linker makes room for it");

uint32_t fixup_size_for_gap(const Fixup *fixup, int64_t gap)
{
    bool is_close = gap <= INT8_MAX && gap - X86_SHORT_JUMP_SIZE >= INT8_MIN;
    return fixup->kind == FIXUP_JUMP && is_close ? X86_SHORT_JUMP_SIZE : fixup->size;
}

void fixup_write(
    Linker *linker, const Fixup *fixup, uint8_t *out, uint32_t size, const uint8_t *target)
{
    int64_t distance = (int64_t)((uintptr_t)target - (uintptr_t)(out + size));
    if (!x86_fits_int32(distance)) {
        ASSERT(fixup->kind != FIXUP_LABEL_ADDRESS);
        distance = linker_far_jump(linker, target) - (out + size);
    }
    if (fixup->kind == FIXUP_CALL)
        x86_write_near_call(out, (int32_t)distance);
    else if (fixup->kind == FIXUP_LABEL_ADDRESS)
        x86_write_relative_lea(out, (Reg)fixup->detail, (int32_t)distance);
    else if (size == X86_SHORT_JUMP_SIZE)
        x86_write_short_jump(out, fixup->detail, (int8_t)distance);
    else
        x86_write_near_jump(out, fixup->detail, (int32_t)distance);
}

void far_jump_write(uint8_t *out, const uint8_t *target)
{
    x86_write_far_jump(out, (uintptr_t)target);
}

void padding_write(uint8_t *out, uint32_t size)
{
    x86_write_nops(out, size);
}

#endif
