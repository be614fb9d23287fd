// Sizes and writes the ARMv7 instructions that depend on final addresses.
#include "assembler/target.h"

#if SKIPJACK_TARGET_ARM32

#include "assembler/arm32/back_end.h"

_Static_assert(SKIPJACK_NEAR_CALL_REACH == BRANCH_REACH, "code is placed within a call's reach");

// The linker has made room, so this buffer never grows.
static CodeBuffer buffer_at(uint8_t *out)
{
    return (CodeBuffer) { .start = out, .cursor = out, .end = (uint8_t *)UINTPTR_MAX };
}

uint32_t fixup_size_for_gap(const Fixup *fixup, int64_t gap)
{
    if (fixup->kind != FIXUP_JUMP)
        return fixup->size;
    uint32_t size = INSTRUCTION_ALIGNMENT;
    while (ENCODER(branch_size)(fixup->detail, (int32_t)(gap < 0 ? gap : gap + size)) > size)
        size += INSTRUCTION_ALIGNMENT;
    return size;
}

static void write_address(CodeBuffer *buffer, Reg to, const uint8_t *address)
{
    ENCODER(move_half)(buffer, false, to, (uint16_t)(uintptr_t)address);
    ENCODER(move_half)(buffer, true, to, (uint16_t)((uintptr_t)address >> 16));
}

// A call can change instruction set, but a branch cannot.
static bool reaches(const Fixup *fixup, const uint8_t *from, const uint8_t *target)
{
    int32_t distance = (int32_t)((uintptr_t)target - (uintptr_t)from);
    return distance >= -LARGEST_CODE_SIZE && distance <= LARGEST_CODE_SIZE
        && (fixup->kind == FIXUP_CALL || ((uintptr_t)target & 1) == SKIPJACK_CODE_ADDRESS_TAG);
}

void fixup_write(
    Linker *linker, const Fixup *fixup, uint8_t *out, uint32_t size, const uint8_t *target)
{
    CodeBuffer buffer = buffer_at(out);
    if (fixup->kind == FIXUP_LABEL_ADDRESS) {
        write_address(&buffer, (Reg)fixup->detail, target);
        return;
    }
    if (!reaches(fixup, out, target))
        target = linker_far_jump(linker, target) + SKIPJACK_CODE_ADDRESS_TAG;
    int32_t distance = (int32_t)((uintptr_t)target - SKIPJACK_CODE_ADDRESS_TAG - (uintptr_t)out);
    if (fixup->kind == FIXUP_CALL)
        ENCODER(call)(&buffer, (uintptr_t)out, (uintptr_t)target);
    else
        ENCODER(branch)(&buffer, fixup->detail, distance, size);
}

void far_jump_write(uint8_t *out, const uint8_t *target)
{
    CodeBuffer buffer = buffer_at(out);
    write_address(&buffer, REG_SCRATCH, target);
    ENCODER(branch_to_register)(&buffer, false, REG_SCRATCH);
}

void padding_write(uint8_t *out, uint32_t size)
{
    for (CodeBuffer buffer = buffer_at(out); code_buffer_size(&buffer) < size;)
        ENCODER(nop)(&buffer);
}

#endif
