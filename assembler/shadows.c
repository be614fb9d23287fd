// Reserves and overwrites shadows. The linker sizes their padding.
#include "assembler/target.h"

#if SKIPJACK_JIT_IS_64_BIT

#include "assembler/back_end_64.h"
#include "assembler/shadows.h"

void masm_end_shadow(MacroAssembler *masm, Label point, uint8_t size)
{
    masm_link_to(masm, masm_add_fixup(masm, FIXUP_SHADOW, 0, size), point);
}

uint8_t shadow_size_for_jump(void)
{
    return longest_jump.size;
}

void shadow_write_jump(uint8_t *point, const uint8_t *target)
{
    fixup_write(NULL, &longest_jump, point, longest_jump.size, target);
}

#endif
