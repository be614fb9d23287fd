// Fills a stencil's holes, as a linker would.
#include "jit/stencils/relocations.h"

#include <string.h>

static uint32_t read_word(const uint8_t *place)
{
    uint32_t word;
    memcpy(&word, place, sizeof(word));
    return word;
}

// Replaces `width` bits of the 32 at `place`, from bit `position` up.
static void set_field(uint8_t *place, unsigned position, unsigned width, uintptr_t value)
{
    uint32_t mask = (uint32_t)((UINT64_C(1) << width) - 1) << position;
    uint32_t word = (read_word(place) & ~mask) | ((uint32_t)value << position & mask);
    memcpy(place, &word, sizeof(word));
}

#if SKIPJACK_TARGET_X86_64 || defined(__i386__)

bool jump_is_unconditional(const uint8_t *jump, const Patch *patch)
{
    return jump[0] == 0xE9;
}

// i386 keeps its addends in the code, where x86-64 has zeros.
void relocation_apply(uint8_t *place, unsigned type, uintptr_t value)
{
    _Static_assert(R_386_PC32 == R_X86_64_PC32 && R_386_PLT32 == R_X86_64_PLT32, "numbered alike");
    bool is_relative = type == R_386_PC32 || type == R_386_PLT32;
    set_field(place, 0, 32, read_word(place) + value - (is_relative ? (uintptr_t)place : 0));
}

#elif SKIPJACK_TARGET_ARM64

bool jump_is_unconditional(const uint8_t *jump, const Patch *patch)
{
    return true;
}

void relocation_apply(uint8_t *place, unsigned type, uintptr_t value)
{
    uintptr_t pages = (value >> 12) - ((uintptr_t)place >> 12), in_page = value & 0xFFF;
    switch (type) {
    case R_AARCH64_JUMP26:
        set_field(place, 0, 26, (value - (uintptr_t)place) >> 2);
        break;
    case R_AARCH64_MOVW_UABS_G0_NC:
        set_field(place, 5, 16, value);
        break;
    case R_AARCH64_ADR_PREL_PG_HI21:
        set_field(place, 29, 2, pages);
        set_field(place, 5, 19, pages >> 2);
        break;
    case R_AARCH64_ADD_ABS_LO12_NC:
        set_field(place, 10, 12, in_page);
        break;
    case R_AARCH64_LDST32_ABS_LO12_NC:
        set_field(place, 10, 12, in_page / 4);
        break;
    case R_AARCH64_LDST64_ABS_LO12_NC:
        set_field(place, 10, 12, in_page / 8);
        break;
    case R_AARCH64_LDST128_ABS_LO12_NC:
        set_field(place, 10, 12, in_page / 16);
        break;
    }
}

#elif defined(__arm__)

// A Thumb jump that an IT makes conditional cannot be a function's last instruction.
bool jump_is_unconditional(const uint8_t *jump, const Patch *patch)
{
    enum { ALWAYS = 14 };
    return patch->type == R_ARM_THM_JUMP24
        || (patch->type == R_ARM_JUMP24 && read_word(jump) >> 28 == ALWAYS);
}

// Of a Thumb instruction's two halves, the first is the low one here.
void relocation_apply(uint8_t *place, unsigned type, uintptr_t value)
{
    uintptr_t thumb_distance = value - (uintptr_t)place - 4, sign = thumb_distance >> 31;
    switch (type) {
    case R_ARM_JUMP24:
        set_field(place, 0, 24, (value - (uintptr_t)place - 8) >> 2);
        break;
    case R_ARM_THM_JUMP24:
        set_field(place, 16, 11, thumb_distance >> 1);
        set_field(place, 0, 10, thumb_distance >> 12);
        set_field(place, 27, 1, ~(thumb_distance >> 22 ^ sign));
        set_field(place, 29, 1, ~(thumb_distance >> 23 ^ sign));
        set_field(place, 10, 1, sign);
        break;
    case R_ARM_THM_JUMP19:
        set_field(place, 16, 11, thumb_distance >> 1);
        set_field(place, 0, 6, thumb_distance >> 12);
        set_field(place, 29, 1, thumb_distance >> 18);
        set_field(place, 27, 1, thumb_distance >> 19);
        set_field(place, 10, 1, sign);
        break;
    case R_ARM_MOVW_ABS_NC:
        set_field(place, 0, 12, value);
        set_field(place, 16, 4, value >> 12);
        break;
    case R_ARM_THM_MOVW_ABS_NC:
        set_field(place, 16, 8, value);
        set_field(place, 28, 3, value >> 8);
        set_field(place, 10, 1, value >> 11);
        set_field(place, 0, 4, value >> 12);
        break;
    case R_ARM_ABS32:
        set_field(place, 0, 32, read_word(place) + value);
        break;
    }
}

#elif SKIPJACK_TARGET_RISCV64

bool jump_is_unconditional(const uint8_t *jump, const Patch *patch)
{
    return true;
}

// Without relaxation, the assembler has already filled in a stencil's own branches. For the low
// part of a relative address, `value` is the whole distance.
void relocation_apply(uint8_t *place, unsigned type, uintptr_t value)
{
    uintptr_t distance = value - (uintptr_t)place;
    switch (type) {
    case R_RISCV_CALL:
    case R_RISCV_CALL_PLT:
        set_field(place + 4, 20, 12, distance);
        FALLTHROUGH;
    case R_RISCV_PCREL_HI20:
        set_field(place, 12, 20, (distance + 0x800) >> 12);
        break;
    case R_RISCV_LO12_I:
    case R_RISCV_PCREL_LO12_I:
        set_field(place, 20, 12, value);
        break;
    }
}

#endif
