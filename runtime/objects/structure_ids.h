// A structure's *id* is the low 32 bits of its address. Optimized code compares ids, which takes
// one instruction, so no other structure may ever have an id that has been *claimed* for that.
//
// Within a window of 4 GB around a VM's first structure, ids differ by themselves. Once a structure
// lies outside it, no more are claimed, and each new one avoids those that were.
#pragma once

#include "runtime/value.h"

enum { CLAIMED_ID_BITS = 1 << 15 };

// It is zeroed. Every structure on the heap comes from here.
Structure *structure_allocate(Vm *vm);

// Returns false if code must compare the whole address.
bool structure_claim_id(Vm *vm, const Structure *structure);
