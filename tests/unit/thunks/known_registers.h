// What each CPU's assembly file in this folder gives the trampoline's test.
#pragma once

#include "support/compiler.h"

enum { MAX_PRESERVED_WORDS = 48 };

// Fills every register that C preserves, floating ones too, from `before`; calls ctiTrampoline with
// the six arguments; and copies the same registers to `after`.
uint64_t call_trampoline_with_known_registers(
    const void *const *arguments, const uintptr_t *before, uintptr_t *after);

// Where the trampoline returns to in that function.
void known_return_address(void);

// Offsets are from the stack pointer of compiled code, as docs/porting.md gives them.
extern const struct SavedRegisterLayout {
    int32_t stack_alignment;
    int32_t return_address_offset;
    int32_t word_count; // Of `before` and `after`.
    int32_t offsets[]; // For each word; -1 for one that the trampoline has no need to save.
} saved_register_layout;
