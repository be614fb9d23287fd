// Places in finished code that a jump may overwrite, on 64-bit CPUs.
//
// A point's *shadow* is the bytes after it that the jump would take. Any instructions may lie
// there, so long as nothing returns or jumps into them once it has been written.
#pragma once

#include "assembler/macro_assembler.h"

// Pads with no-ops, unless `size` bytes will already follow the point once jumps are shortened.
void masm_end_shadow(MacroAssembler *masm, Label point, uint8_t size);

uint8_t shadow_size_for_jump(void);

// Both addresses are in one piece of code, which the caller has made writable.
void shadow_write_jump(uint8_t *point, const uint8_t *target);
