// The machine code that takes a cell from the heap, which is the same in every tier.
//
// Each function returns the jump that is taken, with the heap unchanged, when the runtime must
// allocate instead.
#pragma once

#include "assembler/macro_assembler.h"

// The cell is zeroed. Clobbers no other register.
MUST_USE Jump inline_allocate(MacroAssembler *masm, Reg cell, size_t size);

// An object with no properties, whose root structure is known only at run time. The jump is also
// taken during the root's slack tracking.
MUST_USE Jump inline_allocate_instance(MacroAssembler *masm, Reg object, Reg root, Reg scratch);
