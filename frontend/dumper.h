// Prints bytecode for people to read.
#pragma once

#include "frontend/compile.h"

#include <stdio.h>

// May write whole lines of its own before an instruction.
typedef void (*BytecodeAnnotator)(void *context, uint32_t word_offset);

// The annotator may be NULL.
void bytecode_dump(
    FILE *, const FunctionInfo *, const Bytecode *, BytecodeAnnotator, void *context);

// One line, without its end. With no Bytecode, constants and sites are shown by number.
void bytecode_dump_instruction(FILE *, const Bytecode *, const Instruction *, uint32_t word_offset);
