// Turns linked code back into what the bytecode dumper reads.
#pragma once

#include "runtime/execution/code.h"

// Fills in the constants, sites and jump tables, which borrow from the code and the arena. A BigInt
// loses its digits. Returns false without memory.
MUST_USE bool code_unlink(const Code *code, Arena *arena, Bytecode *bytecode);
