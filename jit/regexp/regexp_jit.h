// Compiles regular expression programs to machine code.
#pragma once

#include "assembler/code_allocator.h"
#include "runtime/regexp/machine_code.h"

// Returns NULL for a program that is better left to the matcher, and on any failure. The code does
// not refer to the program; release it before the allocator.
RegExpMachineCode *regexp_jit_compile(
    CodeAllocator *allocator, const RegExpProgram *program, bool is_wide);
