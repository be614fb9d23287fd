// Turns generated code into text through Capstone, which is loaded on first use.
#pragma once

#include "support/compiler.h"

// The text, such as "add eax, 1", lasts only for the call.
typedef void (*InstructionVisitor)(void *context, const void *address, const char *text);

// Visits each instruction in order; a byte that starts none appears as ".byte". Gives false when
// Capstone is missing, now or when the engine was built, or when the CPU has no back end.
MUST_USE bool disassemble(const void *code, size_t size, InstructionVisitor visit, void *context);
