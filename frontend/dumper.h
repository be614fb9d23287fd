// Prints bytecode for people to read.
#pragma once

#include "frontend/compile.h"

#include <stdio.h>

void bytecode_dump(FILE *, const FunctionInfo *, const Bytecode *);

// One line, without its end. With no Bytecode, constants and sites are shown by number.
void bytecode_dump_instruction(FILE *, const Bytecode *, const Instruction *, uint32_t word_offset);
