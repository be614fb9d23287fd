// Labels, jumps, and the records from which linking writes whatever depends on final addresses.
#pragma once

#include "support/compiler.h"

typedef struct MacroAssembler MacroAssembler;

// A place in the code. Linking shortens jumps, which moves it: see masm_label_address.
typedef struct Label {
    uint32_t offset;
    uint32_t fixups_before;
} Label;

// One or more instructions that await the same target. Link it once, or add it to one list.
// A zeroed Jump holds none, and linking it does nothing.
typedef struct Jump {
    MacroAssembler *masm;
    uint32_t first; // Fixups, counted from 1 and chained through `next`.
    uint32_t last;
} Jump;

// A zeroed list is empty and ready. It owns no memory, and may be moved.
typedef struct JumpList {
    Jump jumps;
} JumpList;

typedef struct JumpTable {
    Jump entries;
} JumpTable;

void jump_list_add(JumpList *list, Jump jump);

static inline void jump_list_add_list(JumpList *list, JumpList *emptied)
{
    jump_list_add(list, emptied->jumps);
    *emptied = (JumpList) { 0 };
}

static inline bool jump_list_is_empty(const JumpList *list)
{
    return !list->jumps.first;
}

Jump jump_table_entry(JumpTable table, uint32_t index);

// The rest is for back ends.

typedef enum { FIXUP_UNLINKED, FIXUP_TO_LABEL, FIXUP_TO_ADDRESS } FixupTarget;

// Bytes left blank in the buffer, as many as the longest encoding takes.
typedef struct Fixup {
    uint32_t offset;
    uint32_t saved_so_far; // By shortening this fixup and those before it.
    uint32_t next;
    uint16_t detail; // The back end defines this and `kind`.
    uint8_t size;
    uint8_t kind : 5;
    uint8_t target : 2;
    bool is_short : 1;
    union {
        Label label;
        const void *address;
    };
} Fixup;

Jump masm_add_fixup(MacroAssembler *masm, uint8_t kind, uint16_t detail, uint8_t size);
Jump jump_join(Jump first, Jump second);
