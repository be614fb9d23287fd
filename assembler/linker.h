// What the linker and a back end need from each other.
#pragma once

#include "assembler/macro_assembler.h"

// A back end numbers its own kinds of fixup after these, which the linker lays out.
enum { FIXUP_ALIGNMENT, FIXUP_SHADOW, FIXUP_TABLE_ENTRY, FIRST_BACK_END_FIXUP };

typedef struct Linker Linker;

// Returns the address of a jump, after the code, to a target that a fixup cannot reach.
const uint8_t *linker_far_jump(Linker *linker, const uint8_t *target);

// Each back end defines the functions below, and these constants:
//   INSTRUCTION_ALIGNMENT   the size of the shortest instruction
//   LOOP_ALIGNMENT          for masm_aligned_label
//   FAR_JUMP_SIZE           what far_jump_write writes
//   LARGEST_CODE_SIZE       how far the longest form of every fixup reaches

// The fewest bytes that a fixup to a label can take. The gap leaves the fixup itself out: it runs
// forward from its end or, when negative, backward from its start. It may shrink later.
uint32_t fixup_size_for_gap(const Fixup *fixup, int64_t gap);

// Writes exactly `size` bytes at their final address: fixup->size if the target is an address, and
// otherwise what fixup_size_for_gap last gave.
void fixup_write(
    Linker *linker, const Fixup *fixup, uint8_t *out, uint32_t size, const uint8_t *target);

void far_jump_write(uint8_t *out, const uint8_t *target);
void padding_write(uint8_t *out, uint32_t size);
